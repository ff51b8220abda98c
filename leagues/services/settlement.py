"""Settling confirmed reports: each exactly once, in the order of play."""

import logging
from datetime import datetime
from typing import cast

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import Signal

from leagues.access import Actor, require
from leagues.conflicts.outlook import Addition, owners
from leagues.journal import kinds
from leagues.journal.recording import record
from leagues.models import Fixture, League, Report, Settlement, Status
from leagues.models.fixtures import FixtureQuerySet
from leagues.models.reports import INTERRUPTED, UNSETTLED
from leagues.plugins import settlement_of
from leagues.queries import fixture_in, with_sides
from leagues.reports.match import Difference
from leagues.reports.order_of_play import former_place, has_been_followed, last_voided
from leagues.reports.planner import plan
from leagues.reports.sheets import Sheet
from leagues.services.dispatch import dispatch_settlements
from leagues.services.effects import carry_out
from leagues.services.knock_ons import changing_the_past
from leagues.services.review import review
from leagues.services.writing import locked, writing
from leagues.utils.outages import is_outage
from ledger import clock
from ledger.models import Cause, Entry

logger = logging.getLogger(__name__)

match_settled = Signal()  # Sent once a settlement is committed.

MOST_TRIES = 5
State = Settlement.State
UNFINISHED = (State.WAITING, State.PARKED)
TO_TRY = Q(state=State.WAITING) | Q(state=State.PARKED, error=INTERRUPTED)


def _among_few(league: int) -> FixtureQuerySet:
    """Filter by league in a way that makes SQLite start from the few unsettled fixtures, and not from all."""
    return Fixture.objects.alias(its_league=F("league") + 0).filter(its_league=league)


def _waiting(league: int) -> list[int]:
    confirmed = _among_few(league).filter(report__status=Status.CONFIRMED).values("report__revision")
    waiting = Settlement.objects.filter(TO_TRY, revision__in=confirmed)
    return list(waiting.order_by("revision__played_at", "revision__fixture_id").values_list("pk", flat=True))


def settle_waiting(league: League) -> None:
    """Give each of the league's waiting settlements one try, the earliest match first."""
    for pk in _waiting(league.pk):
        if not _begin_try(league, pk):
            continue
        try:
            _apply(league, pk)
        except Exception as error:
            if is_outage(error):
                raise  # No fault of this report's: the try counts as interrupted.
            logger.exception("Settlement %s failed.", pk)
            with writing(league):
                _unfinished(pk).update(error=f"{type(error).__name__}: {error}"[:500])
                _unfinished(pk).filter(tries__gte=MOST_TRIES).update(state=State.PARKED)


def _unfinished(pk: int) -> QuerySet[Settlement]:
    return Settlement.objects.filter(pk=pk, state__in=UNFINISHED)


def _begin_try(league: League, pk: int) -> bool:
    """Count the try in a transaction of its own, so that one which kills its process still counts."""
    with locked(league):
        settlement = _unfinished(pk).filter(TO_TRY).select_related("revision__fixture__league").first()
        if settlement is None or held_back_by(settlement):
            return False
        if settlement.tries >= MOST_TRIES and settlement.state == State.WAITING:
            with writing(league):
                _unfinished(pk).update(state=State.PARKED, error=INTERRUPTED)
            return False
        if settlement.state == State.PARKED and not _has_rested(settlement):
            return False
        _unfinished(pk).update(tries=settlement.tries + 1)
        return True


def _has_rested(settlement: Settlement) -> bool:
    """Five interrupted tries may be bad luck, or a report that kills its process: go on, but ever more rarely."""
    age = (clock.now() - settlement.confirmed_at).total_seconds()
    return age >= max(settings.SWEEP_SECONDS, 1) << max(settlement.tries - MOST_TRIES + 1, 0)


def _apply(league: League, pk: int) -> None:
    with writing(league):
        settlement = _unfinished(pk).select_related("revision").first()
        if settlement is not None:
            settle(league, settlement)


def settle(league: League, settlement: Settlement) -> None:
    """The caller holds the league's lock."""
    revision = settlement.revision
    revision.fixture = cast(Fixture, fixture_in(league, revision.fixture_id))
    fixture, sheet = revision.fixture, Sheet.of(revision)
    touched = owners(fixture, revision)
    if former_place(fixture, revision.played_at):  # A voided match, reported again: others may have followed it.
        with changing_the_past(league, settlement.confirmer_id, fixture=fixture) as rewriting:
            rewriting.owners = touched
            _post(settlement, sheet)
        return
    for prepare in () if revision.is_forfeit else settlement_of(league).before_settlement:
        prepare(revision)
    is_last = not (last_voided(fixture) or has_been_followed(fixture, revision.played_at))
    effects = _post(settlement, sheet)
    review(league, touched, Addition(fixture, sheet, effects) if is_last else None)


def _post(settlement: Settlement, sheet: Sheet) -> list[Entry]:
    revision = settlement.revision
    effects = plan(revision.fixture, sheet, may_roll=True)
    Report.objects.filter(fixture=revision.fixture).update(status=Status.SETTLED)
    carry_out(revision, Difference([], effects), Cause.REPORT, settlement.confirmer_id)
    _unfinished(settlement.pk).update(state=State.DONE, settled_at=clock.now(), error="", place=effects[0].position)
    transaction.on_commit(lambda: match_settled.send(None))
    return effects


def _unsettled_before(league: int, played_at: datetime, fixture: int) -> list[Fixture]:
    earlier = Q(report__revision__played_at__lt=played_at) | Q(report__revision__played_at=played_at, pk__lt=fixture)
    return list(_among_few(league).filter(earlier, report__status__in=UNSETTLED).with_reports())


def held_back_by(settlement: Settlement) -> list[Fixture]:
    """The earlier matches that must settle first, unless a commissioner has released this one.

    They are its competitors' filed reports, and the confirmed reports of anyone else it involves.
    """
    if settlement.released_by_id:
        return []
    revision = settlement.revision
    mine = revision.fixture
    earlier = _unsettled_before(mine.league_id, revision.played_at, mine.pk)
    if earlier:
        with_sides(mine.league, [mine, *earlier])
    return [
        other
        for other in earlier
        if set(other.competitors) & set(mine.competitors)
        or (
            other.report.status == Status.CONFIRMED
            and other.report.revision
            and set(other.report.revision.involves) & set(revision.involves)
        )
    ]


def release(actor: Actor, fixture: Fixture) -> None:
    """Let a confirmed report settle ahead of the earlier ones."""
    _nudge(actor, fixture, kinds.REPORT_RELEASED, released_by=actor.account)


def retry(actor: Actor, fixture: Fixture) -> None:
    _nudge(actor, fixture, kinds.REPORT_RETRIED, state=State.WAITING, tries=0)


def _nudge(actor: Actor, fixture: Fixture, kind: str, **changes: object) -> None:
    require(actor.runs(fixture.league_id))
    with writing(actor.league):
        if Settlement.objects.filter(revision__fixture=fixture, state__in=UNFINISHED).update(**changes):
            record(actor, kind, fixture)
        dispatch_settlements(fixture.league_id)

"""Telling coaches that their rosters' past has changed. The notices are on their home pages, and so in their mail."""

from collections.abc import Iterable
from datetime import timedelta

from leagues.access import Actor, require
from leagues.conflicts.outlook import competitor_ids
from leagues.models import Conflict, Fixture
from leagues.models.knock_ons import RosterNotice
from leagues.services.writing import writing
from ledger import clock

LASTS = timedelta(days=14)


def tell(competitors: Iterable[int], why: RosterNotice.Why, author_id: int | None, fixture: Fixture | None) -> None:
    """A notice replaces an earlier one that says the same. The caller holds the league's lock."""
    if competitors := sorted(competitors):
        theirs = RosterNotice.objects.filter(competitor__in=competitors)
        (theirs.filter(why=why, fixture=fixture) | theirs.filter(at__lt=clock.now() - LASTS)).delete()
        RosterNotice.objects.bulk_create(
            RosterNotice(competitor_id=pk, why=why, fixture=fixture, author_id=author_id) for pk in competitors
        )


def tell_of(conflicts: Iterable[Conflict]) -> None:
    RosterNotice.objects.bulk_create(
        RosterNotice(competitor_id=pk, why=RosterNotice.Why.CONFLICT, conflict=conflict)
        for conflict in conflicts
        for pk in competitor_ids([conflict.owner])
    )


def dismiss(actor: Actor, notice: RosterNotice) -> None:
    """Dismiss a notice, and its competitor's earlier ones that the page showed with it."""
    require(actor.coaches(notice.competitor))
    with writing(actor.league):
        shown = notice.competitor.roster_notices.filter(pk__lte=notice.pk)
        shown.filter(conflict__isnull=notice.conflict_id is None).delete()

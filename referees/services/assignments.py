from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.journal.recording import journal_row, record, the_site
from leagues.models import Fixture, JournalRow, Report, Revision, Round
from leagues.models.reports import EDITABLE
from leagues.queries import in_full
from leagues.services.drafts import refresh_report, why_locked
from leagues.services.writing import writing
from ledger.history import history
from ledger.models import Entry
from referees import journal
from referees.assignments.changes import give, journalled, record_changes, release, stored_postings
from referees.assignments.reasons import barred_from_draft, refusal
from referees.assignments.situation import SeasonBoard
from referees.entries import totals
from referees.journal import Why
from referees.models import SWITCH_KEY, Assignment, Commitment, Departure, KeyMatch, Referee
from referees.queries import FIELD, Posting, assigned_to, postings, referee_of


def assign(actor: Actor, fixture: Fixture, referee: Referee | None, *, seen: int | None = None) -> None:
    """A choice made by hand is pinned. `seen` is the id of the referee whom the page showed, or 0 for none."""
    require(actor.runs(fixture.league_id) and (referee is None or actor.runs(referee.league_id)))
    with writing(actor.league):
        _require_open(fixture)
        if _posting(fixture).is_fixed and referee_of(fixture) == referee:
            return
        _require_unfixed(fixture)
        _require_seen(fixture, seen, referee)
        if referee is not None:
            _require_free(_board(actor, fixture), referee.pk, fixture.pk)
        give_by_hand(actor, {fixture.pk: referee.pk if referee else None})


def swap(actor: Actor, fixture: Fixture, other: Fixture, referee: Referee, *, seen: int | None = None) -> None:
    """`referee` comes over from the other fixture, which gets this one's referee, if any. A second tap is idle."""
    require(all(actor.runs(row.league_id) for row in (fixture, other, referee)))
    require(fixture.round.season_id == other.round.season_id)
    with writing(actor.league):
        _require_open(fixture)
        _require_open(other)
        _require_seen(fixture, seen, referee)
        board = _board(actor, fixture, other)
        mine, theirs = (board.engagements[match.pk].referee for match in (fixture, other))
        if mine == referee.pk:
            return
        if theirs != referee.pk:
            raise Refused(_("%(name)s no longer has that match. Here is how things stand.") % {"name": referee})
        _require_unfixed(fixture)
        _require_unfixed(other)
        _require_free(board, referee.pk, fixture.pk, other.pk)
        if mine is not None:
            _require_free(board, mine, other.pk, fixture.pk)
        give_by_hand(actor, {fixture.pk: theirs, other.pk: mine})


def pin(actor: Actor, fixture: Fixture, *, pinned: bool) -> None:
    require(actor.runs(fixture.league_id))
    with writing(actor.league):
        if assignment := Assignment.objects.filter(fixture=fixture, pinned=not pinned).first():
            Assignment.objects.filter(pk=assignment.pk).update(pinned=pinned)
            record(actor, journal.PINNED, assignment.referee, new={"pinned": pinned}, fixture=fixture)


def mark(actor: Actor, fixture: Fixture, *, is_key: bool) -> None:
    require(actor.runs(fixture.league_id))
    with writing(actor.league):
        _require_open(fixture)
        marks = KeyMatch.objects.filter(fixture=fixture)
        if marks.exists() == is_key:
            return
        if is_key:
            marks.create(fixture=fixture)
        else:
            marks.delete()
        record(actor, journal.KEY_MATCH, fixture, new={"is_key": is_key})


def _require_open(fixture: Fixture) -> None:
    report = refresh_report(fixture)
    if report.filed:
        raise Refused(_("This match has been reported; its referee is the one in the report."), "referee")
    if report.is_cancelled:
        raise Refused(why_locked(report), "referee")


def _posting(fixture: Fixture) -> Posting:
    return postings([fixture])[fixture.pk]


def _require_unfixed(fixture: Fixture) -> None:
    if _posting(fixture).is_fixed:
        raise Refused(_("%(match)s is under way. Change its referee in its report.") % {"match": fixture}, "referee")


def _require_seen(fixture: Fixture, seen: int | None, wanted: Referee | None) -> None:
    if seen is None:
        return
    holder = referee_of(fixture)
    if holder and holder.pk != seen and holder != wanted:
        raise Refused(_("%(name)s has just been given this match, so nothing was changed.") % {"name": holder})


def _board(actor: Actor, *fixtures: Fixture) -> SeasonBoard:
    rounds = Round.objects.filter(fixtures__in=fixtures)  # One may have moved since it was read.
    return SeasonBoard(actor.league, fixtures[0].round.season, list(rounds))


def _require_free(board: SeasonBoard, referee: int, fixture: int, *leaving: int) -> None:
    if bar := board.bar(referee, fixture, *leaving):
        raise Refused(refusal(board, bar, referee, fixture), "referee")


def give_by_hand(actor: Actor, referees: Mapping[int, int | None]) -> None:
    """Assign and pin. Choosing the referee whom a fixture has already only pins him. The caller holds the lock."""
    corps = actor.league.referees.in_bulk()
    pinned = dict(Assignment.objects.filter(fixture__in=referees, pinned=True).values_list("fixture", "referee"))
    holders = {pk: posting.referee(corps) for pk, posting in stored_postings(referees).items()}
    chosen = {pk: corps.get(referee or 0) for pk, referee in referees.items()}
    changes = {pk: (holders[pk], referee) for pk, referee in chosen.items() if referee != holders[pk]}
    kept = {pk: referee for pk, referee in chosen.items() if referee and pk not in changes}
    pins = {pk: referee for pk, referee in kept.items() if pinned.get(pk) != referee.pk}
    give({pk: referees[pk] for pk in (*changes, *pins)}, pinned=True)
    record_changes(actor, changes, Why.HAND)
    JournalRow.objects.bulk_create(
        journal_row(actor, journal.PINNED, pins[fixture.pk], new={"pinned": True}, fixture=fixture)
        for fixture in in_full(actor.league, Fixture.objects.filter(pk__in=pins).with_reports())
    )


def report_changed(actor: Actor, fixture: Fixture, former: Report) -> None:
    """Journal a change of referee by a draft, a correction or a voiding. A draft may not name one who is barred."""
    report, corps = fixture.report, actor.league.referees.in_bulk()
    assigned = assigned_to([fixture]).get(fixture.pk)
    old, new = (Posting.of(state, assigned).referee(corps) for state in (former, report))
    why = Why.REPORT if not former.filed else Why.CORRECTION if report.filed else Why.VOIDING
    if why is Why.REPORT and not former.started_at and SWITCH_KEY in actor.league.switched_off:
        why = Why.SWITCHED_OFF
    bar = barred_from_draft(fixture, [new]).get(new.pk) if new and not report.filed else None
    if old != new:
        if bar and why is Why.REPORT:
            raise Refused(bar, FIELD)
        record_changes(actor, {fixture.pk: (old, new)}, why)
    if new and why is Why.VOIDING:
        if not new.is_active:
            release(actor, new, [fixture.pk], Why.DEAD if new.dead else Why.STRUCK_OFF)
        elif bar:  # His player has taken on one of the teams since the match.
            release(actor, new, [fixture.pk], Why.OWN_TEAM)


def release_departed(revision: Revision, entries: Sequence[Entry]) -> None:
    """A referee who is struck off or dies loses his coming assignments, and the commissioners are told."""
    endings = [entry for entry in entries if totals.ends_career(entry)]
    if endings and not Departure.objects.filter(entry__in=endings).exists():
        last = endings[-1]
        coming = Assignment.objects.filter(referee=last.subject_id, fixture__report__status__in=EDITABLE)
        pins = dict(coming.values_list("fixture", "pinned"))
        why = Why.DEAD if totals.is_death(last) else Why.STRUCK_OFF
        if pins:
            with journalled(the_site(revision.fixture.league), pins, why):
                coming.delete()
        unpinned = [pk for pk, pinned in pins.items() if not pinned]
        Departure.objects.create(
            referee_id=last.subject_id, entry=last, released=len(pins), fixtures=list(pins), unpinned=unpinned
        )


def reinstate(gone: Sequence[Entry]) -> None:
    """A referee whose career has not ended after all gets back the fixtures that nobody else has been given."""
    endings = [entry for entry in gone if totals.ends_career(entry)]
    for departure in Departure.objects.filter(entry__in=endings).select_related("referee"):
        referee = departure.referee
        if referee.is_active:
            _give_back(departure)
            departure.delete()
        elif ending := next(filter(totals.ends_career, history(referee)), None):
            Departure.objects.filter(entry=ending).delete()
            Departure.objects.filter(pk=departure.pk).update(entry=ending)
        else:
            departure.delete()


def _give_back(departure: Departure) -> None:
    """His player may have declined one of them since, or have become a coach in it."""
    referee = departure.referee
    free = Fixture.objects.filter(pk__in=departure.fixtures, report__status__in=EDITABLE, assignment=None)
    free = free.exclude(pk__in=referee.commitments.filter(state=Commitment.State.DECLINED).values("fixture"))
    if referee.player_id:
        free = free.exclude(sides__competitor__coach=referee.player_id)
    fixtures = list(free.values_list("pk", flat=True))
    with journalled(the_site(referee.league), fixtures, Why.RETURN):
        Assignment.objects.bulk_create(
            Assignment(fixture_id=pk, referee=referee, pinned=pk not in departure.unpinned) for pk in fixtures
        )


def dismiss(actor: Actor, departure: Departure) -> None:
    require(actor.runs(departure.referee.league_id))
    with writing(actor.league):
        if Departure.objects.filter(pk=departure.pk, dismissed=False).update(dismissed=True):
            record(actor, journal.DEPARTURE_NOTED, departure.referee)

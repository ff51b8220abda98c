from collections.abc import Sequence

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.models import Fixture, Revision, Round
from leagues.models.reports import EDITABLE
from leagues.services.drafts import refresh_report, why_locked
from leagues.services.writing import writing
from ledger.history import history
from ledger.models import Entry
from referees.assignments.reasons import refusal
from referees.assignments.situation import SeasonBoard
from referees.entries import totals
from referees.models import Assignment, Departure, KeyMatch, Referee


def assign(actor: Actor, fixture: Fixture, referee: Referee | None, *, seen: int | None = None) -> None:
    """A choice made by hand is pinned. `seen` is the id of the referee whom the page showed, or 0 for none."""
    require(actor.runs(fixture.league_id) and (referee is None or actor.runs(referee.league_id)))
    with writing(actor.league):
        _require_open(fixture)
        _require_seen(fixture, seen, referee)
        if referee is not None:
            _require_free(_board(actor, fixture), referee.pk, fixture.pk)
        _set(fixture, referee.pk if referee else None)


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
        _require_free(board, referee.pk, fixture.pk, other.pk)
        if mine is not None:
            _require_free(board, mine, other.pk, fixture.pk)
        _set(fixture, theirs)
        _set(other, mine)


def pin(actor: Actor, fixture: Fixture, *, pinned: bool) -> None:
    require(actor.runs(fixture.league_id))
    with writing(actor.league):
        Assignment.objects.filter(fixture=fixture).update(pinned=pinned)


def mark(actor: Actor, fixture: Fixture, *, is_key: bool) -> None:
    require(actor.runs(fixture.league_id))
    with writing(actor.league):
        _require_open(fixture)
        if is_key:
            KeyMatch.objects.get_or_create(fixture=fixture)
        else:
            KeyMatch.objects.filter(fixture=fixture).delete()


def _require_open(fixture: Fixture) -> None:
    report = refresh_report(fixture)
    if report.filed:
        raise Refused(_("This match has been reported; its referee is the one in the report."), "referee")
    if report.is_cancelled:
        raise Refused(why_locked(report), "referee")


def _require_seen(fixture: Fixture, seen: int | None, wanted: Referee | None) -> None:
    if seen is None:
        return
    holder = Referee.objects.filter(assignments__fixture=fixture).first()
    if holder and holder.pk != seen and holder != wanted:
        raise Refused(_("%(name)s has just been given this match, so nothing was changed.") % {"name": holder})


def _board(actor: Actor, *fixtures: Fixture) -> SeasonBoard:
    rounds = Round.objects.filter(fixtures__in=fixtures)  # One may have moved since it was read.
    return SeasonBoard(actor.league, fixtures[0].round.season, list(rounds))


def _require_free(board: SeasonBoard, referee: int, fixture: int, *leaving: int) -> None:
    if bar := board.bar(referee, fixture, *leaving):
        raise Refused(refusal(board, bar, referee, fixture), "referee")


def _set(fixture: Fixture, referee: int | None) -> None:
    if referee is None:
        Assignment.objects.filter(fixture=fixture).delete()
    else:
        Assignment.objects.update_or_create(fixture=fixture, defaults={"referee_id": referee, "pinned": True})


def release_departed(revision: Revision, entries: Sequence[Entry]) -> None:
    """A referee who is struck off or dies loses his coming assignments, and the commissioners are told."""
    endings = [entry for entry in entries if totals.ends_career(entry)]
    if endings and not Departure.objects.filter(entry__in=endings).exists():
        last = endings[-1]
        coming = Assignment.objects.filter(referee=last.subject_id, fixture__report__status__in=EDITABLE)
        pins = dict(coming.values_list("fixture", "pinned"))
        Departure.objects.create(
            referee_id=last.subject_id,
            entry=last,
            released=coming.delete()[0],
            fixtures=list(pins),
            unpinned=[pk for pk, pinned in pins.items() if not pinned],
        )


def reinstate(gone: Sequence[Entry]) -> None:
    """A referee whose career has not ended after all gets back the fixtures that nobody else has been given."""
    endings = [entry for entry in gone if totals.ends_career(entry)]
    for departure in Departure.objects.filter(entry__in=endings).select_related("referee"):
        referee = departure.referee
        if referee.is_active:
            free = Fixture.objects.filter(pk__in=departure.fixtures, report__status__in=EDITABLE, assignment=None)
            Assignment.objects.bulk_create(
                Assignment(fixture=fixture, referee=referee, pinned=fixture.pk not in departure.unpinned)
                for fixture in free
            )
            departure.delete()
        elif ending := next(filter(totals.ends_career, history(referee)), None):
            Departure.objects.filter(entry=ending).delete()
            Departure.objects.filter(pk=departure.pk).update(entry=ending)
        else:
            departure.delete()


def dismiss(actor: Actor, departure: Departure) -> None:
    require(actor.runs(departure.referee.league_id))
    with writing(actor.league):
        Departure.objects.filter(pk=departure.pk).update(dismissed=True)

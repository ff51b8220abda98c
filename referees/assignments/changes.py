"""Changes who referees fixtures, and journals it. Callers hold the league's lock."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from leagues.access import Actor
from leagues.journal.recording import journal_row
from leagues.models import Fixture, JournalRow, Report
from leagues.models.reports import EDITABLE
from leagues.queries import in_full
from referees import journal
from referees.journal import Why
from referees.models import Assignment, Commitment, Referee
from referees.queries import FIELD, POSTING_COLUMNS, Posting

State = Commitment.State
Change = tuple[Referee | None, Referee | None]  # Who had a fixture, and who has it now.


def stored_postings(fixtures: Collection[int]) -> dict[int, Posting]:
    rows = Fixture.objects.filter(pk__in=fixtures).values("pk", **POSTING_COLUMNS)
    return {row["pk"]: Posting.of_row(row) for row in rows}


@contextmanager
def journalled(actor: Actor, fixtures: Collection[int], why: Why) -> Iterator[None]:
    """Journal each of these fixtures whose referee changes inside the block."""
    before = stored_postings(fixtures)
    yield
    corps, after = actor.league.referees.in_bulk(), stored_postings(fixtures)
    pairs = {pk: (before[pk].referee(corps), posting.referee(corps)) for pk, posting in after.items()}
    changes = {pk: (old, new) for pk, (old, new) in pairs.items() if old != new}
    record_changes(actor, changes, why)


def record_changes(actor: Actor, changes: Mapping[int, Change], why: Why) -> None:
    if not changes:
        return
    how = Why.RETURN if why in journal.LOSSES else why
    rows = []
    for fixture in in_full(actor.league, Fixture.objects.filter(pk__in=changes).with_reports()):
        old, new = changes[fixture.pk]
        if old:
            details = {"why": why} | ({"replaced_by": new} if new else {})
            rows.append(journal_row(actor, journal.RELIEVED, old, new=details, fixture=fixture))
        if new:
            details = {"how": how} | ({"replaces": old} if old else {})
            rows.append(journal_row(actor, journal.ASSIGNED, new, new=details, fixture=fixture))
    JournalRow.objects.bulk_create(rows)
    _tell_players(changes, why)


def _tell_players(changes: Mapping[int, Change], why: Why) -> None:
    """A player hears of a lost match if he had accepted it, or if no commissioner chose to take it from him."""
    commitments = {(row.fixture_id, row.referee_id): row for row in Commitment.objects.filter(fixture__in=changes)}
    outdated, losses = [], []
    for fixture, (old, new) in changes.items():
        his, newcomers = (commitments.get((fixture, referee.pk if referee else 0)) for referee in (old, new))
        outdated += [row.pk for row in (his, newcomers) if row and row.state != State.DECLINED]
        is_news = his.state == State.ACCEPTED if his else why in (Why.REPORT, Why.OWN_TEAM, Why.SWITCHED_OFF)
        if old and old.player_id and is_news and why not in (Why.CORRECTION, Why.VOIDING):
            losses.append(Commitment(fixture_id=fixture, referee=old, state=State.RELIEVED, why=why))
    Commitment.objects.filter(pk__in=outdated).delete()
    Commitment.objects.bulk_create(losses)


def follow_assignments(fixtures: Collection[int]) -> None:
    """Make the drafts of these fixtures name nobody of their own, unless they are under way."""
    drafts = Report.objects.filter(fixture__in=fixtures, status__in=EDITABLE, started_at=None, values__has_key=FIELD)
    reports = list(drafts)
    for report in reports:
        del report.values[FIELD]
        report.writers.pop(FIELD, None)
        report.edits += 1
    Report.objects.bulk_update(reports, ["values", "writers", "edits"])


def give(referees: Mapping[int, int | None], *, pinned: bool) -> None:
    """Give each fixture this referee, or none. It overrules a draft that has not begun."""
    Assignment.objects.filter(fixture__in=referees).delete()
    Assignment.objects.bulk_create(
        Assignment(fixture_id=fixture, referee_id=referee, pinned=pinned)
        for fixture, referee in referees.items()
        if referee is not None
    )
    follow_assignments(referees)


def release(actor: Actor, referee: Referee, fixtures: Collection[int], why: Why) -> None:
    """Take these fixtures from a referee, whether he was assigned to them or their drafts name him."""
    named = [pk for pk, posting in stored_postings(fixtures).items() if posting.drafted == str(referee.pk)]
    with journalled(actor, fixtures, why):
        referee.assignments.filter(fixture__in=fixtures).delete()
        follow_assignments(named)

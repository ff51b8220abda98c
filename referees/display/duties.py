"""What the journal tells of a referee: the matches that he was given, and when he was away."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from leagues.display.journal import JournalLine, describe, match_words
from leagues.journal import kinds
from leagues.journal.corrections import SEASON_CLOSED
from leagues.journal.values import mention
from leagues.models import Fixture, JournalRow, League, Status
from leagues.models.reports import FILED, FORFEIT
from leagues.queries import with_sides
from leagues.services.closing import CLOSING
from referees import journal
from referees.display.rule_changes import RULES
from referees.models import Absence, Referee
from referees.report.sheet import involved

HANDINGS = (journal.ASSIGNED, journal.RELIEVED)
FATES = (kinds.FIXTURE_CALLED_OFF, kinds.FIXTURE_RESTORED, kinds.FORFEITED)
CANCELLINGS = (kinds.DROPPED_OUT, SEASON_CLOSED)  # Each takes many matches at once.
AVAILABILITY = (
    *(journal.ABSENCE_ADDED, journal.ABSENCE_REMOVED),
    *(journal.INTEREST_DECLARED, journal.INTEREST_WITHDRAWN, journal.PLAYER_CHANGED),
)


def rows_about(league: League, referee: Referee) -> QuerySet[JournalRow]:
    """Select his own rows, those that may have taken a match from him, and the changes of rules."""
    his = Q(subject_type="referee", subject_id=referee.pk)
    matches = Q(fixture_id__in=JournalRow.objects.filter(his).values("fixture_id"))
    matches |= Q(fixture_id__in=referee.assignments.values("fixture"))
    lost = league.journal.filter(matches, kind__in=FATES).values("pk")
    shared = league.journal.filter(kind__in=[*CANCELLINGS, *RULES]).values("pk")
    ids = JournalRow.objects.filter(his).values("pk").order_by().union(lost.order_by(), shared.order_by(), all=True)
    return JournalRow.objects.filter(pk__in=ids).select_related("author").order_by("at", "id")


@dataclass(frozen=True)
class Step:
    """One thing done about a match. A visitor reads `public`, if there is any; an auditor reads `whole`."""

    line: JournalLine

    @property
    def whole(self) -> str:
        """The details of a drop-out or a closing are about other matches too."""
        line = self.line
        return f"{line.label} · {line.subject}" if line.row.kind in CANCELLINGS else line.text

    @property
    def public(self) -> str:
        """Why he lost a match, and what his player answered, may be personal."""
        if self.line.row.kind in (journal.ASSIGNED, *CANCELLINGS):
            return self.whole
        return self.line.label if self.line.row.kind in (journal.RELIEVED, *FATES) else ""


@dataclass(frozen=True)
class GivenMatch:
    fixture: int
    name: str
    where: str  # Its season and round.
    exists: bool
    fate: str
    is_lost: bool
    steps: list[Step]


def _fate(referee: Referee, fixture: Fixture | None, rows: Sequence[JournalRow]) -> tuple[str, bool]:
    """Say what became of a match for him, and whether he lost it. One that is called off may be deleted."""
    if [row.kind for row in rows if row.kind in HANDINGS][-1:] == [journal.RELIEVED]:
        return _("Relieved"), True
    if fixture is None or fixture.report.is_cancelled:
        together_with = fixture.cancelled_with if fixture else ""
        if together_with == CLOSING:
            return _("Closed with the season"), True
        return _("A team dropped out") if together_with else _("Called off"), True
    if filed := fixture.report.filed:
        if filed.is_forfeit:
            return _("Forfeited"), True
        return (_("Refereed"), False) if involved(referee.pk) in filed.involves else (_("Played without him"), True)
    return _("To play"), False


def _cancellings(rows: Sequence[JournalRow], pk: int, fixture: Fixture | None) -> list[JournalRow]:
    """Find the drop-outs that cancelled a match, and the closing that keeps it cancelled."""
    drop_outs = (row for row in rows if row.kind == kinds.DROPPED_OUT)
    found = [row for row in drop_outs if any(match["id"] == pk for match in row.new.get("cancelled", ()))]
    if fixture and fixture.cancelled_with == CLOSING:
        found += [row for row in rows if (row.kind, row.season_id) == (SEASON_CLOSED, fixture.round.season_id)][-1:]
    return found


def given_matches(
    league: League, referee: Referee, rows: Sequence[JournalRow], most: int | None, among: Collection[int] | None = None
) -> tuple[list[GivenMatch], int]:
    """List the latest matches that he was given, `among` some if they are named, and count them all.

    Those assigned before the league had a journal come last, and only if they were never played.
    """
    by_match = defaultdict(list)
    for row in rows:
        if row.fixture_id and row.kind != journal.PINNED:
            by_match[row.fixture_id].append(row)
    given = [row.fixture_id or 0 for row in reversed(rows) if row.kind in HANDINGS]
    ids = [pk for pk in dict.fromkeys(given) if among is None or pk in among]
    unplayed = Q(report__status=Status.CANCELLED) | Q(
        report__status__in=FILED, report__revision__outline__has_key=FORFEIT
    )
    older = Fixture.objects.filter(unplayed, assignment__referee=referee).exclude(pk__in=given)
    wanted = Q(pk__in=ids[:most]) | Q(pk__in=older.values("pk") if among is None else [])
    fixtures = Fixture.objects.filter(wanted).in_outline().in_bulk()
    names = {pk: by_match[pk][-1].match for pk in ids}
    for fixture in with_sides(league, (fixture for pk, fixture in fixtures.items() if pk not in names)):
        names[fixture.pk] = mention(league, fixture)
    found = []
    for pk in list(names)[:most]:
        own = by_match[pk] + _cancellings(rows, pk, fixtures.get(pk))
        own = _while_his(sorted(own, key=lambda row: (row.at, row.pk)))
        steps = list(map(Step, describe(league, own, links=False)))
        name = names[pk]["name"]
        where = match_words(names[pk]).removesuffix(f" · {name}")
        found.append(GivenMatch(pk, name, where, pk in fixtures, *_fate(referee, fixtures.get(pk), own), steps))
    return found, len(names)


def _while_his(rows: Sequence[JournalRow]) -> list[JournalRow]:
    """Leave out what befell a match while it was not his."""
    is_his = next((row.kind for row in rows if row.kind in HANDINGS), None) != journal.ASSIGNED
    found = []
    for row in rows:
        if row.kind in HANDINGS:
            is_his = row.kind == journal.ASSIGNED
        if is_his or row.subject_type == "referee":
            found.append(row)
    return found


def availability(
    league: League, referee: Referee, rows: Sequence[JournalRow]
) -> tuple[list[JournalLine], list[Absence]]:
    """List the changes of his availability, the latest first, and the absences from before the journal."""
    changes = [row for row in reversed(rows) if row.kind in AVAILABILITY]
    added = {(row.new["first_day"], row.new["last_day"]) for row in changes if row.kind == journal.ABSENCE_ADDED}
    older = [away for away in referee.absences.all() if (str(away.first), str(away.last)) not in added]
    return describe(league, changes, links=False), older

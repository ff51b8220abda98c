"""Says who referees a fixture now: its filed report's referee, else its draft's, else the one assigned."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, TextField
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast

from leagues.models import Fixture, JournalRow, League, Member, Report
from leagues.models.reports import EDITABLE, FILED, UNSETTLED
from referees.models import Assignment, Referee
from referees.report import sheet

FIELD = "referee"  # Of a draft. Absent, it follows the assignment; empty, it names nobody.


def drafted_in(values: str) -> Cast:
    """Read that field in a query, from the path to a report's values. Uncast, SQLite would compare it as JSON."""
    return Cast(KeyTextTransform(FIELD, values), TextField())


POSTING_COLUMNS = {  # For `values` on fixtures.
    "status": F("report__status"),
    "started_at": F("report__started_at"),
    "reported": F(f"report__revision__parts__{sheet.PART}__referee"),
    "drafted": drafted_in("report__values"),
    "assigned": F("assignment__referee"),
}


def named_or_assigned(drafted: str | None, assigned: int | None) -> int | None:
    """Give the id of a draft's referee. Its field holds whatever was sent, so the id may be nobody's."""
    if drafted is None:
        return assigned
    return int(drafted) if drafted.isascii() and drafted.isdecimal() and not drafted.startswith("0") else None


@dataclass(frozen=True)
class Posting:
    """Holds all that decides who referees a fixture."""

    status: str
    is_started: bool
    reported: int | None
    drafted: str | None
    assigned: int | None

    @classmethod
    def of(cls, report: Report, assigned: int | None) -> "Posting":
        reported = sheet.referee_in(report.filed) if report.filed else None
        return cls(report.status, report.started_at is not None, reported, report.values.get(FIELD), assigned)

    @classmethod
    def of_row(cls, row: Mapping[str, Any]) -> "Posting":
        return cls(row["status"], row["started_at"] is not None, row["reported"], row["drafted"], row["assigned"])

    def referee(self, corps: Mapping[int, Referee]) -> Referee | None:
        if self.status in FILED:
            return corps.get(self.reported or 0)
        return corps.get(named_or_assigned(self.drafted, self.assigned) or 0) if self.status in EDITABLE else None

    @property
    def is_fixed(self) -> bool:
        """Whether only the report can change its referee: it is filed, or under way and names one or none."""
        return self.status in FILED or (self.is_started and self.drafted is not None)


def assigned_to(fixtures: Iterable[Fixture]) -> dict[int, int]:
    return dict(Assignment.objects.filter(fixture__in=fixtures).values_list("fixture", "referee"))


def postings(fixtures: Sequence[Fixture]) -> dict[int, Posting]:
    assigned = assigned_to(fixtures)
    return {fixture.pk: Posting.of(fixture.report, assigned.get(fixture.pk)) for fixture in fixtures}


def referees_of(league: League, fixtures: Sequence[Fixture]) -> Mapping[int, Referee]:
    corps = league.referees.in_bulk()
    return {pk: referee for pk, posting in postings(fixtures).items() if (referee := posting.referee(corps))}


def referee_of(fixture: Fixture) -> Referee | None:
    return referees_of(fixture.league, [fixture]).get(fixture.pk)


def officiating(league: League) -> set[Referee]:
    """Find the referees of the matches that have begun, and are not settled yet."""
    begun = league.fixtures.filter(report__status__in=(*EDITABLE, *UNSETTLED), report__started_at__isnull=False)
    corps = league.referees.in_bulk()
    return {referee for row in begun.values(**POSTING_COLUMNS) if (referee := Posting.of_row(row).referee(corps))}


def coming_reports(*referees: int) -> QuerySet[Report]:
    """Select the open reports whose `Posting` names one of these referees, who are of one league."""
    leagues = Referee.objects.filter(pk__in=referees).values("league")
    assigned = Exists(Assignment.objects.filter(referee__in=referees, fixture=OuterRef("fixture")))
    reports = Report.objects.filter(status__in=EDITABLE, fixture__league__in=leagues)
    named = Q(drafted__in=[str(pk) for pk in referees])
    return reports.alias(drafted=drafted_in("values")).filter(named | Q(assigned) & ~Q(values__has_key=FIELD))


def has_had(player: Member, fixture: Fixture) -> bool:
    """Whether a referee of this player has been given the fixture, at any time."""
    rows = JournalRow.objects.filter(fixture_id=fixture.pk, subject_type="referee", subject_id=OuterRef("pk"))
    return player.referees.filter(Exists(rows)).exists()


def played_by(league: League) -> dict[int, list[Referee]]:
    found: dict[int, list[Referee]] = {}
    for referee in league.referees.exclude(player=None):
        found.setdefault(referee.player_id or 0, []).append(referee)
    return found

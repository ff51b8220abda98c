"""Fixtures and results. Their spreadsheet can be imported again."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel

from leagues.exports.seasons import RoundRow
from leagues.games import showdown
from leagues.listings import Filters, Listing, Ref, Term, batches, cell, narrow, side_heading
from leagues.models import Entrant, Fixture, League, Status
from leagues.plugins import parts_of
from leagues.reports.sheets import Sheet
from leagues.rules.standings import Outcome
from leagues.seasons.results import RESULT, MatchResult
from leagues.utils.spreadsheets import Cell


class SideRow(Ref):
    coach: str
    score: int | None = None
    outcome: Outcome | None = None
    forfeited: bool = False
    tallies: dict[str, int] = {}


class FixtureRow(BaseModel):
    """Scores are those of the report in force, which may still wait for its confirmation."""

    id: int
    season: Ref
    division: Ref | None
    round: RoundRow
    stage: Term
    status: Term
    scheduled_at: datetime | None
    played_at: datetime | None
    revision: int | None
    is_disputed: bool
    sides: list[SideRow]
    decider: Term | None
    officials: dict[str, Ref]


def _fixtures(league: League, filters: Filters) -> QuerySet[Fixture]:
    """The oldest season first: an import takes the file's last to be the current one."""
    past = F("round__season__past_since").asc(nulls_last=True)
    fixtures = league.fixtures.with_details().order_by(past, "round__season_id", "round__number", "pk")
    return narrow(fixtures, filters, season="round__season", team="sides__competitor")


def fixture_rows(league: League, fixtures: Sequence[Fixture]) -> Iterator[FixtureRow]:
    entered = Entrant.objects.filter(season__in={fixture.round.season_id for fixture in fixtures}).select_related(
        "division"
    )
    entrants = {(entrant.season_id, entrant.competitor_id): entrant for entrant in entered}
    results = league.entries.standing().filter(kind=RESULT, revision__fixture__in=fixtures)
    tallies = {
        (pk, entrant): MatchResult(**data).tallies
        for pk, entrant, data in results.values_list("revision__fixture", "subject_id", "data")
    }
    officials = {official.key: official.of(league, fixtures) for official in parts_of(league).officials}
    for fixture in fixtures:
        report, sides = fixture.report, []
        sheet = Sheet.of(report.filed) if report.filed else None
        seated = [entrants[fixture.round.season_id, competitor.pk] for competitor in fixture.competitors]
        for index, side in enumerate(fixture.seats):
            sides.append(SideRow(id=side.competitor_id, name=side.competitor.name, coach=side.coach.name))
            if sheet:
                sides[-1].score, sides[-1].outcome = (
                    None if sheet.is_scoreless else sheet.score[index],
                    sheet.outcome(index),
                )
                sides[-1].forfeited = bool(sheet.forfeit and index in sheet.forfeit.absent)
                sides[-1].tallies = tallies.get((fixture.pk, seated[index].pk), {})
        is_dated = sheet and not (sheet.imported and sheet.imported.undated)
        yield FixtureRow(
            id=fixture.pk,
            season=Ref.to(fixture.round.season),
            division=Ref.maybe(seated[0].division) if len({entrant.division_id for entrant in seated}) == 1 else None,
            round=RoundRow.of(fixture.round),
            stage=Term.of(fixture.stage, fixture.get_stage_display()),
            status=Term.of(report.status, report.status_words),
            scheduled_at=fixture.scheduled_at,
            played_at=sheet.played_at if sheet and is_dated else None,
            revision=report.filed.number if report.filed else None,
            is_disputed=bool(report.dispute),
            sides=sides,
            decider=Term.of(sheet.decider, showdown(sheet.decider).label) if sheet and sheet.decider else None,
            officials={key: Ref.to(found[fixture.pk]) for key, found in officials.items() if fixture.pk in found},
        )


def _cells(league: League, row: FixtureRow, width: int) -> list[object]:
    """Only a settled report has its result here."""
    game, is_settled, when = league.game, row.status.key == Status.SETTLED, row.played_at or row.scheduled_at
    result = row.sides if is_settled else []

    def each_side(values: Sequence[object]) -> list[object]:
        return [*values, *[None] * (width - len(values))]

    absent = [side for side in result if side.forfeited]
    winner = next((side.name for side in result if side.outcome is Outcome.WIN), _("No winner") if result else "")
    when = when and timezone.localtime(when)
    return [
        *(row.season, row.division, row.round.number, row.round.deadline, row.stage),
        *((when.date(), when.strftime("%H:%M")) if when else (None, None)),
        *each_side(row.sides),
        *each_side([side.score for side in result]) * game.has_score,
        *(winner, row.decider if is_settled else None, _("Both") if len(absent) > 1 else absent),
        *(figure for column in game.tallies for figure in each_side([side.tallies.get(column.key) for side in result])),
        *(row.officials.get(official.key) for official in parts_of(league).officials),
        row.status,
    ]


def _sheet(league: League, fixtures: QuerySet[Fixture]) -> Iterator[list[Cell]]:
    game, rows = league.game, [row for batch in batches(fixtures) for row in fixture_rows(league, batch)]
    sides = range(1, max((len(row.sides) for row in rows), default=2) + 1)
    headings = [
        *(_("Season"), _("Division"), _("Round"), _("Deadline"), _("Stage"), _("Date"), _("Time")),
        *map(side_heading, sides),
        *[side_heading(side, _("Score")) for side in sides] * game.has_score,
        *(_("Winner"), _("Decided by"), _("Forfeited by")),
        *(side_heading(side, column.label) for column in game.tallies for side in sides),
        *(official.label for official in parts_of(league).officials),
        _("Status"),
        _("Season closed"),
    ]
    yield list(map(str, headings))
    closed = set(league.seasons.exclude(closed_at=None).values_list("pk", flat=True))
    yield from (list(map(cell, [*_cells(league, row, len(sides)), row.season.id in closed])) for row in rows)


FIXTURES = Listing(
    "fixtures",
    gettext_lazy("Fixtures and results"),
    FixtureRow,
    _fixtures,
    fixture_rows,
    ["season", "round", "team"],
    sheet=_sheet,
)

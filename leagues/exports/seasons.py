"""Seasons, with their tables, brackets and honours."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Annotated, Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from leagues.listings import Filters, Heading, Listing, Ref, Term, narrow
from leagues.models import Entrant, League, Round, Season
from leagues.seasons import honours
from leagues.seasons.brackets import trees
from leagues.seasons.table import Table


class RoundRow(BaseModel):
    id: int
    number: int
    name: str
    deadline: date

    @classmethod
    def of(cls, round_: Round) -> "RoundRow":
        return cls(id=round_.pk, number=round_.number, name=str(round_), deadline=round_.deadline)


class SeasonRow(BaseModel):
    id: int
    name: Annotated[str, Heading(_("Season"))]
    format: Annotated[Term, Heading(_("Format"))]
    divisions: Annotated[list[Ref], Heading(_("Divisions"))]
    is_closed: Annotated[bool, Heading(_("Finished"))]
    scoring: dict[str, Any]
    rounds: list[RoundRow]


def _seasons(league: League, filters: Filters) -> QuerySet[Season]:
    return narrow(league.seasons.order_by("pk"), filters, season="pk")


def _season_rows(league: League, seasons: Sequence[Season]) -> Iterator[SeasonRow]:
    for season in seasons:
        yield SeasonRow(
            id=season.pk,
            name=season.name,
            format=Term.of(season.format, season.get_format_display()),
            divisions=list(map(Ref.to, season.divisions.all())),
            is_closed=season.closed_at is not None,
            scoring=season.scoring_rules,
            rounds=list(map(RoundRow.of, season.rounds.all())),
        )


def _tables(league: League, filters: Filters) -> Iterator[Table]:
    return (Table(league, season) for season in _seasons(league, filters))


def _team(entrant: Entrant) -> Ref:
    return Ref.to(entrant.competitor)


class StandingRow(BaseModel):
    season: Annotated[Ref, Heading(_("Season"))]
    division: Annotated[Ref | None, Heading(_("Division"))]
    place: Annotated[int, Heading(_("Place"))]
    team: Annotated[Ref, Heading(_("Team"))]
    coach: Annotated[str, Heading(_("Coach"))]
    points: Annotated[int, Heading(_("Points"))]
    played: Annotated[int, Heading(_("Matches"))]
    won: Annotated[int, Heading(_("Wins"))]
    drawn: Annotated[int, Heading(_("Draws"))]
    lost: Annotated[int, Heading(_("Losses"))]
    figures: Annotated[
        dict[str, int], Heading(spread=lambda league: {column.key: column.label for column in league.game.columns})
    ]
    withdrawn: Annotated[bool, Heading(_("Withdrawn"))]
    ahead_on: str
    form: list[str]


def _standings(league: League, filters: Filters) -> list[StandingRow]:
    return [
        StandingRow(
            season=Ref.to(table.season),
            division=Ref.maybe(group.division),
            place=row.place,
            team=_team(row.entrant),
            coach=row.entrant.coach.name,
            figures={column.key: figure for column, figure in row.figures},
            ahead_on=row.ahead_on,
            form=[result.outcome for result in row.form],
            **{key: getattr(row.entrant, key) for key in ("points", "played", "won", "drawn", "lost", "withdrawn")},
        )
        for table in _tables(league, {key: pk for key, pk in filters.items() if key != "team"})
        if table.season.has_table
        for group in table.groups
        for row in group.rows
        if filters.get("team") in (None, row.entrant.competitor_id)
    ]


class TieRow(BaseModel):
    season: Annotated[Ref, Heading(_("Season"))]
    division: Annotated[Ref | None, Heading(_("Division"))]
    round: Annotated[Ref, Heading(_("Round"))]
    is_for_third: Annotated[bool, Heading(_("For third place"))]
    teams: Annotated[list[Ref], Heading(_("Teams"))]
    winner: Annotated[Ref | None, Heading(_("Winner"))]
    fixture: int | None


def _ties(league: League, filters: Filters) -> list[TieRow]:
    return [
        TieRow(
            season=Ref.to(table.season),
            division=Ref.maybe(tree.bracket.division),
            round=Ref.to(tie.round),
            is_for_third=tie.is_for_third,
            teams=[_team(table.entrants[place]) for place in tie.places if place],
            winner=_team(table.entrants[winner]) if (winner := tree.verdict(slot).winner) else None,
            fixture=tie.fixture_id,
        )
        for table in _tables(league, filters)
        for tree in trees(table)
        for slot, tie in tree.ties.items()
    ]


class HonourRow(BaseModel):
    season: Annotated[Ref, Heading(_("Season"))]
    honour: Annotated[Term, Heading(_("Honours"))]
    team: Annotated[Ref, Heading(_("Team"))]


def _honours(league: League, filters: Filters) -> list[HonourRow]:
    return [
        HonourRow(season=Ref.to(table.season), honour=Term.of(honour.honour, honour.title), team=_team(honour.entrant))
        for table in _tables(league, filters)
        for honour in honours.held(table)
    ]


SEASONS = Listing("seasons", _("Seasons"), SeasonRow, _seasons, _season_rows, ["season"])
STANDINGS = Listing("standings", _("Table"), StandingRow, _standings, filters=["season", "team"])
TIES = Listing("ties", _("Bracket"), TieRow, _ties, filters=["season"])
HONOURS = Listing("honours", _("Honours"), HonourRow, _honours, filters=["season"])

"""List teams and players for export. The spreadsheets of teams and of players can be imported again."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Annotated

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from leagues.listings import Filters, Heading, Listing, Ref, Term, narrow, row_of
from leagues.models import League, Season
from teams.display import careers, stars
from teams.display.offers import group_words
from teams.models import Player, Team
from teams.rules.offers import choice_for
from teams.terms import DEPARTURES, STAFF, STATS


class TeamRow(BaseModel):
    id: int
    name: Annotated[str, Heading(_("Team"))]
    race: Annotated[Term, Heading(_("Race"))]
    coach: Annotated[Ref, Heading(_("Coach"))]
    treasury: Annotated[int, Heading(_("Treasury"))]
    rerolls: Annotated[int, Heading(STAFF["rerolls"])]
    fans: Annotated[int, Heading(STAFF["fans"])]
    apothecary: Annotated[bool, Heading(STAFF["apothecary"])]
    assistants: Annotated[int, Heading(STAFF["assistants"])]
    cheerleaders: Annotated[int, Heading(STAFF["cheerleaders"])]
    value: Annotated[int, Heading(_("Team value"))]
    current_value: int
    affiliation: Annotated[Term | None, Heading(_("League or god"))]


def _teams(league: League, filters: Filters) -> QuerySet[Team]:
    teams = Team.objects.filter(league=league).select_related("coach").prefetch_related("players")
    return narrow(teams, filters, team="pk")


def _team_rows(league: League, teams: Sequence[Team]) -> Iterator[TeamRow]:
    for team in teams:
        roster = team.roster
        key = choice_for(roster, team.affiliation)
        affiliation = Term.of(key, group_words(team.catalogue, roster.group_of(key))) if key else None
        yield row_of(
            TeamRow, team, race=Term.of(team.race, roster.name), coach=Ref.to(team.coach), affiliation=affiliation
        )


class PlayerRow(BaseModel):
    """`skills` has those he has gained, with each characteristic that he has improved."""

    id: int
    team: Annotated[Ref, Heading(_("Team"))]
    race: Annotated[Term, Heading(_("Race"))]
    number: Annotated[int, Heading(_("Number"))]
    name: Annotated[str, Heading(_("Name"))]
    position: Annotated[Term, Heading(_("Position"))]
    characteristics: Annotated[
        dict[str, str],
        Heading(spread=lambda league: {stat.value: STATS[stat] for stat in league.house_rules.edition.stats}),
    ]
    starting_skills: list[Term]
    skills: Annotated[list[Term], Heading(_("Skills"))]
    spp: Annotated[int, Heading(_("SPP"))]
    advances: Annotated[int, Heading(_("Advancements"))]
    value: Annotated[int, Heading(_("Value"))]
    niggling: Annotated[int, Heading(_("Niggling injuries"))]
    send_offs: Annotated[int, Heading(_("Sendings-off"))]
    injured: Annotated[bool, Heading(_("Misses next match"))]
    banned: Annotated[bool, Heading(_("Banned"))]
    retired: Annotated[bool, Heading(_("Retired for the season"))]
    captain: Annotated[bool, Heading(_("Team Captain"))]


class FormerPlayerRow(PlayerRow):
    fate: Annotated[Term, Heading(_("Status"))]


def _hired(league: League, filters: Filters) -> QuerySet[Player]:
    players = Player.objects.filter(team__league=league, hired=True).select_related("team")
    return narrow(players, filters, player="pk").order_by("team__name", "team", "number", "pk")


def _player_row(player: Player) -> PlayerRow:
    team = player.team
    skills = team.catalogue.skills
    keys = [*player.learnt, *["hatred"] * len(player.hatreds)]
    gains = [Term.of(f"+{stat}", f"+{STATS[stat]}") for stat in player.improved]
    worded = {
        "team": Ref.to(team),
        "race": Term.of(team.race, team.roster.name),
        "position": Term.of(player.position_key, player.position.name),
        "characteristics": {figure.stat.value: str(figure) for figure in player.characteristics},
        "starting_skills": [Term.of(key, skills[key].name) for key in player.position.skills],
        "skills": [*map(Term.of, keys, player.gained_skills), *gains],
    }
    return row_of(PlayerRow, player, **worded)


def _former_rows(league: League, players: Sequence[Player]) -> Iterator[FormerPlayerRow]:
    for player in players:
        fate = (
            Term.of("dead", _("Dead"))
            if player.dead
            else Term.of(player.left, DEPARTURES.get(player.left, player.left))
        )
        yield FormerPlayerRow(**dict(_player_row(player)), fate=fate)


class LeaderRow(BaseModel):
    board: Annotated[Term, Heading(_("Leaders"))]
    place: Annotated[int, Heading(_("Place"))]
    player: Annotated[Ref, Heading(_("Player"))]
    team: Annotated[Ref, Heading(_("Team"))]
    figure: Annotated[int, Heading(_("Total"))]


def _season(league: League, filters: Filters) -> Season | None:
    return league.seasons.filter(pk=filters["season"]).first() if filters else None


def _leaders(league: League, filters: Filters) -> list[LeaderRow]:
    season = _season(league, filters)
    keys = {str(label): key.removeprefix("player.") for key, label in careers.FIGURES.items()}
    return [
        LeaderRow(
            board=Term.of(keys[str(board.label)], board.label),
            place=place,
            player=Ref.to(player, player.known_as),
            team=Ref.to(player.team),
            figure=figure,
        )
        for board in (careers.leaderboards(league, season) if season or not filters else ())
        for place, player, figure in board.rows
    ]


class StarRow(BaseModel):
    """A star whose name was only typed has no `key`. `hires` counts the times that he was paid and did not play too."""

    name: Annotated[str, Heading(_("Star player"))]
    key: Annotated[str | None, Heading(_("Key"))]
    hires: Annotated[int, Heading(_("Times hired"))]
    matches: Annotated[int, Heading(_("Matches"))]
    won: Annotated[int, Heading(_("Won"))]
    drawn: Annotated[int, Heading(_("Drawn"))]
    lost: Annotated[int, Heading(_("Lost"))]
    touchdowns: Annotated[int, Heading(_("Touchdowns"))]
    casualties: Annotated[int, Heading(_("Casualties inflicted"))]
    gold: Annotated[int, Heading(_("Gold earned"))]


def _stars(league: League, filters: Filters) -> list[StarRow]:
    season = _season(league, filters)
    hired = stars.careers(league, season) if season or not filters else []
    return [row_of(StarRow, career, key=career.key or None) for career in hired]


class GraveRow(BaseModel):
    died_at: Annotated[datetime, Heading(_("Date"))]
    player: Annotated[Ref, Heading(_("Player"))]
    team: Annotated[Ref, Heading(_("Team"))]
    fixture: Annotated[Ref | None, Heading(_("Match"))]
    cause: Annotated[str, Heading(_("Cause"))]
    figures: Annotated[dict[str, int], Heading(spread=lambda league: careers.FIGURES)]


def _grave_rows(league: League, graves: Sequence[careers.Grave]) -> Iterator[GraveRow]:
    for grave in graves:
        yield GraveRow(
            died_at=grave.entry.happened_at,
            player=Ref.to(grave.player, grave.player.known_as),
            team=Ref.to(grave.player.team),
            fixture=Ref.maybe(grave.fixture),
            cause=grave.told.detail if grave.told else grave.entry.reason,
            figures=grave.figures,
        )


def _tracks_players(league: League) -> bool:
    return league.house_rules.tracks_players


LISTINGS = [
    Listing("teams", _("Teams"), TeamRow, _teams, _team_rows, ["team"]),
    Listing(
        "players",
        _("Players"),
        PlayerRow,
        lambda league, filters: _hired(league, filters).filter(dead=False, left=""),
        lambda league, players: map(_player_row, players),
        ["team", "player"],
        is_offered=_tracks_players,
    ),
    Listing(
        "former-players",
        _("Former players"),
        FormerPlayerRow,
        lambda league, filters: _hired(league, filters).exclude(dead=False, left=""),
        _former_rows,
        ["team", "player"],
        is_offered=_tracks_players,
    ),
    Listing("leaders", _("Best players"), LeaderRow, _leaders, filters=["season"], is_offered=_tracks_players),
    Listing("stars", _("Stars"), StarRow, _stars, filters=["season"], is_offered=_tracks_players),
    Listing(
        "graveyard",
        _("Graveyard"),
        GraveRow,
        lambda league, filters: careers.graves(league),
        _grave_rows,
        is_offered=_tracks_players,
    ),
]

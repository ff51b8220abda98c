"""The teams, players and events of a match."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from leagues.drafts import Sheet
from leagues.models import Fixture
from ledger.memory import lasting, recall, remembered
from ledger.prepared import prepared
from teams.models import Event, Player, Team
from teams.sheet import read


@lasting
def _teams(ids: list[int]) -> QuerySet[Team]:
    return Team.objects.filter(pk__in=ids)


@lasting
def _players(teams: list[int]) -> QuerySet[Player]:
    return Player.objects.filter(team__in=teams)


@remembered
def _some_players(ids: list[int]) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=ids)


def _linked(players: list[Player], teams: Iterable[Team]) -> list[Player]:
    by_id = {team.pk: team for team in teams}
    for player in players:
        player._state.fields_cache["team"] = by_id[player.team_id]
    return players


def with_players(teams: Sequence[Team]) -> list[Player]:
    """All who have ever played for these teams, each linked to his."""
    return _linked(_players(sorted(team.pk for team in teams)), teams)


@prepared
def _on_books(teams: list[int]) -> QuerySet[Player]:
    return Player.objects.on_books().filter(team__in=teams)


def on_books_of(teams: Sequence[Team]) -> list[Player]:
    return _linked(_on_books([team.pk for team in teams]), teams)


def teams_of(fixture: Fixture) -> dict[int, Team]:
    """The home team first."""
    teams = {team.pk: team for team in _teams([competitor.pk for competitor in fixture.competitors])}
    return {competitor.pk: teams[competitor.pk] for competitor in fixture.competitors}


def players_of(fixture: Fixture) -> dict[int, Player]:
    return {player.pk: player for player in with_players(list(teams_of(fixture).values()))}


def players_among(fixture: Fixture, named: Iterable[int | None]) -> dict[int, Player]:
    """Those who have a row. An old team has had several times as many players as a match names."""
    known = recall(Player, ids := {pk for pk in named if pk and pk > 0})
    players = list(known.values()) if len(known) == len(ids) else _some_players(sorted(ids))
    return {player.pk: player for player in _linked(players, teams_of(fixture).values())}


def players_in(fixture: Fixture, sheet: Sheet) -> dict[int, Player]:
    """Those of its line-ups and events."""
    facts = read(sheet)
    listed = (shirt.player for lineup in facts.lineups for shirt in lineup.books)
    return players_among(fixture, [*listed, *(pk for event in facts.events for pk in (event.player, event.culprit))])


@remembered
def events_of(report: int) -> QuerySet[Event]:
    """The removed ones too."""
    return Event.objects.filter(report=report)

from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from leagues.models import Fixture
from leagues.reports.between_matches import last_match
from leagues.reports.match import Match
from ledger.models import Entry
from teams.entries import kinds
from teams.models import Player, Team
from teams.models.catalogues import RulesOfTheDay
from teams.report.sheet import read
from teams.rules.events import MatchSheet


def _linked(players: QuerySet[Player], teams: dict[int, Team]) -> dict[int, Player]:
    """Load players by id, all sharing these rows for their teams."""
    for player in players:
        player.team = teams[player.team_id]
    return {player.pk: player for player in players}


def on_books_of(teams: Sequence[Team]) -> list[Player]:
    return list(_linked(Player.objects.on_books().filter(team__in=teams), {team.pk: team for team in teams}).values())


def teams_of(fixture: Fixture) -> dict[int, Team]:
    """Load a fixture's teams by id, the home team first."""
    teams = Team.objects.in_bulk([competitor.pk for competitor in fixture.competitors])
    return {competitor.pk: teams[competitor.pk] for competitor in fixture.competitors}


def rules_of(filed: MatchSheet) -> RulesOfTheDay:
    return RulesOfTheDay(filed.content, filed.rulings)


def teams_under(fixture: Fixture, filed: MatchSheet) -> dict[int, Team]:
    """Load a fixture's teams, to be seen under the rules of its report."""
    teams = teams_of(fixture)
    for team in teams.values():
        team.rules_of = rules_of(filed)
    return teams


def teams_in(match: Match) -> dict[int, Team]:
    """Load a match's teams as they were before it."""
    return match.named(teams_in, lambda: teams_under(match.fixture, read(match.sheet)))


def players_of(fixture: Fixture, teams: dict[int, Team] | None = None) -> dict[int, Player]:
    """Load all who have ever played for a fixture's teams."""
    teams = teams or teams_of(fixture)
    return _linked(Player.objects.filter(team__in=teams), teams)


def players_among(teams: dict[int, Team], named: Iterable[int | None]) -> dict[int, Player]:
    """Load only the named players: an old team has had several times as many as a match names."""
    return _linked(Player.objects.filter(pk__in={pk for pk in named if pk and pk > 0}), teams)


def players_in(match: Match) -> dict[int, Player]:
    """Load the players of a match's line-ups and events, as they were before it."""

    def load() -> dict[int, Player]:
        facts = read(match.sheet)
        listed = (shirt.player for lineup in facts.lineups for shirt in lineup.books)
        named = (pk for event in facts.events for pk in (event.player, event.culprit))
        return players_among(teams_in(match), [*listed, *named])

    return match.named(players_in, load)


def since_last_match(team: Team) -> list[Entry]:
    """List the entries about a team and its players since its last match, rebuilding, rest or redraft."""
    last = last_match(team)
    about = Q(subject_type="team", subject_id=team.pk) | Q(
        subject_type="player", subject_id__in=team.players.values("pk")
    )
    place = (last.place if last else 0) or 0
    entries = [
        entry for entry in Entry.objects.standing().filter(about, revision=None, pk__gt=place) if entry.position > place
    ]
    closers = (kinds.REBUILT, kinds.TEAM_RESTED, kinds.REDRAFTED)
    floor = max((entry.pk for entry in entries if entry.kind in closers), default=0)
    return [entry for entry in entries if entry.pk > floor]

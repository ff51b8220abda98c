"""A legal, playable first team for any roster."""

from dataclasses import dataclass, replace

from teams.rules.editions import Edition
from teams.rules.rosters import Position, Roster

FEWEST_PLAYERS = 11
MOST_PLAYERS = 16
APOTHECARY_COST = 50_000
CAPTAIN_SKILL = "pro"


@dataclass(frozen=True)
class Starter:
    roster: Roster
    players: tuple[Position, ...]
    rerolls: int
    apothecary: bool = False

    @property
    def cost(self) -> int:
        staff = self.rerolls * self.roster.reroll_cost + self.apothecary * APOTHECARY_COST
        return staff + sum(player.cost for player in self.players)

    @property
    def captain(self) -> int | None:
        """Which player gets Pro for free, on a roster with a Team Captain. Big Guys are the Loners."""
        if "team_captain" not in self.roster.special_rules:
            return None
        return next(index for index, player in enumerate(self.players) if "loner" not in player.skills)


def starter(edition: Edition, roster: Roster) -> Starter:
    """Begin with linemen and two re-rolls, swap in specialists in turn, then spend what is left."""
    lineman = next(position for position in roster.positions.values() if position.lineman)
    specialists = [each for each in roster.positions.values() if not each.lineman and _worth_hiring(each, lineman)]
    specialists.sort(key=lambda each: ("loner" in each.skills and lineman.cost >= 50_000, -each.cost))

    def affordable(team: Starter) -> bool:
        return team.cost <= edition.budget and _within_limits(team)

    team = Starter(roster, (lineman,) * FEWEST_PLAYERS, rerolls=2)
    for _ in range(FEWEST_PLAYERS):
        for specialist in specialists:
            better = replace(team, players=(specialist, *team.players[:-1]))
            if team.players[-1] is lineman and affordable(better):
                team = better
    if affordable(better := replace(team, rerolls=3)):
        team = better
    if roster.apothecary and affordable(better := replace(team, apothecary=True)):
        team = better
    while affordable(better := replace(team, players=(*team.players, lineman))) and not _mostly_insignificant(better):
        team = better
    return replace(team, players=tuple(sorted(team.players, key=lambda each: (each.lineman, -each.cost, each.key))))


def _worth_hiring(position: Position, lineman: Position) -> bool:
    """Secret weapons and cheap fillers suit only a team whose linemen are no better."""
    return lineman.cost < 50_000 or (position.cost >= lineman.cost and "secret_weapon" not in position.skills)


def _within_limits(team: Starter) -> bool:
    big_guys = sum(player.big_guy for player in team.players)
    return (
        len(team.players) <= MOST_PLAYERS
        and all(team.players.count(player) <= player.most for player in team.players)
        and big_guys <= (team.roster.most_big_guys or MOST_PLAYERS)
    )


def _mostly_insignificant(team: Starter) -> bool:
    return 2 * sum("insignificant" in player.skills for player in team.players) > len(team.players)

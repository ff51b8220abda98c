from dataclasses import dataclass, replace

from teams.rules.building import STAFF_PRICES, Brief, Plan, Staff, crowding, mostly_insignificant, problems
from teams.rules.editions import Edition
from teams.rules.rosters import Position, Roster, in_shirt_order

APOTHECARY_COST = STAFF_PRICES["apothecary"]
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
        """Return the index of the player who gets Pro for free, on a roster with a Team Captain."""
        if not self.roster.has_captain:
            return None
        return next((index for index, player in enumerate(self.players) if player.may_captain), None)

    def plan(self, edition: Edition) -> Plan:
        staff = Staff(rerolls=self.rerolls, apothecary=int(self.apothecary), fans=edition.fans)
        return Plan(self.players, staff, captain=None if self.captain is None else self.players[self.captain].key)


def cheapest_players(roster: Roster, count: int) -> list[Position]:
    """Pick the cheapest legal players. There are fewer than `count` if the roster cannot field so many."""
    players: list[Position] = []
    for position in sorted(roster.offered.values(), key=lambda position: position.cost):
        for _ in range(position.most):
            wanted = [*players, position]
            if crowding(roster, wanted, count) or mostly_insignificant(wanted, count):
                break
            players = wanted
    return players


def starter(brief: Brief) -> Starter:
    """Make a ready-made team. Where the usual recipe gives no legal one, it is the cheapest."""
    team = _usual(brief)
    if any(problems(brief, team.plan(brief.edition))):
        return Starter(brief.roster, tuple(in_shirt_order(cheapest_players(brief.roster, brief.fewest))), rerolls=0)
    return team


def _usual(brief: Brief) -> Starter:
    """Begin with linemen and two re-rolls, swap in specialists in turn, then spend what is left."""
    roster = brief.roster
    lineman = roster.linemen[0]
    specialists = [
        position for position in roster.offered.values() if not position.lineman and _worth_hiring(position, lineman)
    ]
    specialists.sort(key=lambda position: ("loner" in position.skills and lineman.cost >= 50_000, -position.cost))

    def affordable(team: Starter) -> bool:
        return team.cost <= brief.budget and not crowding(roster, team.players, brief.most)

    others = (
        position
        for position in sorted(roster.offered.values(), key=lambda position: position.cost)
        if position is not lineman
    )
    cheapest = [*(position for position in others for _ in range(position.most))][: max(brief.fewest - lineman.most, 0)]
    team = Starter(roster, (*cheapest, *(lineman,) * (brief.fewest - len(cheapest))), rerolls=2)
    while team.rerolls and not affordable(team):
        team = replace(team, rerolls=team.rerolls - 1)
    for _ in range(brief.fewest):
        for specialist in specialists:
            better = replace(team, players=(specialist, *team.players[:-1]))
            if team.players[-1] is lineman and affordable(better):
                team = better
    if affordable(better := replace(team, rerolls=3)):
        team = better
    if roster.apothecary and affordable(better := replace(team, apothecary=True)):
        team = better
    while affordable(better := replace(team, players=(*team.players, lineman))):
        if mostly_insignificant(better.players):
            break
        team = better
    return replace(team, players=tuple(in_shirt_order(team.players)))


def _worth_hiring(position: Position, lineman: Position) -> bool:
    """Secret weapons and cheap fillers suit only a team whose linemen are no better."""
    return lineman.cost < 50_000 or (position.cost >= lineman.cost and "secret_weapon" not in position.skills)

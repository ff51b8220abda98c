"""These rules say what a team may have, and what it costs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from teams.rules.catalogue import Catalogue
from teams.rules.editions import Edition
from teams.rules.rosters import Position, Roster

FEWEST_PLAYERS = 11
MOST_PLAYERS = 16
STAFF_PRICES = {"assistants": 10_000, "cheerleaders": 10_000, "apothecary": 50_000}
ITEMS = ("rerolls", *STAFF_PRICES)  # What can be bought at any time.


@dataclass(frozen=True)
class Staff:
    rerolls: int = 0
    assistants: int = 0
    cheerleaders: int = 0
    apothecary: int = 0
    fans: int = 0


def price(roster: Roster, item: str, *, has_played: bool = False) -> int:
    """A re-roll costs double once the team has played."""
    return roster.reroll_cost * (2 if has_played else 1) if item == "rerolls" else STAFF_PRICES[item]


def most(edition: Edition, roster: Roster, item: str) -> int:
    return 0 if item == "apothecary" and not roster.apothecary else edition.most[item]


def staff_cost(roster: Roster, staff: Staff) -> int:
    """Add up the re-rolls and the staff. The fans are left out."""
    return sum(getattr(staff, item) * price(roster, item) for item in ITEMS)


@dataclass(frozen=True)
class Kept:
    position: Position
    price: int
    is_captain: bool = False


@dataclass(frozen=True)
class Plan:
    hires: tuple[Position, ...]
    staff: Staff
    kept: tuple[Kept, ...] = ()
    captain: str | None = None  # The position of the hire who becomes Team Captain.

    @property
    def players(self) -> list[Position]:
        return [*(player.position for player in self.kept), *self.hires]


@dataclass(frozen=True)
class Brief:
    """Sets the limits that a plan must fit. In a redraft the fans carry over, and are neither bought nor limited."""

    catalogue: Catalogue
    roster: Roster
    budget: int
    fewest: int = FEWEST_PLAYERS
    most: int = MOST_PLAYERS
    buys_fans: bool = True
    # What a team has bought already stays at the price that it paid. Those that it keeps first come first.
    paid: Mapping[str, Sequence[int]] = field(default_factory=dict)  # By position.
    paid_for_rerolls: Sequence[int] = ()

    @property
    def edition(self) -> Edition:
        return self.catalogue.edition

    @property
    def positions(self) -> dict[str, Position]:
        return {key: one for key, one in self.roster.positions.items() if not one.retired or self.held(key)}

    def held(self, position: str) -> int:
        """Count its players of this position. It may keep them even if the position is retired."""
        return len(self.paid.get(position, ()))


class RosterFault(StrEnum):
    OVER_BUDGET = "over-budget"
    TOO_FEW = "too-few"
    TOO_MANY = "too-many"
    POSITION = "position"
    BIG_GUYS = "big-guys"
    INSIGNIFICANT = "insignificant"
    STAFF = "staff"
    FANS = "fans"
    CAPTAIN = "captain"


@dataclass(frozen=True)
class Problem:
    """`figure` is the limit, or by how much the budget is passed. `what` is a position or an item."""

    fault: RosterFault
    figure: int = 0
    what: str = ""


def cost(brief: Brief, plan: Plan) -> int:
    fans = (plan.staff.fans - brief.edition.fans) * brief.edition.following.price if brief.buys_fans else 0
    players = sum(position.cost for position in plan.hires) + sum(player.price for player in plan.kept)
    return players + staff_cost(brief.roster, plan.staff) + fans - _risen(brief, plan)


def _risen(brief: Brief, plan: Plan) -> int:
    """Add up how much dearer the players and re-rolls that it keeps are today."""
    hires = Counter(position.key for position in plan.hires)
    positions = brief.roster.positions
    players = sum(positions[key].cost - paid for key, prices in brief.paid.items() for paid in prices[: hires[key]])
    return players + sum(brief.roster.reroll_cost - paid for paid in brief.paid_for_rerolls[: plan.staff.rerolls])


def crowding(roster: Roster, players: Sequence[Position], most_players: int) -> list[Problem]:
    """Check the limits on players that hold at all times."""
    found = [Problem(RosterFault.TOO_MANY, most_players)] if len(players) > most_players else []
    for key, count in Counter(player.key for player in players).items():
        if count > roster.positions[key].most:
            found.append(Problem(RosterFault.POSITION, roster.positions[key].most, key))
    if roster.most_big_guys and sum(player.big_guy for player in players) > roster.most_big_guys:
        found.append(Problem(RosterFault.BIG_GUYS, roster.most_big_guys))
    return found


def mostly_insignificant(players: Sequence[Position], size: int = 0) -> bool:
    """`size` is how many the team will have, if more are to come."""
    return 2 * sum("insignificant" in player.skills for player in players) > (size or len(players))


def problems(brief: Brief, plan: Plan) -> Iterator[Problem]:
    edition, roster = brief.edition, brief.roster
    if (excess := cost(brief, plan) - brief.budget) > 0:
        yield Problem(RosterFault.OVER_BUDGET, excess)
    if len(plan.players) < brief.fewest:
        yield Problem(RosterFault.TOO_FEW, brief.fewest)
    yield from crowding(roster, plan.players, brief.most)
    for key, count in Counter(position.key for position in plan.hires if position.retired).items():
        if count > brief.held(key):
            yield Problem(RosterFault.POSITION, brief.held(key), key)
    if mostly_insignificant(plan.players):
        yield Problem(RosterFault.INSIGNIFICANT)
    for item in ITEMS:
        if not 0 <= getattr(plan.staff, item) <= most(edition, roster, item):
            yield Problem(RosterFault.STAFF, most(edition, roster, item), item)
    if brief.buys_fans and not edition.fans <= plan.staff.fans <= edition.following.most_at_start:
        yield Problem(RosterFault.FANS, edition.following.most_at_start)
    if plan.captain is not None:
        vacant = roster.has_captain and not any(player.is_captain for player in plan.kept)
        if not (vacant and any(position.key == plan.captain and position.may_captain for position in plan.hires)):
            yield Problem(RosterFault.CAPTAIN)

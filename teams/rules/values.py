from collections.abc import Iterable
from dataclasses import dataclass

from teams.rules.building import Staff, staff_cost
from teams.rules.editions import Edition
from teams.rules.rosters import Position, Roster


@dataclass(frozen=True)
class Asset:
    position: Position
    added: int = 0  # By his advancements.
    available: bool = True
    journeyman: bool = False


def current_value(edition: Edition, roster: Roster, staff: Staff, players: Iterable[Asset]) -> int:
    """Value the staff and the players who can play. The treasury never counts."""
    low_cost = "low_cost_linemen" in roster.special_rules

    def worth(player: Asset) -> int:
        is_free = low_cost and player.position.lineman and (edition.low_cost_journeymen or not player.journeyman)
        return player.added + (0 if is_free else player.position.cost)

    return _sidelines(edition, roster, staff) + sum(worth(player) for player in players if player.available)


def team_value(edition: Edition, roster: Roster, staff: Staff, players: Iterable[Asset]) -> int:
    if not edition.values_absent:
        return current_value(edition, roster, staff, players)
    return _sidelines(edition, roster, staff) + sum(player.position.cost + player.added for player in players)


def _sidelines(edition: Edition, roster: Roster, staff: Staff) -> int:
    return staff_cost(roster, staff) + staff.fans * edition.following.value

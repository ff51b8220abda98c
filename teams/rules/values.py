from collections.abc import Collection, Iterable
from dataclasses import dataclass

from teams.rules.building import Staff, staff_cost
from teams.rules.editions import Edition
from teams.rules.rosters import LOW_COST_RULE, Position, Roster


@dataclass(frozen=True)
class Asset:
    position: Position
    added: int = 0  # By his advancements.
    available: bool = True
    journeyman: bool = False

    @property
    def value(self) -> int:
        return self.position.cost + self.added


@dataclass(frozen=True)
class Valuation:
    """Holds a team's three values, and what parts them."""

    full: int
    current: int
    fielded: int  # With its journeymen.
    has_current: bool  # If not, the edition has one figure for the first two.
    waived: int  # By Low Cost Linemen.
    out: int
    out_value: int
    journeymen: int
    journeymen_waived: int  # By Low Cost Linemen.


def _waived(edition: Edition, roster: Roster, player: Asset) -> int:
    is_low_cost = LOW_COST_RULE in roster.special_rules and player.position.lineman
    return player.position.cost if is_low_cost and (edition.low_cost_journeymen or not player.journeyman) else 0


def current_value(edition: Edition, roster: Roster, staff: Staff, players: Iterable[Asset]) -> int:
    """Value the staff and the players who can play. The treasury never counts."""
    worth = (player.value - _waived(edition, roster, player) for player in players if player.available)
    return _sidelines(edition, roster, staff) + sum(worth)


def team_value(edition: Edition, roster: Roster, staff: Staff, players: Iterable[Asset]) -> int:
    if not edition.values_absent:
        return current_value(edition, roster, staff, players)
    return _sidelines(edition, roster, staff) + sum(player.value for player in players)


def valuation(edition: Edition, roster: Roster, staff: Staff, players: Collection[Asset]) -> Valuation:
    """`players` are those on its books, and its journeymen."""
    own = [player for player in players if not player.journeyman]
    out = [player for player in own if not player.available]
    return Valuation(
        full=team_value(edition, roster, staff, own),
        current=current_value(edition, roster, staff, own),
        fielded=current_value(edition, roster, staff, players),
        has_current=edition.values_absent,
        waived=sum(_waived(edition, roster, player) for player in own if player.available),
        out=len(out),
        out_value=sum(player.value for player in out),
        journeymen=len(players) - len(own),
        journeymen_waived=sum(_waived(edition, roster, player) for player in players if player.journeyman),
    )


def _sidelines(edition: Edition, roster: Roster, staff: Staff) -> int:
    return staff_cost(roster, staff) + staff.fans * edition.following.value

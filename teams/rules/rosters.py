"""A roster, its positions, and the skills that they name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from leagues.rules.names import Name
from teams.rules.editions import Stat

CAPTAIN_RULE = "team_captain"
LOW_COST_RULE = "low_cost_linemen"


@dataclass(frozen=True)
class Skill:
    key: str
    name: Name
    category: str
    effect: Name
    elite: bool = False
    needs: tuple[str, ...] = ()  # To learn it, he must have one of these.
    excludes: tuple[str, ...] = ()
    retired: bool = False


@dataclass(frozen=True)
class Position:
    key: str
    name: Name
    most: int
    cost: int
    stats: Mapping[Stat, int]  # A PA of 0: he cannot pass.
    skills: tuple[str, ...]
    skill_values: Mapping[str, Name]
    lineman: bool
    big_guy: bool  # Set only on the rosters that cap them.
    primary: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    retired: bool = False

    @property
    def is_big_guy(self) -> bool:
        """With no keywords to say so, a Loner is taken for one."""
        return self.big_guy or ("big_guy" in self.keywords if self.keywords else "loner" in self.skills)

    @property
    def may_captain(self) -> bool:
        return not self.is_big_guy


@dataclass(frozen=True)
class Roster:
    key: str
    name: Name
    reroll_cost: int
    apothecary: bool
    most_big_guys: int | None
    special_rules: frozenset[str]
    positions: Mapping[str, Position]  # The retired ones too.
    leagues: frozenset[str] = frozenset()
    choices: tuple[tuple[str, ...], ...] = ()  # A team picks one of these groups of leagues and special rules.
    retired: bool = False

    @property
    def offered(self) -> dict[str, Position]:
        return {key: position for key, position in self.positions.items() if not position.retired}

    @property
    def linemen(self) -> list[Position]:
        """List the positions that journeymen come from."""
        return [position for position in self.offered.values() if position.lineman]

    def recruits(self, keys: Iterable[str]) -> list[Position]:
        """List those of these positions that it offers, or else its linemen."""
        return [self.offered[key] for key in keys if key in self.offered] or self.linemen

    @property
    def has_captain(self) -> bool:
        return CAPTAIN_RULE in self.special_rules

    @property
    def choosable(self) -> list[str]:
        """List the leagues and special rules of all its groups."""
        return [key for group in self.choices for key in group]

    def group_of(self, choice: str) -> tuple[str, ...]:
        """Find the group that has this key. It is empty if the team has not chosen."""
        return next((group for group in self.choices if choice in group), ())

    def keys(self, choice: str = "") -> frozenset[str]:
        """List what decides a team's stars and inducements."""
        return frozenset([self.key, *self.leagues, *self.special_rules, *self.group_of(choice)])


def in_shirt_order(positions: Iterable[Position]) -> list[Position]:
    """Sort positions as they get their numbers: the specialists first, and the dearest before the cheapest."""
    return sorted(positions, key=lambda position: (position.lineman, -position.cost, position.key))

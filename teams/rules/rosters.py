"""Load each edition's rosters and skills from `data/<edition>.toml`."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from leagues.rules.names import Name
from teams.rules.editions import DATA, EDITIONS, Stat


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

    @property
    def may_captain(self) -> bool:
        """No Big Guy may be captain. On the rosters that have a Team Captain, they are the Loners."""
        return "loner" not in self.skills


@dataclass(frozen=True)
class Roster:
    key: str
    name: Name
    reroll_cost: int
    apothecary: bool
    most_big_guys: int | None
    special_rules: frozenset[str]
    positions: Mapping[str, Position]

    @property
    def linemen(self) -> list[Position]:
        """List the positions that journeymen come from."""
        return [position for position in self.positions.values() if position.lineman]

    @property
    def has_captain(self) -> bool:
        return "team_captain" in self.special_rules


@cache
def _data(edition: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{edition}.toml").read_text("utf-8"))


@cache
def skill_names(edition: str) -> Mapping[str, Name]:
    return {key: Name.read(row) for key, row in _data(edition)["skills"].items()}


@cache
def skills_in(edition: str, category: str) -> tuple[str, ...]:
    """List a category's skills in the order of the dice table."""
    return tuple(key for key, row in _data(edition)["skills"].items() if row["category"] == category)


def category_of(edition: str, skill: str) -> str:
    return str(_data(edition)["skills"][skill]["category"])


def is_elite(edition: str, skill: str) -> bool:
    return bool(_data(edition)["skills"][skill].get("elite"))


@cache
def rosters(edition: str) -> Mapping[str, Roster]:
    return {
        key: Roster(
            key=key,
            name=Name.read(row),
            reroll_cost=row["reroll_cost"],
            apothecary=row["apothecary"],
            most_big_guys=row.get("max_big_guys"),
            special_rules=frozenset(row.get("special_rules", ())),
            positions={name: _position(edition, name, table) for name, table in row["positions"].items()},
        )
        for key, row in _data(edition)["rosters"].items()
    }


def _position(edition: str, key: str, row: dict[str, Any]) -> Position:
    return Position(
        key=key,
        name=Name.read(row),
        most=row["max"],
        cost=row["cost"],
        stats=dict(zip(EDITIONS[edition].stats, row["stats"], strict=True)),
        skills=tuple(row["skills"]),
        skill_values={
            skill: Name(value, value) if isinstance(value, str) else Name.read(value)
            for skill, value in row.get("skill_values", {}).items()
        },
        lineman=row.get("journeyman", False),
        big_guy=row.get("big_guy", False),
        primary=tuple(row["primary"]),
        secondary=tuple(row["secondary"]),
    )


def in_shirt_order(positions: Iterable[Position]) -> list[Position]:
    """Sort positions as they get their numbers: the specialists first, and the dearest before the cheapest."""
    return sorted(positions, key=lambda position: (position.lineman, -position.cost, position.key))

"""A catalogue holds the races that a referee can be and the skills that he can learn, from `data/`."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from leagues.rules.names import Name
from teams.rules import catalogue as blood_bowl
from teams.rules.editions import Stat


class SkillGroup(StrEnum):
    REFEREEING = "refereeing"
    RACIAL = "racial"
    GENERAL = "general"
    STRENGTH = "strength"
    AGILITY = "agility"
    PHYSICAL = "physical"
    WEAPON = "weapon"


@dataclass(frozen=True)
class Skill:
    key: str
    name: Name
    group: SkillGroup
    effect: Name
    needs: str | None
    excludes: str | None
    penalty: int = 0
    is_reminder: bool = False


@dataclass(frozen=True)
class Race:
    key: str
    name: Name
    groups: tuple[SkillGroup, ...]
    racial: tuple[str, ...]
    replacement: tuple[str, ...]
    lineman: Mapping[str, str]
    teams: frozenset[str]  # The rosters of his own race, in any edition.


@dataclass(frozen=True, eq=False)
class Catalogue:
    races: Mapping[str, Race]  # In the order of the replacement's D13.
    skills: Mapping[str, Skill]
    players: blood_bowl.Catalogue

    def stats(self, race: Race) -> Mapping[Stat, int]:
        """Return the characteristics that a referee of this race starts with."""
        roster, position = race.lineman[self.players.edition.key].split("/")
        return self.players.rosters[roster].positions[position].stats

    def skills_of(self, keys: Iterable[str]) -> list[Skill]:
        return [self.skills[key] for key in keys]


@cache
def packaged(edition_key: str = "bb2025") -> Catalogue:
    """Give the catalogue as printed. The edition decides only the linemen's characteristics."""
    return Catalogue(
        races={key: _race(key, row) for key, row in _read("races.toml").items()},
        skills={
            key: _skill(key, SkillGroup(group), row)
            for group, rows in _read("skills.toml").items()
            for key, row in rows.items()
        },
        players=blood_bowl.packaged(edition_key),
    )


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / name).read_text("utf-8"))


def _skill(key: str, group: SkillGroup, row: Mapping[str, Any]) -> Skill:
    return Skill(
        key=key,
        name=Name.read(row),
        group=group,
        effect=Name.read(row["effect"]),
        needs=row.get("needs"),
        excludes=row.get("excludes"),
        penalty=row.get("penalty", 0),
        is_reminder=row.get("reminder", False),
    )


def _race(key: str, row: Mapping[str, Any]) -> Race:
    return Race(
        key=key,
        name=Name.read(row),
        groups=tuple(map(SkillGroup, row["groups"])),
        racial=tuple(row["racial"]),
        replacement=tuple(row.get("replacement", row["racial"])),
        lineman=row["lineman"],
        teams=frozenset([*(lineman.split("/")[0] for lineman in row["lineman"].values()), *row.get("kin", ())]),
    )

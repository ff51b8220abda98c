"""Reads from `data/` the races that a referee can be, and the skills that he can learn."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from leagues.rules.names import Name
from teams.rules.catalogue import packaged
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
    effect: Name | None
    needs: str | None
    excludes: str | None
    penalty: int = 0
    is_reminder: bool = False

    @property
    def prerequisite(self) -> "Skill | None":
        return SKILLS[self.needs] if self.needs else None


@dataclass(frozen=True)
class Race:
    key: str
    name: Name
    groups: tuple[SkillGroup, ...]
    racial: tuple[str, ...]
    replacement: tuple[str, ...]
    lineman: Mapping[str, str]
    teams: frozenset[str]  # The rosters of his own race, in any edition.

    def stats(self, edition: str) -> Mapping[Stat, int]:
        roster, position = self.lineman[edition].split("/")
        return packaged(edition).rosters[roster].positions[position].stats


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / name).read_text("utf-8"))


SKILLS = {
    key: Skill(
        key=key,
        name=Name.read(row),
        group=SkillGroup(group),
        effect=Name.read(row["effect"]) if "effect" in row else None,
        needs=row.get("needs"),
        excludes=row.get("excludes"),
        penalty=row.get("penalty", 0),
        is_reminder=row.get("reminder", False),
    )
    for group, rows in _read("skills.toml").items()
    for key, row in rows.items()
}

RACES = {
    key: Race(
        key=key,
        name=Name.read(row),
        groups=tuple(map(SkillGroup, row["groups"])),
        racial=tuple(row["racial"]),
        replacement=tuple(row.get("replacement", row["racial"])),
        lineman=row["lineman"],
        teams=frozenset([*(lineman.split("/")[0] for lineman in row["lineman"].values()), *row.get("kin", ())]),
    )
    for key, row in _read("races.toml").items()
}

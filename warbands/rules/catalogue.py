"""Warbands, warriors, equipment, skills and spells, from `data/`."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from leagues.rules.names import Name

STATS = {
    key: Name(key, french)
    for key, french in zip("M WS BS S T W I A Ld".split(), "M CC CT F E PV I A Cd".split(), strict=True)  # noqa: SIM905
}


def read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def _named(key: str, row: Mapping[str, Any]) -> dict[str, Any]:
    return {"key": key, "name": Name.read(row), **{name: row[name] for name in row.keys() - {"en", "fr"}}}


class ItemSort(StrEnum):
    WEAPON = "weapon"  # For close combat.
    MISSILE = "missile"
    ARMOUR = "armour"
    MISC = "misc"


@dataclass(frozen=True)
class Item:
    key: str
    name: Name
    kind: str
    price: int = 0
    dice: str = ""
    rarity: int = 0
    rarity_for: Mapping[str, int] = field(default_factory=dict)
    two_handed: bool = False  # Or paired.
    brace: bool = False
    is_suit: bool = False
    only: Sequence[str] = ()
    not_for: Sequence[str] = ()
    only_warriors: Sequence[str] = ()
    also_warriors: Sequence[str] = ()
    humans_only: bool = False
    like: str = ""
    material: str = ""
    room: int = 0
    search_bonus: int = 0
    grants: str = ""  # A skill.
    is_on_sale: bool = True

    @property
    def resale(self) -> int:
        return self.price // 2


@dataclass(frozen=True)
class EquipmentList:
    items: Sequence[str]
    prices: Mapping[str, int] = field(default_factory=dict)
    heroes_only: Sequence[str] = ()
    founding: Mapping[str, int] = field(default_factory=dict)
    founding_materials: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Mutation:
    key: str
    name: Name
    family: str
    price: int
    changes: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Skill:
    key: str
    name: Name
    family: str
    leader_only: bool = False
    caster_only: bool = False
    not_for: Sequence[str] = ()
    only_warriors: Sequence[str] = ()
    not_for_warriors: Sequence[str] = ()
    search_bonus: int = 0


@dataclass(frozen=True)
class Spell:
    key: str
    name: Name
    family: str
    difficulty: int


@dataclass(frozen=True)
class Profile:
    """A type of warrior, or a hired sword."""

    key: str
    name: Name
    price: int
    stats: Sequence[int]
    is_hero: bool = False
    leads: bool = False
    most: int | None = None
    xp: int = 0
    race: str = ""
    lists: Sequence[str] = ()
    equipment: str = ""
    magic: str = ""
    spells: int = 1  # That a caster starts with.
    skills: Sequence[str] = ()
    traits: Sequence[str] = ()
    mutations: str = ""
    must_mutate: bool = False
    is_large: bool = False
    movement: str = ""  # Dice, in place of M.
    parts: Sequence[Mapping[str, Any]] = ()
    lost_on: int = 2
    is_daemon: bool = False
    shields_daemons: bool = False
    never_leads: bool = False
    no_missiles: bool = False
    no_armour: bool = False
    swarms: bool = False  # Its groups have no limit.
    dies_of_talent: bool = False
    per_orc: int = 0
    per_goblin: int = 0
    room: int = 0
    upkeep: int = 0
    dearer: Mapping[str, int] = field(default_factory=dict)
    rating: int = 0
    gear: Sequence[str] = ()
    hired_by: Sequence[str] = ()

    @property
    def is_hired(self) -> bool:
        return bool(self.hired_by)


@dataclass(frozen=True)
class Faction:
    """A type of warband."""

    key: str
    name: Name
    gold: int
    most: int
    warriors: Mapping[str, Profile]
    search_bonus: int = 0
    extra_shards: int = 0
    heir: str = ""  # The one type that can take over. The warband collapses without him, and may hire a new leader.
    captives: str = ""  # What else it can do with one.

    @property
    def leader(self) -> Profile:
        return next(profile for profile in self.warriors.values() if profile.leads)

    @property
    def hired_swords(self) -> list[Profile]:
        return [profile for profile in HIRED_SWORDS.values() if self.key in profile.hired_by]

    def profile(self, key: str) -> Profile:
        return self.warriors.get(key) or HIRED_SWORDS[key]


def _made_of(item: Item, material: str, times: int, rarity: int) -> Item:
    name = Name(f"{item.name.en} ({material})", f"{item.name.fr} ({material})")
    made: dict[str, Any] = {"price": item.price * times, "rarity": rarity, "like": item.key, "material": material}
    return replace(item, key=f"{item.key}.{material}", name=name, **made)


def _faction(key: str, row: Mapping[str, Any]) -> Faction:
    warriors = {name: Profile(**_named(name, profile)) for name, profile in row["warriors"].items()}
    return Faction(**_named(key, {**row, "warriors": warriors}))


_equipment, _skills, _warbands = read("equipment"), read("skills"), read("warbands")

ITEMS = {
    key: Item(kind=kind, **_named(key, row)) for kind, rows in _equipment["items"].items() for key, row in rows.items()
}
ITEMS |= {
    made.key: made
    for material, terms in _equipment["materials"].items()
    for made in (_made_of(item, material, **terms) for item in ITEMS.values() if item.kind == ItemSort.WEAPON)
}
ITEMS |= {key: Item(is_on_sale=False, **_named(key, row)) for key, row in _equipment["found"].items()}
EQUIPMENT_LISTS = {key: EquipmentList(**row) for key, row in _equipment["lists"].items()}
MUTATIONS = {
    key: Mutation(family=family, **_named(key, row))
    for family, rows in _equipment["mutations"].items()
    for key, row in rows.items()
}
SKILL_LISTS = {key: Name.read(row) for key, row in _skills["skills"].items()}
SKILLS = {
    key: Skill(family=family, **_named(key, row))
    for family, rows in _skills["skills"].items()
    for key, row in rows["skills"].items()
}
SPELL_LISTS = {key: Name.read(row) for key, row in _skills["spells"].items()}
SPELLS = {
    key: Spell(family=family, **_named(key, row))
    for family, rows in _skills["spells"].items()
    for key, row in rows["spells"].items()
}
MAXIMA = {race: dict(zip(STATS, stats, strict=True)) for race, stats in _warbands["maxima"].items()}
HIRED_SWORDS = {key: Profile(**_named(key, row)) for key, row in _warbands["hired"].items()}
FACTIONS = {key: _faction(key, row) for key, row in _warbands["warbands"].items()}

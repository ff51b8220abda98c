"""Warbands, warriors, equipment, skills, spells and locations, as one league has them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

from leagues.rules.content import Row, Tables, laid_over
from leagues.rules.names import Name
from warbands.rules.tables import Table, packaged_tables

STATS = {
    key: Name(key, french)
    for key, french in zip("M WS BS S T W I A Ld".split(), "M CC CT F E PV I A Cd".split(), strict=True)  # noqa: SIM905
}


@dataclass(frozen=True)
class Content:
    """What is `retired` stays with those who have it, and is offered to nobody."""

    key: str
    name: Name
    retired: bool = field(default=False, kw_only=True)


class ItemSort(StrEnum):
    WEAPON = "weapon"  # For close combat.
    MISSILE = "missile"
    ARMOUR = "armour"
    MISC = "misc"


@dataclass(frozen=True)
class Item(Content):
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
    retired: bool = False


@dataclass(frozen=True)
class Mutation(Content):
    family: str
    price: int
    changes: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Skill(Content):
    family: str
    leader_only: bool = False
    caster_only: bool = False
    not_for: Sequence[str] = ()
    only_warriors: Sequence[str] = ()
    not_for_warriors: Sequence[str] = ()
    search_bonus: int = 0


@dataclass(frozen=True)
class Spell(Content):
    family: str
    difficulty: int


@dataclass(frozen=True)
class Profile(Content):
    """A type of warrior, or a hired sword."""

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
class Faction(Content):
    """A type of warband."""

    gold: int
    most: int
    warriors: Mapping[str, Profile]
    hired: Mapping[str, Profile] = field(repr=False)  # Every hired sword, whoever he works for.
    search_bonus: int = 0
    extra_shards: int = 0
    heir: str = ""  # The one type that can take over. The warband collapses without him, and may hire a new leader.
    captives: str = ""  # What else it can do with one.

    @property
    def leader(self) -> Profile:
        return next(profile for profile in self.warriors.values() if profile.leads)

    @property
    def hired_swords(self) -> list[Profile]:
        return [profile for profile in offered(self.hired) if self.key in profile.hired_by]

    def profile(self, key: str) -> Profile:
        return self.warriors.get(key) or self.hired[key]


@dataclass(frozen=True)
class Location(Content):
    finds: Sequence[Row]  # `data/locations.toml` says what each kind of find means.


@dataclass(frozen=True, eq=False, repr=False)
class Catalogue:
    """All that one league plays with. What is `retired` is here too, for those who have it."""

    factions: Mapping[str, Faction]
    hired_swords: Mapping[str, Profile]
    maxima: Mapping[str, Mapping[str, int]]  # By race.
    items: Mapping[str, Item]
    equipment_lists: Mapping[str, EquipmentList]
    mutations: Mapping[str, Mutation]
    skill_lists: Mapping[str, Content]
    skills: Mapping[str, Skill]
    spell_lists: Mapping[str, Content]
    spells: Mapping[str, Spell]
    locations: Mapping[str, Location]

    @property
    def artefacts(self) -> list[str]:
        return [key for key in self.items if key.startswith("artefact_")]

    def spells_of(self, family: str) -> list[Spell]:
        """List a family's spells in the order of the die, where a retired one keeps its face."""
        return [spell for spell in self.spells.values() if spell.family == family]


C = TypeVar("C", bound=Content)
Listed = TypeVar("Listed", Skill, Spell)


def offered(table: Mapping[str, C]) -> list[C]:
    return [content for content in table.values() if not content.retired]


def _each(sort: type[C], table: Table, **common: Any) -> dict[str, C]:
    def fields(row: Row) -> dict[str, Any]:
        return common | {name: row[name] for name in row.keys() - {"en", "fr"}}

    return {key: sort(key, Name.read(row), **fields(row)) for key, row in table.items()}


def _made_of(item: Item, material: str, times: int, rarity: int, retired: bool = False) -> Item:
    name = Name(f"{item.name.en} ({material})", f"{item.name.fr} ({material})")
    made: dict[str, Any] = {"price": item.price * times, "rarity": rarity, "like": item.key, "material": material}
    return replace(item, key=f"{item.key}.{material}", name=name, retired=retired or item.retired, **made)


def _items(tables: Tables) -> dict[str, Item]:
    sold = _each(Item, tables["items"])
    weapons = [item for item in sold.values() if item.kind == ItemSort.WEAPON]
    made = (_made_of(item, material, **terms) for material, terms in tables["materials"].items() for item in weapons)
    return sold | {item.key: item for item in made} | _each(Item, tables["found"], is_on_sale=False)


def _factions(tables: Tables, hired: Mapping[str, Profile]) -> dict[str, Faction]:
    rows = {key: {**row, "warriors": _each(Profile, row["warriors"])} for key, row in tables["warbands"].items()}
    return _each(Faction, rows, hired=hired)


def _in_lists(table: Mapping[str, Listed], lists: Mapping[str, Content]) -> dict[str, Listed]:
    """Retiring a list retires all that is on it."""
    return {key: replace(row, retired=True) if lists[row.family].retired else row for key, row in table.items()}


def build(overlay: Tables, later: Tables | None = None) -> Catalogue:
    tables = laid_over(packaged_tables(), overlay, later)
    hired = _each(Profile, tables["hired_swords"])
    skill_lists = _each(Content, tables["skill_lists"])
    spell_lists = _each(Content, tables["spell_lists"])
    return Catalogue(
        factions=_factions(tables, hired),
        hired_swords=hired,
        maxima={race: dict(zip(STATS, row["maxima"], strict=True)) for race, row in tables["races"].items()},
        items=_items(tables),
        equipment_lists={key: EquipmentList(**row) for key, row in tables["equipment_lists"].items()},
        mutations=_each(Mutation, tables["mutations"]),
        skill_lists=skill_lists,
        skills=_in_lists(_each(Skill, tables["skills"]), skill_lists),
        spell_lists=spell_lists,
        spells=_in_lists(_each(Spell, tables["spells"]), spell_lists),
        locations=_each(Location, tables["locations"]),
    )


@cache
def packaged() -> Catalogue:
    """Give the catalogue of no league, as at the rules desk."""
    return build({})

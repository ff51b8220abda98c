"""What the entries store. A field named like one of `rules.records` changes it, and the others explain the entry."""

from typing import Any, Self

from ledger.kinds import HasData, Payload

Counts = dict[str, int]


class Change(Payload):
    """A field that is None, or has no counts, changes nothing and is not stored."""

    tallies: Counts = {}

    @classmethod
    def of(cls, entry: HasData) -> Self:
        """Read these fields from an entry of any kind."""
        return cls.model_validate(entry.data)

    def as_data(self) -> dict[str, Any]:
        return {name: value for name, value in super().as_data().items() if value not in ({}, None)}


class WarbandChange(Change):
    shards: int | None = None
    stash: Counts = {}
    boons: Counts = {}
    leader: int | None = None
    ended: str | None = None
    succeeds: int | None = None  # The leader whose loss led to this.
    battle: int | None = None  # The fixture whose post-battle sequence this is part of.


class Founding(WarbandChange):
    faction: str


class OpeningBalance(WarbandChange):
    warriors: int | None = None  # How many the file listed.
    said: Counts = {}  # The gold and the shards that it gave.


class Trade(WarbandChange):
    count: int = 1  # Of models.
    items: Counts = {}
    veteran: int | None = None  # The experience that a recruit took from the veterans' pool.


class BattleFought(WarbandChange):
    rating: int


class Spoils(WarbandChange):
    how: str


class Grounds(Payload):
    """An exploration takes these facts from its battle's report."""

    won: bool
    up: list[int]  # The heroes who were not put out of action.


class Exploration(WarbandChange):
    kept: list[int]  # The faces of its dice.
    grounds: Grounds | None = None
    location: str | None = None


class WyrdstoneSale(WarbandChange):
    warriors: int = 0


class Veterans(WarbandChange):
    pool: int


class ItemSearch(WarbandChange):
    sought: str
    was_found: bool = True
    haggled: bool | None = None


class WarriorChange(Change):
    models: int | None = None
    is_hero: bool | None = None
    start_xp: int | None = None
    advances: int | None = None
    gear: Counts = {}
    changes: Counts = {}
    skills: Counts = {}
    lists: Counts = {}
    spells: Counts = {}
    mutations: Counts = {}
    traits: Counts = {}
    magic: str | None = None
    heir_to: str | None = None
    has_shown_talent: bool | None = None
    promoted_after: int | None = None
    out_for: int | None = None  # Battles to miss, which overlap any others.
    more_absence: int | None = None  # Battles to miss, on top of any others.
    pits: int | None = None
    owes: int | None = None
    captor: int | None = None
    fate: str | None = None
    died: bool | None = None
    # What stood when it was done, for the search for conflicts to check: his captor, a group's size, and its gear.
    held_by: int | None = None
    among: int | None = None
    carried: Counts = {}


class Explained(WarriorChange):
    why: str


class OldWound(WarriorChange):
    sat_out: bool


class OutOfAction(WarriorChange):
    recovered: bool | None = None


class SeriousInjury(WarriorChange):
    injury: str


class PitCharge(WarriorChange):
    charges: bool


class PitFight(WarriorChange):
    won: bool


class Parting(WarriorChange):
    how: str = ""


class Venture(WarriorChange):
    location: str

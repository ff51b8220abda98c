"""What a warrior's entries add up to, and a warband's. Entries name these fields, so they are stored formats."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar


class Fate(StrEnum):
    """How a warrior, or the last of a group, left the roster."""

    DEAD = "dead"
    RETIRED = "retired"
    SOLD = "sold"
    RAISED = "raised"
    SACRIFICED = "sacrificed"
    DISMISSED = "dismissed"
    UNPAID = "unpaid"
    PROMOTED = "promoted"
    REFUNDED = "refunded"


DEATHS = (Fate.DEAD, Fate.RAISED, Fate.SACRIFICED)


class _Sum:
    """Of an entry's data, `ADDED` fields are added, counts by key are added key by key, and others are replaced."""

    ADDED: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        """Counts are kept in the order of their keys, as PostgreSQL does not keep the one that they came in."""
        for name, held in vars(self).items():
            if isinstance(held, dict):
                setattr(self, name, dict(sorted(held.items())))

    def _absorb(self, data: Mapping[str, Any]) -> None:
        for name in data.keys() & vars(self).keys():
            held, given = getattr(self, name), data[name]
            if isinstance(held, dict):
                sums = {key: held.get(key, 0) + given.get(key, 0) for key in sorted(held | given)}
                given = {key: count for key, count in sums.items() if count}
            elif name in self.ADDED:
                given += held
            setattr(self, name, given)


@dataclass
class WarriorRecord(_Sum):
    """A warrior's entries add up to this. A group's gear is that of each of its models."""

    ADDED = ("models", "pits", "owes", "advances")

    models: int = 0
    is_hero: bool = False
    xp: int = 0
    start_xp: int = 0  # Thresholds up to here earn nothing.
    advances: int = 0  # Taken.
    gear: dict[str, int] = field(default_factory=dict)
    changes: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    lists: dict[str, int] = field(default_factory=dict)  # Of skills, besides his type's.
    spells: dict[str, int] = field(default_factory=dict)  # Each further time lowers its difficulty.
    mutations: dict[str, int] = field(default_factory=dict)
    traits: dict[str, int] = field(default_factory=dict)
    tallies: dict[str, int] = field(default_factory=dict)
    magic: str = ""
    heir_to: str = ""  # The spell list that he may take from, in place of his next advance.
    has_shown_talent: bool = False  # In the advance that the group is rolling.
    promoted_after: int = 0  # A fixture.
    misses: int = 0
    pits: int = 0  # Fights still to come.
    owes: int = 0  # Battles' upkeep.
    captor: int = 0
    fate: str = ""

    @property
    def has_served(self) -> bool:
        """He has not served if his hiring was refunded or undone."""
        return self.fate != Fate.REFUNDED and self != WarriorRecord()

    def absorb(self, amount: int, data: Mapping[str, Any]) -> None:
        """`out_for` is an absence that overlaps any other, and `more_absence` one that is added."""
        self._absorb(data)
        self.xp += amount
        self.misses = max(self.misses + data.get("more_absence", 0), data.get("out_for", 0))
        self.pits, self.owes = max(self.pits, 0), max(self.owes, 0)


@dataclass
class Coffers(_Sum):
    ADDED = ("shards",)

    gold: int = 0
    shards: int = 0
    stash: dict[str, int] = field(default_factory=dict)
    boons: dict[str, int] = field(default_factory=dict)
    tallies: dict[str, int] = field(default_factory=dict)
    leader: int = 0  # The last one named, who may be gone since.
    ended: str = ""

    def absorb(self, amount: int, data: Mapping[str, Any]) -> None:
        self._absorb(data)
        self.gold += amount
        self.boons = {key: count for key, count in self.boons.items() if count > 0}


class Boon(StrEnum):
    """What a warband holds for later."""

    STRAGGLER = "straggler"
    EXTRA_DIE = "extra-die"
    ENTRANCE = "entrance"
    FAVOUR = "favour"
    RECRUIT = "recruit"
    INFILTRATE = "infiltrate"
    HATED = "hated"
    BLESSED = "blessed"
    MOURNING = "mourning"  # It has lost its Vampire, and fought no battle since.


class Trait(StrEnum):
    """A hatred is "hates:warrior:7", "hates:warband:3" or "hates:faction:skaven"."""

    ONE_ARM = "one-arm"
    STUPIDITY = "stupidity"
    FRENZY = "frenzy"
    NO_RUNNING = "no-running"
    LEFT_EYE = "left-eye"
    RIGHT_EYE = "right-eye"
    OLD_WOUND = "old-wound"
    HARDENED = "hardened"
    FEAR = "fear"
    NO_PSYCHOLOGY = "no-psychology"
    ARENA = "arena"  # +1 to his WS maximum.


def negated(counts: Mapping[str, int], times: int = 1) -> dict[str, int]:
    return {key: -times * count for key, count in counts.items()}

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from duels.rules.health import BodilyHarm, Unit
from duels.rules.tables import load
from leagues.rules.names import Name

Rolled = int | Literal["D", "2D", "D/2"]


@dataclass(frozen=True)
class OeilNoirHouseRules:
    exchange_seconds: int
    out_at: int
    fumble: int
    good_attack: int
    dodge: int
    shield: int
    missile_damage: str


@dataclass(frozen=True)
class Calling:
    name: Name
    life: int
    needs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Weapon:
    name: Name
    damage: str
    two_handed: bool = False
    house: bool = False


@dataclass(frozen=True)
class Armour:
    name: Name
    protection: int
    house: bool = False


@dataclass(frozen=True)
class Missile:
    name: Name
    take: int = 0
    load: int = 0
    aim: int = 1
    loose: int = 1

    @property
    def seconds(self) -> int:
        return self.take + self.load + self.aim + self.loose


@dataclass(frozen=True)
class DieTableRow:
    up_to: int


@dataclass(frozen=True)
class Fumble(DieTableRow):
    key: str
    parry: int = 0
    loses_attack: bool = False
    loses_parry: bool = False


@dataclass(frozen=True)
class GoodAttack(DieTableRow):
    bonus: int = 0
    critical: bool = False


@dataclass(frozen=True)
class Threat:
    """A threat is an ailment whose dice have not been rolled."""

    harm: BodilyHarm
    unit: Unit
    count: Rolled = 0
    stats: tuple[str, ...] = ()
    amount: Rolled = 0
    house: bool = False


@dataclass(frozen=True)
class CriticalRow(DieTableRow):
    place: Literal["arm", "leg", "chest", "head"] | None = None
    bonus: int = 0
    fever: int = 0
    bleeding: int = 0
    dead: bool = False
    harms: tuple[Threat, ...] = ()


@dataclass(frozen=True)
class OeilNoirTables:
    house: OeilNoirHouseRules
    classes: dict[str, Calling]
    weapons: dict[str, Weapon]
    armours: dict[str, Armour]
    missiles: dict[str, Missile]
    fumbles: tuple[Fumble, ...]
    good_attacks: tuple[GoodAttack, ...]
    simple: tuple[CriticalRow, ...]
    detailed: tuple[CriticalRow, ...]


R = TypeVar("R", bound=DieTableRow)
TABLES = load("oeil_noir", OeilNoirTables)
HOUSE = TABLES.house


def row_of(table: Sequence[R], face: int) -> R:
    return next(row for row in table if face <= row.up_to)

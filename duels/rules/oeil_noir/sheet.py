import re
from dataclasses import dataclass
from typing import Literal

from duels.rules.oeil_noir.tables import HOUSE, TABLES
from ledger.dice import D6, Dice

STATS = ("CO", "IN", "CH", "AD", "FO")
ATTACK, PARRY = 10, 8
CLASS_NEEDS = 12
MOST, MOST_LIFE, MOST_PROTECTION, MOST_DICE, MOST_PLUS = 20, 99, 12, 5, 20
# The fields of a hero that depart from what the rules give a new one.
OWN_VALUES = ("attack", "parry", "own_life", "own_damage", "own_missile_damage", "own_protection")


@dataclass(frozen=True)
class Damage:
    dice: int
    plus: int

    @classmethod
    def read(cls, text: str) -> "Damage":
        """Parse damage as people write it: "1D+4", "2d6 + 4", "D"."""
        found = re.fullmatch(r"([0-9]?)D6?([+-][0-9]{1,2})?", "".join(text.upper().replace("−", "-").split()))
        damage = cls(int(found[1] or 1), int(found[2] or 0)) if found else None
        if damage is None or not 1 <= damage.dice <= MOST_DICE or abs(damage.plus) > MOST_PLUS:
            raise ValueError(text)
        return damage

    def __str__(self) -> str:
        return f"{self.dice}D{self.plus:+}" if self.plus else f"{self.dice}D"


@dataclass(frozen=True)
class Hero:
    """The fields that begin with `own` replace what his class or his arms would give."""

    stats: dict[str, int]
    calling: str = "adventurer"
    weapon: str = "sword"
    armour: str = "clothes"
    shield: bool = False
    missile: str = ""
    left_handed: bool = False
    attack: int = ATTACK
    parry: int = PARRY
    own_life: int | None = None
    own_damage: str = ""
    own_missile_damage: str = ""
    own_protection: int | None = None
    system: Literal["oeil-noir"] = "oeil-noir"

    @property
    def life(self) -> int:
        return self.own_life or TABLES.classes[self.calling].life

    @property
    def damage(self) -> Damage:
        return Damage.read(self.own_damage or TABLES.weapons[self.weapon].damage)

    @property
    def missile_damage(self) -> Damage:
        return Damage.read(self.own_missile_damage or HOUSE.missile_damage)

    @property
    def protection(self) -> int:
        worn = TABLES.armours[self.armour].protection + HOUSE.shield * self.shield
        return worn if self.own_protection is None else self.own_protection

    @property
    def values(self) -> dict[str, int]:
        return {**{key: self.stats[key] for key in STATS}, "AT": self.attack, "PRD": self.parry}

    @property
    def too_low(self) -> list[str]:
        """List the characteristics that are too low for his class."""
        return [key for key in TABLES.classes[self.calling].needs if self.stats[key] < CLASS_NEEDS]


def roll_stats(dice: Dice) -> dict[str, int]:
    return {key: dice.roll(D6, f"duel_sheet-{key}") + 7 for key in STATS}

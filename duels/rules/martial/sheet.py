from dataclasses import dataclass
from typing import Literal

from duels.rules.martial.tables import ARTS, MartialMove, arts_of
from ledger.dice import D6, Dice

STATS = ("STR", "DEX", "WIL", "PER", "INT")
LEVELS = ("hand_to_hand", "evasion")
MOST, MOST_LEVEL, MOST_ARTS = 15, 15, 2


@dataclass(frozen=True)
class Agent:
    """`stats` holds his characteristics and his two skill levels."""

    stats: dict[str, int]
    arts: tuple[str, ...] = ()
    blade: bool = False
    system: Literal["007"] = "007"

    @property
    def speed(self) -> int:
        return (self.stats["PER"] + self.stats["DEX"]) // 8

    @property
    def damage_class(self) -> int:
        """Return the index of his damage class, where 0 is class A."""
        return (self.stats["STR"] >= 10) + (self.stats["STR"] >= 14)

    def chance(self, skill: str) -> int:
        stats = self.stats
        return {
            **stats,
            "hand_to_hand": stats["STR"] + stats["hand_to_hand"],
            "evasion": (stats["STR"] + stats["DEX"]) // 2 + stats["evasion"],
            "climbing": (stats["STR"] + stats["WIL"]) // 2,
        }[skill]

    def trait(self, key: str) -> int:
        return sum(ARTS[art].traits.get(key, 0) for art in self.arts)

    def knows(self, move: MartialMove) -> bool:
        taught_by = arts_of(move)
        return not taught_by or any(art in taught_by for art in self.arts)

    @property
    def fencing(self) -> int:
        """Return his bonus on checks with a blade."""
        chance = self.chance("hand_to_hand")
        return self.trait("fencer") * ((chance >= 15) + (chance >= 25))

    @property
    def has_too_many_arts(self) -> bool:
        return sum(ARTS[art].counts for art in self.arts) > MOST_ARTS

    @property
    def arts_beyond_him(self) -> list[str]:
        dex = self.stats["DEX"]
        return [key for key in self.arts if self.speed < ARTS[key].least_speed or dex < ARTS[key].least_dex]

    @property
    def has_useless_blade(self) -> bool:
        return self.blade and not self.trait("fencer")


def roll_stats(dice: Dice) -> dict[str, int]:
    """Roll a sheet. This is a house ruling: the game itself buys the figures with points."""
    rolled = {key: dice.total(2, D6, f"duel_sheet-{key}") + 3 for key in STATS}
    return rolled | {key: dice.roll(D6, f"duel_sheet-{key}") for key in LEVELS}

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from ledger.dice import D6, Dice, Die
from teams.rules.editions import Edition, Stat

MOST_NIGGLING = 50
REGENERATES_ON = 4


class Result(StrEnum):
    """From the mildest to the worst."""

    BADLY_HURT = "badly-hurt"
    MISS_NEXT_GAME = "miss-next-game"
    NIGGLING = "niggling"
    LASTING = "lasting"
    DEAD = "dead"


SEVERITY = {result: rank for rank, result in enumerate(Result)}


@dataclass(frozen=True)
class Harm:
    result: Result
    loses: Stat | None = None

    @property
    def key(self) -> str:
        return f"loses-{self.loses}" if self.loses else self.result.value

    @classmethod
    def from_key(cls, key: str) -> "Harm":
        if key.startswith("loses-"):
            return cls(Result.LASTING, Stat(key.removeprefix("loses-")))
        return cls(Result(key))

    @property
    def severity(self) -> int:
        return SEVERITY[self.result]


@dataclass(frozen=True)
class Victim:
    niggling: int = 0
    apothecary: bool = False
    regeneration: bool = False
    decay: bool = False


@dataclass(frozen=True)
class Injury:
    """Holds what a casualty leaves behind. No harm at all means that he regenerated."""

    harms: tuple[Harm, ...]


def modifier(edition: Edition, victim: Victim) -> int:
    return victim.niggling * edition.per_niggling + victim.decay * edition.decay_bonus


def casualty(edition: Edition, victim: Victim, dice: Dice, suffix: str = "") -> Harm:
    """Roll once on the edition's casualty table."""
    total = dice.roll(edition.casualty_die, f"casualty{suffix}") + modifier(edition, victim)
    row = max((lowest, key) for key, lowest in edition.casualty.items() if lowest <= total)[1]
    if row == Result.LASTING:
        return Harm(Result.LASTING, edition.lasting[dice.roll(D6, f"lasting{suffix}") - 1])
    return Harm.from_key(row)


def suffer(edition: Edition, victim: Victim, dice: Dice) -> Injury:
    """Settle a casualty: an apothecary keeps the milder of two rolls, then Regeneration may cancel it."""
    harms = [casualty(edition, victim, dice, suffix) for suffix in _rolls(edition, victim)]
    if victim.apothecary:
        harms = [min(harms, key=lambda harm: harm.severity)]
    if victim.regeneration and dice.roll(D6, "regeneration") >= REGENERATES_ON:
        harms = []
    return Injury(tuple(harms))


def questions(edition: Edition, victim: Victim) -> dict[str, Die]:
    """List every die that `suffer` might ask for, in order."""
    asked = {}
    for suffix in _rolls(edition, victim):
        asked[f"casualty{suffix}"] = edition.casualty_die
        if edition.lasting:
            asked[f"lasting{suffix}"] = D6
    if victim.regeneration:
        asked["regeneration"] = D6
    return asked


def in_order(dice: Mapping[str, int]) -> list[int]:
    """List the values in the order of `questions`."""
    return [dice[key] for key in sorted(dice, key=lambda key: (key == "regeneration", key.endswith("_again"), key))]


def possible_harms(edition: Edition) -> list[Harm]:
    harms = [Harm(result) for result in Result if result is not Result.LASTING]
    harms += [Harm(Result.LASTING, stat) for stat in edition.stats]
    return sorted(harms, key=lambda harm: harm.severity)


def rolls_twice(edition: Edition, victim: Victim) -> bool:
    return victim.apothecary or (victim.decay and edition.decay_rolls == 2)


def _rolls(edition: Edition, victim: Victim) -> tuple[str, ...]:
    return ("", "_again") if rolls_twice(edition, victim) else ("",)

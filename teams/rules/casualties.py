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
    reroll_regeneration: bool = False
    regenerates_last: bool = False  # Whatever the edition: a referee has rules of his own.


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
    """Settle a casualty. An apothecary keeps the milder of two rolls. Regeneration spares them, or cancels them."""
    is_first = regenerates_first(edition, victim)
    if is_first and _regenerates(victim, dice):
        return Injury(())
    harms = [casualty(edition, victim, dice, suffix) for suffix in _rolls(edition, victim)]
    if victim.apothecary:
        harms = [min(harms, key=lambda harm: harm.severity)]
    if not is_first and _regenerates(victim, dice):
        return Injury(())
    return Injury(tuple(harms))


def regenerates_first(edition: Edition, victim: Victim) -> bool:
    return edition.medics.regenerates_first and not victim.regenerates_last


def _regenerates(victim: Victim, dice: Dice) -> bool:
    return any(dice.roll(D6, question) >= REGENERATES_ON for question in _regenerations(victim))


def _regenerations(victim: Victim) -> list[str]:
    return ["regeneration", *["regeneration_again"] * victim.reroll_regeneration] if victim.regeneration else []


def questions(edition: Edition, victim: Victim) -> dict[str, Die]:
    """List every die that `suffer` might ask for, in order."""
    asked = {}
    for suffix in _rolls(edition, victim):
        asked[f"casualty{suffix}"] = edition.casualty_die
        if edition.lasting:
            asked[f"lasting{suffix}"] = D6
    regenerations = dict.fromkeys(_regenerations(victim), D6)
    return regenerations | asked if regenerates_first(edition, victim) else asked | regenerations


def in_order(dice: Mapping[str, int], *, regeneration_first: bool) -> list[int]:
    """List the values in the order of `questions`."""

    def place(key: str) -> tuple[bool, bool, str]:
        return key.startswith("regeneration") != regeneration_first, key.endswith("_again"), key

    return [dice[key] for key in sorted(dice, key=place)]


def possible_harms(edition: Edition) -> list[Harm]:
    harms = [Harm(result) for result in Result if result is not Result.LASTING]
    harms += [Harm(Result.LASTING, stat) for stat in edition.stats]
    return sorted(harms, key=lambda harm: harm.severity)


def rolls_twice(edition: Edition, victim: Victim) -> bool:
    return victim.apothecary or (victim.decay and edition.decay_rolls == 2)


def _rolls(edition: Edition, victim: Victim) -> tuple[str, ...]:
    return ("", "_again") if rolls_twice(edition, victim) else ("",)

"""How far a heap of dice strays from an even spread. Plain Python."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ledger.dice import D66, D68, Die

FEWEST_PER_FACE = 5  # Below this the test is not to be trusted.


def die_named(name: str) -> Die:
    return {D66.name: D66, D68.name: D68}.get(name) or Die.of(int(name.removeprefix("D")))


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large: the upper gamma function, climbed one whole step at a time."""
    half = statistic / 2
    if not half:
        return 1.0
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    powers = (step + freedom % 2 / 2 for step in range(freedom // 2))
    return min(tail + sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers), 1.0)


@dataclass(frozen=True)
class Spread:
    die: Die
    counts: Counter[int]

    @property
    def rolls(self) -> int:
        return self.counts.total()

    @property
    def expected(self) -> float:
        """How many rolls each face should have had."""
        return self.rolls / len(self.die.faces)

    @property
    def needed(self) -> int:
        return FEWEST_PER_FACE * len(self.die.faces)

    @cached_property
    def chance(self) -> float | None:
        """How often fair dice stray at least this far, by Pearson's test. None: too few rolls to say."""
        if self.rolls < self.needed:
            return None
        statistic = sum((self.counts[face] - self.expected) ** 2 for face in self.die.faces) / self.expected
        return chi_squared_tail(statistic, len(self.die.faces) - 1)

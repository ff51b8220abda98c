"""A check of 007: a chance, an ease factor, a D100, and a quality."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from duels.rules.script import Working, terms
from ledger.dice import Die

D100 = Die.of(100)
USUAL_EASE = 5
MOST_EASE = 10
WORST = 4
MOST_CHANCE, MOST_MODIFIER = 99, 99  # At the rules desk.


@dataclass(frozen=True)
class Check(Working):
    skill: str
    chance: int

    @property
    def ease(self) -> Fraction:
        return Fraction(min(self.total, MOST_EASE)) if self.total > 0 else Fraction(1, 2)

    @property
    def success_chance(self) -> int:
        return floor(self.chance * self.ease)

    @property
    def bands(self) -> list[int]:
        """Return the highest roll of each quality. 100 always fails."""
        tenth, best = ceil(Fraction(self.success_chance, 10)), min(self.success_chance, 99)
        return [min(best, limit) for limit in (tenth, 2 * tenth, 5 * tenth, best)]

    def quality(self, roll: int) -> int | None:
        return next((quality for quality, most in enumerate(self.bands, 1) if roll <= most), None)

    def odds(self, at_worst: int = WORST) -> Fraction:
        return Fraction(self.bands[min(at_worst, WORST) - 1], 100)


def plain_check(chance: int, modifier: int) -> Check:
    return Check(terms(("base", USUAL_EASE), modifiers=modifier), "chance", chance)

"""Says when a referee has been with one team often enough to deserve a look."""

from dataclasses import dataclass
from fractions import Fraction

FEWEST_MATCHES = 3
LEAST_SHARE = Fraction(2, 5)
TIMES_THE_USUAL = 2


@dataclass(frozen=True)
class Familiarity:
    """How many of his matches a team played in, and how many of the league's other matches."""

    together: int
    his: int
    elsewhere: int
    others: int

    @property
    def is_unusual(self) -> bool:
        """In a small league every team is in many of his matches, so the other matches set what is usual."""
        if self.together < FEWEST_MATCHES or self.others <= 0:
            return False
        usual = Fraction(self.elsewhere, self.others)
        return Fraction(self.together, self.his) >= max(LEAST_SHARE, TIMES_THE_USUAL * usual)

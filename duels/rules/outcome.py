from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from duels.rules.health import Ailment


class Ending(StrEnum):
    DEATH = "death"
    INCAPACITY = "incapacity"
    KNOCK_OUT = "knock-out"
    EDGE = "edge"
    UNHORSED = "unhorsed"
    YIELD = "yield"
    FLIGHT = "flight"


@dataclass(frozen=True)
class BoutToll:
    """`lost` is all the EV that he lacks at the end, or the level of his wound. The ailments are this bout's."""

    lost: int = 0
    dead: bool = False
    bleeding: int = 0
    fever: int = 0
    ailments: tuple[Ailment, ...] = ()


@dataclass(frozen=True)
class BoutOutcome:
    winner: int | None
    ending: Ending
    tolls: tuple[BoutToll, ...]
    rounds: int = 0  # Not known of a bout on paper.


def last_standing(out: Sequence[Ending | None]) -> tuple[int | None, Ending] | None:
    """Return the winner and the ending, once a side is out. A death takes precedence as the ending."""
    fallen = [ending for ending in out if ending]
    if not fallen:
        return None
    return out.index(None) if None in out else None, Ending.DEATH if Ending.DEATH in fallen else fallen[0]

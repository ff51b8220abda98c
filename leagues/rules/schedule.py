"""Who plays whom."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def round_robin(entrants: Sequence[T]) -> list[list[tuple[T, T]]]:
    """Rounds of (home, away) in which everyone meets everyone once, with home matches shared out evenly.

    The circle method: all but one stand in a ring, and each round pairs them across a different axis.
    Whoever is on the axis meets the one left out, or has a bye when the number of entrants is odd.
    """
    size = len(entrants) - 1 + len(entrants) % 2
    ring, left_out = entrants[:size], entrants[size:]
    rounds = []
    for axis in range(size):
        pairs = [(ring[axis], other) if axis % 2 else (other, ring[axis]) for other in left_out]
        for distance in range(1, size // 2 + 1):
            ahead, behind = ring[(axis + distance) % size], ring[axis - distance]
            pairs.append((ahead, behind) if distance % 2 else (behind, ahead))
        rounds.append(pairs)
    return rounds

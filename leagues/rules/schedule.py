"""Who plays whom."""

from collections.abc import Sequence
from itertools import count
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


def double_round_robin(entrants: Sequence[T]) -> list[list[tuple[T, T]]]:
    """The same rounds twice, the second time on the other ground."""
    first_half = round_robin(entrants)
    return first_half + [[(away, home) for home, away in pairs] for pairs in first_half]


def share_out(entrants: Sequence[T], groups: int) -> list[list[T]]:
    """Deal from the best down, back and forth, so that the groups are of even strength."""
    dealt: list[list[T]] = [[] for _group in range(groups)]
    for index, entrant in enumerate(entrants):
        lap, seat = divmod(index, groups)
        dealt[groups - 1 - seat if lap % 2 else seat].append(entrant)
    return dealt


def catch_up(opponents: Sequence[T], busy: Sequence[set[T]]) -> list[int]:
    """The round in which a late entrant meets each opponent, one a round. `busy` is who plays in each round so far.

    An opponent's free round comes first, then a second match in a round, and last a round past the end of `busy`.
    """
    rounds: dict[int, int] = {}
    for index, opponent in enumerate(opponents):
        free = (number for number, teams in enumerate(busy) if opponent not in teams and number not in rounds.values())
        if (number := next(free, None)) is not None:
            rounds[index] = number
    spare = (number for number in count() if number not in rounds.values())
    return [rounds[index] if index in rounds else next(spare) for index in range(len(opponents))]

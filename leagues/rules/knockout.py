"""The shape of a knock-out, and who goes through it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

NOBODY = 0  # A place that will stay empty. One that is not decided yet is None.
Place = int | None


@dataclass(frozen=True)
class Slot:
    """A tie, by how many rounds lie between it and the final, and from the top of the bracket."""

    to_final: int
    index: int

    def feeder(self, side: int) -> "Slot":
        return Slot(self.to_final + 1, side if self == THIRD_PLACE else 2 * self.index + side)


FINAL, THIRD_PLACE = Slot(0, 0), Slot(0, 1)
FEWEST_FOR_THIRD = 4  # It is played by the losers of two semi-finals.


@dataclass(frozen=True)
class Verdict:
    winner: Place = None
    loser: Place = None


def rounds_for(entrants: int) -> int:
    return (entrants - 1).bit_length()


def draw(seeds: Sequence[int], *, third_place: bool = False) -> dict[Slot, list[Place]]:
    """Every tie, the first round first. The best seeds get the byes, and meet as late as they can."""
    depth, order = rounds_for(len(seeds)), [0]
    for level in range(1, depth + 1):
        order = [opponent for seed in order for opponent in (seed, 2**level - 1 - seed)]
    field: list[Place] = [seeds[seed] if seed < len(seeds) else NOBODY for seed in order]
    ties = {Slot(depth - 1, index): field[2 * index : 2 * index + 2] for index in range(len(field) // 2)}
    later = [Slot(to_final, index) for to_final in reversed(range(depth - 1)) for index in range(2**to_final)]
    return ties | {
        slot: [None, None] for slot in later + [THIRD_PLACE] * (third_place and len(seeds) >= FEWEST_FOR_THIRD)
    }


def keep_apart(seeds: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Seeds are (group, place in it). Two of the same place change seeds if that spares a group an opening derby."""
    order, size = list(seeds), 2 ** rounds_for(len(seeds))

    def clashes() -> int:
        return sum(order[size - 1 - low][0] == order[low][0] for low in range(size // 2, len(order)))

    for one, other in combinations(reversed(range(size // 2, len(order))), 2):
        before = clashes()
        if order[one][1] == order[other][1]:
            order[one], order[other] = order[other], order[one]
            if clashes() >= before:
                order[one], order[other] = order[other], order[one]
    return order


def walkover(places: Sequence[Place], gone: Collection[int]) -> Verdict | None:
    """How a tie ends without a match, if it does."""
    present = [place for place in places if place != NOBODY and place not in gone]
    if None in places or len(present) == 2:
        return None
    return Verdict(present[0] if present else NOBODY, NOBODY)


def comes_from(verdict: Verdict, to: Slot) -> Place:
    return verdict.loser if to == THIRD_PLACE else verdict.winner

"""The order of a league table."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


POINTS = {Outcome.WIN: 3, Outcome.DRAW: 1, Outcome.LOSS: 0}


def outcome(scored: int, conceded: int) -> Outcome:
    if scored == conceded:
        return Outcome.DRAW
    return Outcome.WIN if scored > conceded else Outcome.LOSS


def rank(rows: Sequence[T], metrics: Sequence[Callable[[T], int]]) -> list[tuple[int, T]]:
    """Places and rows, best first by each metric in turn. Rows that nothing splits share a place."""
    measured = [([metric(row) for metric in metrics], row) for row in rows]
    measured.sort(key=lambda pair: pair[0], reverse=True)
    marks = [mark for mark, _row in measured]
    return [(marks.index(mark) + 1, row) for mark, row in measured]

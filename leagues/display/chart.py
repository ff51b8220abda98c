"""A figure that climbs through a career, laid out for `parts/chart.html`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from math import ceil

from ledger.models import Cause, Entry

MOST_POINTS = 25


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    when: datetime
    xp: int
    cause: object
    by_hand: bool


@dataclass(frozen=True)
class Chart:
    points: list[Point]
    levels: list[tuple[int, int]]  # Each line's figure and height.
    every: int  # A long career shows one step in so many, and every adjustment.

    LEFT, RIGHT, TOP, BOTTOM = 34, 388, 12, 166

    @property
    def line(self) -> str:
        return " ".join([f"{self.LEFT},{self.BOTTOM}", *(f"{point.x},{point.y}" for point in self.points)])


def climb(entries: Iterable[tuple[Entry, int | None]], thresholds: Sequence[int]) -> Chart:
    """The running total after each match or other entry, given in order with its fixture's id.

    The next threshold shows once it is near.
    """
    steps: dict[int, list[Entry]] = defaultdict(list)
    for entry, fixture in entries:
        steps[fixture or -entry.id].append(entry)
    totals = list(accumulate(sum(entry.amount for entry in step) for step in steps.values()))
    peak = max(totals, default=0)
    ceiling = next(
        (threshold for threshold in thresholds if peak < threshold <= max(peak * 3 // 2, thresholds[0])), peak
    )

    def height(figure: int) -> int:
        return Chart.BOTTOM - (Chart.BOTTOM - Chart.TOP) * max(figure, 0) // ceiling

    every = max(ceil(len(totals) / MOST_POINTS), 1)
    points = [
        Point(
            x=Chart.LEFT + (Chart.RIGHT - Chart.LEFT) * index // len(totals),
            y=height(total),
            when=step[0].happened_at,
            xp=total,
            cause=(Cause.REPORT if key > 0 else Cause(step[0].cause)).label,
            by_hand=step[0].cause == Cause.ADJUSTMENT,
        )
        for index, ((key, step), total) in enumerate(zip(steps.items(), totals, strict=True), 1)
        if (len(totals) - index) % every == 0 or step[0].cause == Cause.ADJUSTMENT
    ]
    levels = [(0, Chart.BOTTOM)]
    for figure in thresholds:
        if figure <= ceiling and levels[-1][1] - height(figure) >= 13:  # Labels need room.
            levels.append((figure, height(figure)))
    return Chart(points, levels, every)

"""What a benchmark reports, and how it times things."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Figure:
    words: str
    is_met: bool

    def __str__(self) -> str:
        return f"{'ok    ' if self.is_met else 'MISSED'} {self.words}"


def at_most(words: str, value: float, target: float, unit: str) -> Figure:
    return Figure(f"{words}: {round(value, 2):g} {unit} (target {target:g})", value <= target)


def seconds(work: Callable[[], object], runs: int) -> float:
    """The median."""
    times = []
    for _run in range(runs):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return median(times)

"""The order of a league table."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from operator import itemgetter
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_mark = itemgetter(0)


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


POINTS = {Outcome.WIN: 3, Outcome.DRAW: 1, Outcome.LOSS: 0}


def outcome(scored: int, conceded: int) -> Outcome:
    if scored == conceded:
        return Outcome.DRAW
    return Outcome.WIN if scored > conceded else Outcome.LOSS


@dataclass(frozen=True)
class Metric(Generic[T]):
    """A tie-break. `measure` gets a row and the rows that it is level with; more is better.

    One that is measured `among` those rows alone is asked again of any of them that it leaves level.
    """

    key: str
    measure: Callable[[T, Sequence[T]], Any]
    among: bool = False


@dataclass(slots=True)
class Placed(Generic[T]):
    place: int
    row: T
    ahead_on: str  # The metric that puts it above the next row. Empty if they are level, or for the last.


def order(rows: Sequence[T], metrics: Sequence[Metric[T]]) -> list[Placed[T]]:
    """Best first by each metric in turn. Rows that nothing splits share a place, and keep their order."""
    placed: list[Placed[T]] = []
    for level, ahead_on in _split(list(rows), metrics, ""):
        place = len(placed) + 1
        placed += [Placed(place, row, ahead_on if nth == len(level) else "") for nth, row in enumerate(level, 1)]
    return placed


def _split(rows: list[T], metrics: Sequence[Metric[T]], last_ahead_on: str) -> list[tuple[list[T], str]]:
    if len(rows) < 2 or not metrics:
        return [(rows, last_ahead_on)]
    first, *rest = metrics
    marked = sorted([(first.measure(row, rows), row) for row in rows], key=_mark, reverse=True)
    if marked[0][0] == marked[-1][0]:
        return _split(rows, rest, last_ahead_on)
    groups = [[row for _same, row in group] for _same, group in groupby(marked, _mark)]
    further = metrics if first.among else rest
    return [
        part for group in groups for part in _split(group, further, last_ahead_on if group is groups[-1] else first.key)
    ]


def rank(rows: Sequence[T], metrics: Sequence[Callable[[T], int]]) -> list[tuple[int, T]]:
    """Places and rows, by plain figures."""
    by_all = Metric[T]("", lambda row, level: [metric(row) for metric in metrics])
    return [(placed.place, placed.row) for placed in order(rows, [by_all])]


@dataclass(slots=True)
class Result:
    """What one match, bye or penalty brings to a line of the table."""

    points: int
    figures: Mapping[str, int] = field(default_factory=dict)
    opponents: Sequence[int] = ()


@dataclass(eq=False)
class Line:
    key: int
    withdrawn: bool = False
    points: int = 0
    figures: Counter[str] = field(default_factory=Counter)
    results: list[Result] = field(default_factory=list)

    def add(self, result: Result) -> None:
        self.points += result.points
        figures = self.figures
        for key, figure in result.figures.items():
            figures[key] = figures.get(key, 0) + figure
        self.results.append(result)


HEAD_TO_HEAD, OPPOSITION, WON, FORFEITS = "head-to-head", "opposition", "won", "forfeits"


def _mini_table(line: Line, level: Sequence[Line]) -> tuple[int, int, int]:
    others = {row.key for row in level}
    points = difference = scored = 0
    for result in line.results:
        if result.opponents and others.issuperset(result.opponents):
            points += result.points
            difference += result.figures["difference"]
            scored += result.figures["scored"]
    return points, difference, scored


def table_metrics(lines: Mapping[int, Line], tie_breaks: Iterable[str], fewest: Iterable[str]) -> list[Metric[Line]]:
    """A team that has dropped out comes last. `fewest` are the figures of which less is better."""
    signs = dict.fromkeys([FORFEITS, *fewest], -1)

    def opposition(line: Line, level: Sequence[Line]) -> int:
        return sum(lines[opponent].points for result in line.results for opponent in result.opponents)

    def metric(key: str) -> Metric[Line]:
        if key == HEAD_TO_HEAD:
            return Metric(key, _mini_table, among=True)
        if key == OPPOSITION:
            return Metric(key, opposition)
        return Metric(key, lambda line, level: signs.get(key, 1) * line.figures[key])

    return [Metric("points", lambda line, level: (not line.withdrawn, line.points)), *map(metric, tie_breaks)]

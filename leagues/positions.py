"""A division's places over time, laid out for `parts/positions.html`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from leagues.models import Entrant
from leagues.table import Group

LEFT, RIGHT, TOP, GAP = 26, 250, 12, 22
MOST_LABELS = 6

Step = tuple[int | date, dict[int, int]]


@dataclass(frozen=True)
class Track:
    entrant: Entrant
    places: list[int]
    points: list[tuple[int, int]]

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


@dataclass(frozen=True)
class Positions:
    steps: list[int | date]
    labels: list[tuple[int, int | date]]
    levels: list[tuple[int, int]]
    tracks: list[Track]

    @property
    def height(self) -> int:
        return TOP + GAP * len(self.tracks) + 6

    @property
    def by_week(self) -> bool:
        return isinstance(self.steps[0], date)


def positions(group: Group, steps: Sequence[Step]) -> Positions | None:
    """Teams that are level are drawn one under the other. One step makes no line."""
    if len(steps) < 2:
        return None
    own = {row.entrant.pk for row in group.rows}
    xs = [LEFT + (RIGHT - LEFT) * index // (len(steps) - 1) for index in range(len(steps))]
    heights = [
        {pk: TOP + GAP * n for n, pk in enumerate(each for each in step if each in own)} for _when, step in steps
    ]
    tracks = [
        Track(
            entrant,
            [places[entrant.pk] for _when, places in steps],
            [(x, height[entrant.pk]) for x, height in zip(xs, heights, strict=True)],
        )
        for entrant in (row.entrant for row in group.rows)
    ]
    whens = [when for when, _places in steps]
    labels = list(zip(xs, whens, strict=True))[:: -(-len(steps) // MOST_LABELS)]
    return Positions(whens, labels, [(place + 1, TOP + GAP * place) for place in range(len(own))], tracks)

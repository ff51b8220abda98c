"""A division's places over time, laid out for `parts/positions.html`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from leagues.display.crests import drawing, look_of
from leagues.models import Entrant
from leagues.seasons.table import Group

LEFT, RIGHT, TOP, GAP = 26, 238, 12, 22
MOST_LABELS = 6
DASHES = 4  # As many as site.css has, the solid line included.

Step = tuple[int | date, dict[int, int]]


@dataclass(frozen=True)
class Track:
    entrant: Entrant
    places: list[int]
    points: list[tuple[int, int]]
    dashes: int  # Tells it from the other lines of its colour.

    @property
    def colour(self) -> int:
        return look_of(self.entrant).colour

    @property
    def crest(self) -> str:
        return drawing(str(self.entrant), look_of(self.entrant))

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


def _dashes(entrants: Iterable[Entrant]) -> dict[int, int]:
    """The oldest of each colour has a solid line, whatever its place."""
    seen, dashes = Counter[int](), {}
    for entrant in sorted(entrants, key=lambda entrant: entrant.competitor_id):
        colour = look_of(entrant).colour
        dashes[entrant.pk] = seen[colour] % DASHES
        seen[colour] += 1
    return dashes


def positions(group: Group, steps: Sequence[Step]) -> Positions | None:
    """Teams that are level are drawn one under the other. One step makes no line."""
    if len(steps) < 2:
        return None
    own = {row.entrant.pk for row in group.rows}
    xs = [LEFT + (RIGHT - LEFT) * index // (len(steps) - 1) for index in range(len(steps))]
    heights = [
        {pk: TOP + GAP * n for n, pk in enumerate(entrant_id for entrant_id in step if entrant_id in own)}
        for _when, step in steps
    ]
    dashes = _dashes(row.entrant for row in group.rows)
    tracks = [
        Track(
            entrant,
            [places[entrant.pk] for _when, places in steps],
            [(x, height[entrant.pk]) for x, height in zip(xs, heights, strict=True)],
            dashes[entrant.pk],
        )
        for entrant in (row.entrant for row in group.rows)
    ]
    whens = [when for when, _places in steps]
    labels = list(zip(xs, whens, strict=True))[:: -(-len(steps) // MOST_LABELS)]
    return Positions(whens, labels, [(place + 1, TOP + GAP * place) for place in range(len(own))], tracks)

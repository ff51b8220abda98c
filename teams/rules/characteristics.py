from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from teams.rules.editions import Edition, Stat

Change = tuple[str, int]  # A characteristic, and +1 for a gain or -1 for a loss.


@dataclass(frozen=True)
class Characteristic:
    stat: Stat
    value: int
    change: int  # Steps better (+) or worse (-) than at the start.
    is_target: bool
    at_best: bool

    def __str__(self) -> str:
        if not self.value:
            return "–"
        return f"{self.value}+" if self.is_target else str(self.value)


def profile(edition: Edition, start: Mapping[Stat, int], changes: Iterable[Change]) -> list[Characteristic]:
    """Apply the changes in order. One that would pass a limit is not applied."""
    changes = list(changes)
    return [
        _characteristic(edition, stat, start[stat], [step for name, step in changes if name == stat])
        for stat in edition.stats
    ]


def _characteristic(edition: Edition, stat: Stat, start: int, steps: list[int]) -> Characteristic:
    worst, best = edition.worst[stat], edition.best[stat]
    better = 1 if best > worst else -1
    lowest, highest = (worst - start) * better, (best - start) * better
    if edition.most_lost is not None:
        lowest = max(lowest, -edition.most_lost)
    change = 0
    if start:  # Someone with no PA has none to lose.
        for step in steps:
            change = min(max(change + step, lowest), highest)
    return Characteristic(stat, start + change * better, change, stat in edition.targets, change == highest)

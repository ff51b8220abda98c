from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile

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


def values(edition: Edition, start: Mapping[Stat, int], changes: Iterable[Change]) -> dict[Stat, int]:
    return {figure.stat: figure.value for figure in profile(edition, start, changes)}


def is_reduced(edition: Edition, start: Mapping[Stat, int], changes: Sequence[Change]) -> bool:
    """Tell whether a loss has lowered a characteristic, which one at its worst does not."""
    return any(
        step < 0 and values(edition, start, changes[:nth]) != values(edition, start, changes[: nth + 1])
        for nth, (_stat, step) in enumerate(changes)
    )


def steps_between(edition: Edition, stat: Stat, before: int, after: int) -> int:
    """Count the gains, or the losses below zero, from one value to another. No PA is one step short of the worst."""
    worst = edition.worst[stat]
    better = 1 if edition.best[stat] > worst else -1
    return ((after or worst - better) - (before or worst - better)) * better


def _characteristic(edition: Edition, stat: Stat, start: int, steps: list[int]) -> Characteristic:
    worst, best = edition.worst[stat], edition.best[stat]
    lowest, highest = (steps_between(edition, stat, start, limit) for limit in (worst, best))
    if edition.most_lost is not None:
        lowest = max(lowest, -edition.most_lost)
    if not start:  # Someone with no PA has none to lose, until he gains one.
        steps = list(dropwhile(lambda step: step < 0, steps)) if edition.advancing.gains_missing_pa else []
    change = 0
    for step in steps:
        change = min(max(change + step, lowest), highest)
    value = best - (highest - change) * (1 if best > worst else -1) if start or change else 0
    return Characteristic(stat, value, change, stat in edition.targets, change == highest)

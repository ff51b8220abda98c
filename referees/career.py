"""A career as its page shows it: the matches, and the XP chart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate

from ledger.models import Cause, Entry
from referees import records
from referees.rules.duty import Duty
from referees.wording import duty_of


@dataclass(frozen=True)
class Outing:
    """One match of a career."""

    entry: Entry
    duty: Duty
    xp: int
    send_offs: int
    injured: bool
    died: bool


def outings(entries: Sequence[Entry]) -> list[Outing]:
    """The latest first."""
    by_report: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_report[entry.revision_id].append(entry)
    matches = [
        Outing(
            entry,
            duty_of(entry),
            xp=sum(each.amount for each in by_report[entry.revision_id]),
            send_offs=sum(each.kind == records.SEND_OFF for each in by_report[entry.revision_id]),
            died=any(map(records.is_death, by_report[entry.revision_id])),
            injured=any(each.kind == records.INJURED for each in by_report[entry.revision_id]),
        )
        for entry in entries
        if entry.kind == records.OFFICIATED
    ]
    return sorted(matches, key=lambda outing: (outing.entry.happened_at, outing.entry.pk), reverse=True)


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    when: datetime
    xp: int
    cause: str
    by_hand: bool


@dataclass(frozen=True)
class Chart:
    points: list[Point]
    levels: list[tuple[int, int]]  # Each threshold's XP and height.

    LEFT, RIGHT, TOP, BOTTOM = 34, 388, 12, 166

    @property
    def line(self) -> str:
        return " ".join([f"{self.LEFT},{self.BOTTOM}", *(f"{point.x},{point.y}" for point in self.points)])


def xp_chart(entries: Sequence[Entry], thresholds: Sequence[int]) -> Chart:
    """His XP after each match or adjustment, in the order of play. The next threshold shows once it is near."""
    steps: dict[object, list[Entry]] = defaultdict(list)
    for entry in sorted(entries, key=lambda each: (each.kind != records.ARRIVED, each.happened_at, each.pk)):
        if entry.amount or entry.kind == records.OFFICIATED:
            steps[entry.revision_id or ("entry", entry.pk)].append(entry)
    totals = list(accumulate(sum(entry.amount for entry in step) for step in steps.values()))
    peak = max(totals, default=0)
    ceiling = next((each for each in thresholds if peak < each <= max(peak * 3 // 2, thresholds[0])), peak)

    def height(xp: int) -> int:
        return Chart.BOTTOM - (Chart.BOTTOM - Chart.TOP) * max(xp, 0) // ceiling

    points = [
        Point(
            x=Chart.LEFT + (Chart.RIGHT - Chart.LEFT) * index // len(totals),
            y=height(xp),
            when=step[0].happened_at,
            xp=xp,
            cause=step[0].get_cause_display(),
            by_hand=step[0].cause == Cause.ADJUSTMENT,
        )
        for index, (step, xp) in enumerate(zip(steps.values(), totals, strict=True), 1)
    ]
    levels = [(0, Chart.BOTTOM)]
    for xp in thresholds:
        if xp <= ceiling and levels[-1][1] - height(xp) >= 13:  # Labels need room.
            levels.append((xp, height(xp)))
    return Chart(points, levels)

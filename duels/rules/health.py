"""What a fighter carries from one bout to the next. Moments are on the league's clock, with no time zone."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from itertools import cycle

TURN = timedelta(minutes=5)
DAY = timedelta(days=1)
WEEK = 7
WEEKLY = (0,) * (WEEK - 1) + (1,)  # The nights of a wound that heals one level a week.


class BodilyHarm(StrEnum):
    UNCONSCIOUS = "unconscious"
    ARM = "arm"
    LEG = "leg"
    LOSS = "loss"
    SLOW = "slow"
    FEVER = "fever"


class Unit(StrEnum):
    TURN = "turn"
    DAY = "day"
    WEEK = "week"
    LASTING = "lasting"


def _dawn(day: date) -> datetime:
    return datetime.combine(day, time())


@dataclass(frozen=True, order=True)
class Ailment:
    """`amount` is what a loss takes from each of its `stats`, or the per cent by which he is slowed."""

    harm: BodilyHarm
    unit: Unit
    count: int = 0
    limb: str = ""  # "left" or "right".
    stats: tuple[str, ...] = ()
    amount: int = 0


@dataclass(frozen=True)
class DatedAilment:
    since: datetime
    ailment: Ailment

    @property
    def until(self) -> datetime | None:
        """Days and weeks run on the calendar from the bout's date."""
        unit, count = self.ailment.unit, self.ailment.count
        if unit is Unit.LASTING:
            return None
        if unit is Unit.TURN:
            return self.since + count * TURN
        return _dawn(self.since.date() + count * (WEEK if unit is Unit.WEEK else 1) * DAY)

    def holds(self, moment: datetime) -> bool:
        return self.since <= moment and (self.until is None or moment < self.until)


@dataclass(frozen=True)
class BoutHurt:
    """A hurt is what one bout added to a fighter's losses, and what each night without fever gives back.

    If an earlier bout turns out to have cost him more, he lacks more after this one too, though never more than `most`,
    and its nights come round again until he is whole.
    """

    since: datetime
    added: int
    most: int
    nights: tuple[int, ...] = WEEKLY


@dataclass(frozen=True)
class Condition:
    lost: int = 0
    ailments: tuple[Ailment, ...] = ()
    dead: bool = False


Course = list[tuple[datetime, int]]  # What he lacks, at each change.


def _lacking(course: Course, moment: datetime) -> int:
    return next((lost for since, lost in reversed(course) if since <= moment), 0)


def _healing(hurt: BoutHurt, lost: int, fevers: list[DatedAilment]) -> Course:
    day = hurt.since.date()
    course = [(hurt.since, lost)]
    for night in cycle(hurt.nights):
        if not lost:
            break
        while any(fever.holds(datetime.combine(day, time.max)) for fever in fevers):
            day += DAY
        day, lost = day + DAY, max(0, lost - night)
        if night:
            course.append((_dawn(day), lost))
    return course


@dataclass
class FighterHealth:
    hurts: list[BoutHurt] = field(default_factory=list)
    ailments: list[DatedAilment] = field(default_factory=list)
    died: datetime | None = None

    def recovery(self, moment: datetime) -> Course:
        """Return the course of his healing, from his last hurt before that moment."""
        fevers = [dated for dated in self.ailments if dated.ailment.harm is BodilyHarm.FEVER and dated.since <= moment]
        course: Course = []
        for hurt in sorted((hurt for hurt in self.hurts if hurt.since <= moment), key=lambda hurt: hurt.since):
            course = _healing(hurt, min(hurt.most, _lacking(course, hurt.since) + hurt.added), fevers)
        return course

    def ailing(self, moment: datetime) -> list[DatedAilment]:
        return sorted((dated for dated in self.ailments if dated.holds(moment)), key=lambda dated: dated.ailment)

    def on(self, moment: datetime) -> Condition:
        ailments = tuple(dated.ailment for dated in self.ailing(moment))
        is_dead = self.died is not None and self.died <= moment
        return Condition(_lacking(self.recovery(moment), moment), ailments, is_dead)

    def fit_at(self, moment: datetime) -> datetime | None:
        """Return when all that can heal will have healed, or None if it has by that moment."""
        ends = [dated.until for dated in self.ailing(moment) if dated.until]
        ends += [since for since, _lost in self.recovery(moment)[-1:] if since > moment]
        return max(ends, default=None)

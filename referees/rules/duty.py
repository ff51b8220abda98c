"""Judges a referee's match, and counts the XP that it earns him."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from leagues.rules.errors import Impossible

USUAL_TURNS = 32
MOST_TURNS = 64
MOST_CALLS = 64  # Sendings-off in a match, and likewise casualties that he caused.

LOWER_LINE = Fraction(1, 4)
UPPER_LINE = Fraction(3, 4)

XP_COMMENDED = 10
XP_PER_SEND_OFF = 5
XP_PER_CASUALTY = 2


class Verdict(StrEnum):
    NOT_JUDGED = "not-judged"
    STRUCK_OFF = "struck-off"
    ADEQUATE = "adequate"
    COMMENDED = "commended"


@dataclass(frozen=True)
class Duty:
    turns: int
    turns_near: int | None  # None: nobody counted.
    shaken: bool = False
    send_offs: int = 0
    casualties: int = 0

    def __post_init__(self) -> None:
        if self.turns_near is not None and self.turns_near > self.turns:
            raise Impossible("turns_near", f"{self.turns_near} turns near the ball is more than {self.turns} turns")

    @property
    def share_near(self) -> Fraction | None:
        return Fraction(self.turns_near, self.turns) if self.turns and self.turns_near is not None else None


def verdict(duty: Duty) -> Verdict:
    """Judge how well the referee kept up with the ball."""
    if duty.shaken or duty.share_near is None:
        return Verdict.NOT_JUDGED
    if duty.share_near < LOWER_LINE:
        return Verdict.STRUCK_OFF
    return Verdict.COMMENDED if duty.share_near > UPPER_LINE else Verdict.ADEQUATE


@dataclass(frozen=True)
class Earnings:
    keeping_up: int
    send_offs: int
    casualties: int

    @property
    def total(self) -> int:
        return self.keeping_up + self.send_offs + self.casualties


def earnings(duty: Duty) -> Earnings:
    return Earnings(
        keeping_up=XP_COMMENDED if verdict(duty) is Verdict.COMMENDED else 0,
        send_offs=duty.send_offs * XP_PER_SEND_OFF,
        casualties=duty.casualties * XP_PER_CASUALTY,
    )

from dataclasses import dataclass
from enum import StrEnum

from shootout.rules.play import Formation, Outcome, Shootout
from teams.rules.events import By

MOST_REROLLS = 20


class Fate(StrEnum):
    KNOCKED_OUT = "knocked-out"
    INJURED = "injured"
    SENT_OFF = "sent-off"


@dataclass(frozen=True)
class Exit:
    fate: Fate
    by: By | None = None  # What injured him, or who sent him off.


@dataclass(frozen=True)
class Attempt:
    outcome: Outcome
    attacker: Exit | None = None
    sweeper: Exit | None = None
    new_sweeper: int | None = None
    rerolls: tuple[int, ...] = ()  # The sides that used one.


@dataclass(frozen=True)
class ShootoutRecord:
    """A filed report stores this. Players are ids, or else shirt numbers. `rerolls` are those left after the match."""

    first: int
    teams: tuple[Formation[int], Formation[int]]
    attempts: tuple[Attempt, ...]
    rerolls: tuple[int, ...] = (0, 0)
    late: tuple[bool, ...] = (False, False)
    toss: int | None = None  # Who won it, if the server tossed.

    @property
    def shootout(self) -> Shootout[int]:
        shootout = Shootout(self.first, self.teams)
        for attempt in self.attempts:
            shootout = shootout.after(
                attempt.outcome, bool(attempt.attacker), bool(attempt.sweeper), attempt.new_sweeper
            )
        return shootout

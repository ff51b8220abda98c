"""A call as it is stored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from pydantic import TypeAdapter

from leagues.models import Report, Tap
from ledger.dice import Source, Throw
from referees.rules.pitch import Pitch
from referees.rules.plays import Play, Result

SCREEN = "referee"


@dataclass(frozen=True)
class Jotting:
    """What a call wrote in the report, so that it can be taken out again."""

    added: tuple[int, ...] = ()  # Events.
    removed: tuple[int, ...] = ()
    counts: Mapping[str, int] = field(default_factory=dict)  # Added to these fields.
    values: Mapping[str, tuple[str | None, str | None]] = field(default_factory=dict)  # Before, and after.


@dataclass(frozen=True)
class Call:
    """Its result is kept, not worked out again: the referee's skills may have changed since."""

    play: Play
    result: Result
    throws: tuple[Throw, ...] = ()
    chance: Fraction = Fraction(1)
    half: int = 1
    by_replacement: bool = False
    penalty: int = 0  # The number to reach, with his skills.
    jotting: Jotting = field(default_factory=Jotting)
    replaces: int | None = None  # The call that it re-rolls.

    @property
    def has_server_dice(self) -> bool:
        return any(throw.source is Source.SERVER for throw in self.throws)


CALLS = TypeAdapter(Call)


@dataclass(frozen=True)
class Logged:
    tap: Tap
    call: Call
    is_replaced: bool

    @property
    def stands(self) -> bool:
        return not (self.tap.undone or self.is_replaced)


def read_log(report: Report) -> list[Logged]:
    calls = [(tap, CALLS.validate_python(tap.data)) for tap in report.taps.filter(screen=SCREEN)]
    replaced = {call.replaces for tap, call in calls if not tap.undone}
    return [Logged(tap, call, tap.pk in replaced) for tap, call in calls]


def pitch_after(log: Iterable[Logged], skills: Iterable[str]) -> Pitch:
    pitch = Pitch(frozenset(skills))
    for each in log:
        pitch.play(each.tap.pk, each.call.play, each.call.result, rerolled=each.call.replaces is not None)
    return pitch

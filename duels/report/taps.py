from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from duels.rules.bout import Setup
from duels.rules.script import BoutStep, Cast, MovePick, Wanted
from leagues.models import Fixture
from leagues.reports.dice import RunDice
from leagues.reports.replays import rolls_for
from ledger.dice import NotRolled, Throw

SCREEN = "bout"


@dataclass(frozen=True)
class BoutTapData:
    """The first tap holds the setup. `own_dice` says that the players meant to type the dice."""

    steps: tuple[BoutStep, ...]
    setup: Setup | None = None
    own_dice: bool = False

    @property
    def data(self) -> dict[str, Any]:
        return dict(TAP_DATA.dump_python(self, mode="json"))


TAP_DATA = TypeAdapter(BoutTapData)


def server_rolls(fixture: Fixture) -> set[int]:
    """Return the ids of the server's rolls on the bout sheet, undone or not. A replayed match starts with none."""
    return set(rolls_for(fixture).filter(occasion__contains=f"/{SCREEN}/").values_list("pk", flat=True))


def rolls_in(steps: Iterable[BoutStep]) -> set[int]:
    return {step.throw.roll for step in steps if isinstance(step, Cast) and step.throw.roll}


def next_die(
    fixture: Fixture, wanted: Wanted, steps: Sequence[BoutStep], *, typed: list[int], may_roll: bool
) -> Throw | None:
    """Return a die that the server has already rolled, else use up the first of `typed`, else roll a new one."""
    earlier = (step.throw for step in steps if isinstance(step, Cast) and step.side == wanted.side)
    given = {wanted.question: typed.pop(0)} if typed else {}
    dice = RunDice(fixture, f"{SCREEN}/{wanted.side}", earlier, given, may_roll=may_roll)
    with suppress(NotRolled):
        dice.roll(wanted.die, wanted.question)
    return next(iter(dice.throws), None)


def rolled_and_undone(undone: Iterable[BoutTapData]) -> tuple[tuple[BoutStep, ...], ...]:
    """Group undone taps into moves, and keep those that the server had rolled for."""
    moves: list[list[BoutStep]] = []
    for tapped in undone:
        if tapped.setup or not moves or any(isinstance(step, MovePick) for step in tapped.steps):
            moves.append([])
        moves[-1] += tapped.steps
    return tuple(tuple(steps) for steps in moves if rolls_in(steps))

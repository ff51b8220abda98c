"""The bout sheet's taps, and its dice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from duels.rules.bout import Setup
from duels.rules.script import Cast, Pick, Step, Wanted
from leagues.models import Fixture
from leagues.replays import dice_prefix, rolls_for
from ledger.dice import NotRolled, Source, Throw
from ledger.rolls import LeagueDice

SCREEN = "bout"


@dataclass(frozen=True)
class Tapped:
    """The first tap holds the setup. `own_dice`: the players meant to type the dice."""

    steps: tuple[Step, ...]
    setup: Setup | None = None
    own_dice: bool = False

    @property
    def data(self) -> dict[str, Any]:
        return dict(TAPPED.dump_python(self, mode="json"))


TAPPED = TypeAdapter(Tapped)


def occasion(fixture: Fixture, wanted: Wanted, steps: Sequence[Step]) -> str:
    """Each side has a run of server dice for each question. One that is undone is the next in its run again."""
    asked = (wanted.side, wanted.question, wanted.die.name, Source.SERVER)
    casts = (each for each in steps if isinstance(each, Cast))
    used = sum((each.side, each.throw.question, each.throw.die, each.throw.source) == asked for each in casts)
    return f"{dice_prefix(fixture)}{SCREEN}/{wanted.side}/{wanted.question}:{used + 1}"


def server_rolls(fixture: Fixture) -> set[int]:
    """The ids of the dice that the server has rolled on the sheet, undone or not. A replay starts with none."""
    return set(rolls_for(fixture).filter(occasion__contains=f"/{SCREEN}/").values_list("pk", flat=True))


def rolls_in(steps: Iterable[Step]) -> set[int]:
    return {step.throw.roll for step in steps if isinstance(step, Cast) and step.throw.roll}


class BoutDice:
    """What a tap rolls with: a die that the server has already rolled, else a typed one, else a new one."""

    def __init__(self, fixture: Fixture, typed: Iterable[int] = (), *, may_roll: bool = False) -> None:
        self._fixture, self._may_roll = fixture, may_roll
        self.typed = list(typed)

    def __call__(self, wanted: Wanted, steps: Sequence[Step]) -> Throw | None:
        fixture, typed = self._fixture, {wanted.question: self.typed.pop(0)} if self.typed else {}
        asked = occasion(fixture, wanted, steps)
        dice = LeagueDice(fixture.league_id, asked, typed, may_roll=self._may_roll, fixture_id=fixture.pk)
        try:
            dice.roll(wanted.die, wanted.question)
        except NotRolled:
            return None
        return dice.throws[0]


def rolled_and_undone(undone: Iterable[Tapped]) -> tuple[tuple[Step, ...], ...]:
    """The moves that were taken back once the server had rolled for them, each with its dice."""
    moves: list[list[Step]] = []
    for tapped in undone:
        if tapped.setup or not moves or any(isinstance(step, Pick) for step in tapped.steps):
            moves.append([])
        moves[-1] += tapped.steps
    return tuple(tuple(e) for e in moves if rolls_in(e))

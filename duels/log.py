"""The bout sheet's taps, and its dice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from duels.rules.bout import Setup
from duels.rules.script import Cast, Step, Wanted
from leagues.models import Fixture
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


def _occasions(fixture: Fixture) -> str:
    return f"fixture:{fixture.pk}/bout/"


def occasion(fixture: Fixture, wanted: Wanted, steps: Sequence[Step]) -> str:
    """Each side has a run of server dice for each question. One that is undone is the next in its run again."""
    asked = (wanted.side, wanted.question, wanted.die.name, Source.SERVER)
    casts = (each for each in steps if isinstance(each, Cast))
    used = sum((each.side, each.throw.question, each.throw.die, each.throw.source) == asked for each in casts)
    return f"{_occasions(fixture)}{wanted.side}/{wanted.question}:{used + 1}"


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


def unused_rolls(fixture: Fixture, steps: Iterable[Step]) -> list[Throw]:
    """What the server rolled for this bout, and was undone."""
    used = {each.throw.roll for each in steps if isinstance(each, Cast)}
    rolls = fixture.rolls.filter(occasion__startswith=_occasions(fixture)).order_by("pk")
    return [Throw(each.question, each.die, each.value, Source.SERVER, each.pk) for each in rolls if each.pk not in used]

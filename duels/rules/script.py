"""The dice and choices of a bout. Answers are stored as a list of steps, and the run stops where they do."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from duels.rules.outcome import Ending
from ledger.dice import Dice, Die, ImpossibleRoll, Paused, Throw
from ledger.replay import Replay

YIELD = "yield"
MID_BLOW = ("defence", "fall", "missile", "flight")  # The prompts at which it is too late to yield.
Terms = tuple[tuple[str, int], ...]  # What a figure adds up from: each term's key, and its value.


def terms(base: tuple[str, int], **modifiers: int) -> Terms:
    """List a base figure and its modifiers, leaving out those of 0."""
    return (base, *((key, value) for key, value in modifiers.items() if value))


@dataclass(frozen=True)
class Working:
    """A working is the arithmetic behind a roll."""

    terms: Terms

    @property
    def total(self) -> int:
        return sum(value for _key, value in self.terms)


@dataclass(frozen=True)
class MovePick:
    side: int
    move: str


@dataclass(frozen=True)
class Cast:
    side: int
    throw: Throw


BoutStep = MovePick | Cast


@dataclass(frozen=True)
class MoveOffer:
    """This is a move that a fighter is offered. `bar` is the key of the reason why he cannot make it."""

    side: int
    move: str
    bar: str = ""
    chance: Fraction | None = None
    workings: tuple[Working, ...] = ()


@dataclass(frozen=True)
class MoveChoice:
    prompt: str
    side: int
    offers: list[MoveOffer]

    @property
    def legal(self) -> list[MoveOffer]:
        return [offer for offer in self.offers if not offer.bar]

    @property
    def may_yield(self) -> bool:
        return self.prompt not in MID_BLOW


@dataclass(frozen=True)
class Wanted:
    """The bout waits for this die. Nobody yields while a blow is being worked out."""

    side: int
    die: Die
    question: str
    working: Working | None
    may_yield: bool


@dataclass(frozen=True)
class StoryLine:
    """A line tells what happened once `steps` steps had been taken."""

    key: str
    side: int
    steps: int
    working: Working | None
    throws: tuple[Throw, ...]
    values: dict[str, Any] = field(default_factory=dict)


class Over(Exception):
    def __init__(self, winner: int | None, ending: Ending) -> None:
        super().__init__(ending)
        self.winner, self.ending = winner, ending


class IllegalStep(Exception):
    def __init__(self, step: BoutStep, bar: str) -> None:
        super().__init__(bar)
        self.step, self.bar = step, bar


Supply = Callable[[Wanted, Sequence[BoutStep]], Throw | None]  # Dice past the last step, given the steps so far.


class Script(Replay):
    def __init__(self, steps: Iterable[BoutStep], supply: Supply | None = None) -> None:
        super().__init__([])
        self.steps = list(steps)
        self.taken = 0
        self.story: list[StoryLine] = []
        self.waits: MoveChoice | Wanted | None = None
        self._supply = supply

    def _next(self, *, may_yield: bool) -> BoutStep | None:
        if self.taken == len(self.steps):
            return None
        step = self.steps[self.taken]
        self.taken += 1
        if isinstance(step, MovePick) and step.move == YIELD:
            if not may_yield:
                raise IllegalStep(step, "mid-blow")
            raise Over(1 - step.side, Ending.YIELD)
        return step

    def choose(
        self, prompt: str, side: int, picks: Sequence[MovePick], offer: Callable[[MovePick], MoveOffer]
    ) -> MovePick:
        step = self._next(may_yield=prompt not in MID_BLOW)
        if step is None:
            self.waits = MoveChoice(prompt, side, list(map(offer, picks)))
            raise Paused
        if isinstance(step, Cast):
            raise IllegalStep(step, "no-die")
        if step not in picks:
            raise IllegalStep(step, "not-now" if step.side == side else "not-his-turn")
        if bar := offer(step).bar:
            raise IllegalStep(step, bar)
        return step

    def roll(self, side: int, die: Die, question: str, working: Working | None = None, *, calm: bool = False) -> int:
        """Take the next die. A `calm` one falls between two blows, when a fighter may yield."""
        wanted = Wanted(side, die, question, working, calm)
        if self.taken == len(self.steps) and self._supply and (throw := self._supply(wanted, self.steps)):
            self.steps.append(Cast(side, throw))
        step = self._next(may_yield=calm)
        if step is None:
            self.waits = wanted
            raise Paused
        if isinstance(step, MovePick) or (step.side, step.throw.question, step.throw.die) != (side, question, die.name):
            raise IllegalStep(step, "die-first")
        if step.throw.value not in die.faces:
            raise ImpossibleRoll(die, step.throw.value)
        self.throws.append(step.throw)
        return step.throw.value

    def dice(self, side: int) -> Dice:
        return _Hand(self, side)

    def say(self, key: str, side: int, working: Working | None = None, **values: Any) -> None:
        """Add a line to the story, with the dice rolled since the last one."""
        self.story.append(StoryLine(key, side, self.taken, working, tuple(self.take()), values))


class _Hand(Dice):
    """These are one side's dice, for a rule that is also rolled outside a bout."""

    def __init__(self, script: Script, side: int) -> None:
        super().__init__()
        self._script, self._side = script, side

    def _throw(self, die: Die, question: str) -> Throw:
        self._script.roll(self._side, die, question)
        return self._script.throws[-1]

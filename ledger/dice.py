"""Dice, and the ways a rule can come by their values. Plain Python."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import StrEnum
from itertools import count as counting
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Die:
    name: str
    faces: tuple[int, ...]

    @classmethod
    def of(cls, sides: int) -> "Die":
        return cls(f"D{sides}", tuple(range(1, sides + 1)))


D3 = Die.of(3)
D6 = Die.of(6)
D16 = Die.of(16)
D66 = Die("D66", tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7)))
D68 = Die("D68", tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 9)))


class Source(StrEnum):
    SERVER = "server"
    TYPED = "typed"


@dataclass(frozen=True)
class Throw:
    """One die as it fell. `roll` is the id of the stored roll, for the server's dice in a league."""

    question: str
    die: str
    value: int
    source: Source
    roll: int | None = None


class ImpossibleRoll(ValueError):
    def __init__(self, die: Die, value: int) -> None:
        super().__init__(f"a {die.name} cannot show {value}")
        self.die = die
        self.value = value


class Paused(Exception):
    """A rule has asked for something that nobody has given yet."""


class NotRolled(Paused):
    """A rule needs a die that nobody has rolled yet."""

    def __init__(self, question: str, die: Die | None = None) -> None:
        super().__init__(question)
        self.question = question
        self.die = die


system_random = random.SystemRandom()
_seeded: ContextVar[random.Random | None] = ContextVar("seeded", default=None)


def chance() -> random.Random:
    """The system's random source, unless `seeded` has replaced it."""
    return _seeded.get() or system_random


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Make the server's dice repeatable, for the example leagues and tests."""
    token = _seeded.set(random.Random(seed))
    try:
        yield
    finally:
        _seeded.reset(token)


def several(count: int, die: Die, question: str) -> dict[str, Die]:
    """The questions of a roll such as 2D6."""
    return {f"{question}-{nth}": die for nth in range(1, count + 1)}


def tries(question: str) -> Iterator[str]:
    """Name a roll, then each time that it is rolled again."""
    return (f"{question}-{again}" if again else question for again in counting())


def stem_of(question: str) -> str:
    """A question that is asked several times has a suffix, as in "mvp-2". This is what comes before it."""
    return question.partition("-")[0]


class Dice(ABC):
    """What a rule rolls with. It remembers every throw, in order."""

    def __init__(self) -> None:
        self.throws: list[Throw] = []

    def roll(self, die: Die, question: str) -> int:
        throw = self._throw(die, question)
        if throw.value not in die.faces:
            raise ImpossibleRoll(die, throw.value)
        self.throws.append(throw)
        return throw.value

    @property
    def values(self) -> list[int]:
        return [throw.value for throw in self.throws]

    def total(self, count: int, die: Die, question: str) -> int:
        return sum(self.roll(die, asked) for asked in several(count, die, question))

    def pick(self, among: int, question: str) -> int:
        """An index at random. One alone needs no die."""
        return self.roll(Die.of(among), question) - 1 if among > 1 else 0

    def until_decided(self, attempt: Callable[["Dice", int], T | None]) -> T:
        """Roll ties again. `attempt` is given these dice and its own number, and answers None for a tie."""
        return next(result for nth in counting(1) if (result := attempt(self, nth)) is not None)

    @abstractmethod
    def _throw(self, die: Die, question: str) -> Throw: ...


class ListedDice(Dice):
    """Values in the order the rules use them; those that are missing get rolled."""

    def __init__(self, values: Iterable[int] = ()) -> None:
        super().__init__()
        self._values = iter(values)

    def _throw(self, die: Die, question: str) -> Throw:
        value = next(self._values, None)
        if value is None:
            return Throw(question, die.name, chance().choice(die.faces), Source.SERVER)
        return Throw(question, die.name, value, Source.TYPED)


class TypedDice(Dice):
    """Values by the question they answer; one that is missing raises `NotRolled`."""

    def __init__(self, typed: Mapping[str, int]) -> None:
        super().__init__()
        self._typed = typed

    def _throw(self, die: Die, question: str) -> Throw:
        if question not in self._typed:
            raise NotRolled(question, die)
        return Throw(question, die.name, self._typed[question], Source.TYPED)


class Asking(TypedDice):
    """Runs a rule to its end only to learn which dice are `missing`."""

    def __init__(self, typed: Mapping[str, int]) -> None:
        super().__init__(typed)
        self.missing: list[str] = []

    def _throw(self, die: Die, question: str) -> Throw:
        try:
            return super()._throw(die, question)
        except NotRolled:
            self.missing.append(question)
            return Throw(question, die.name, die.faces[0], Source.TYPED)


class Rerolled(Dice):
    """A rule run again: the `kept` throws stand, apart from the roll whose questions start with `stem`."""

    def __init__(self, dice: Dice, kept: Iterable[Throw], stem: str) -> None:
        super().__init__()
        self._dice, self._stem = dice, stem
        self._kept = {(throw.question, throw.die): throw for throw in kept}

    def _throw(self, die: Die, question: str) -> Throw:
        if stem_of(question) == self._stem:
            question += "-again"
        elif (question, die.name) in self._kept:
            return self._kept[question, die.name]
        self._dice.roll(die, question)
        return self._dice.throws[-1]

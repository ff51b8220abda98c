"""The exact odds of a rule, found by running it down every path that its dice can take. Plain Python."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any, Generic, TypeVar

from ledger.dice import Dice, Die, Source, Throw

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")


@dataclass(frozen=True)
class Odds(Generic[T]):
    chances: dict[T, Fraction]  # Of the results that can happen.
    questions: list[str]  # Every die that might be asked for, in order.

    def of(self, result: T) -> Fraction:
        return self.chances.get(result, Fraction(0))


@dataclass
class _Fork:
    branches: list[tuple[Any, Fraction]]
    taken: int = 0


class _Walker(Dice):
    """Each run follows the forks met so far, and takes the first branch of any new one."""

    def __init__(self) -> None:
        super().__init__()
        self.forks: list[_Fork] = []
        self.depth = 0
        self.ranks: dict[str, int] = {}

    def _follow(self, branches: Callable[[], list[tuple[Any, Fraction]]]) -> Any:
        if self.depth == len(self.forks):
            self.forks.append(_Fork(branches()))
        fork = self.forks[self.depth]
        self.depth += 1
        return fork.branches[fork.taken][0]

    def _note(self, question: str, rank: int) -> None:
        self.ranks[question] = max(rank, self.ranks.get(question, 0))

    def _throw(self, die: Die, question: str) -> Throw:
        self._note(question, self.depth)
        value = self._follow(lambda: [(face, Fraction(1, len(die.faces))) for face in die.faces])
        return Throw(question, die.name, value, Source.TYPED)

    def until_decided(self, attempt: Callable[[Dice, int], R | None]) -> R:
        """However many ties come first, the deciding attempt has the odds of one that is no tie."""

        def branches() -> list[tuple[Any, Fraction]]:
            once = odds(lambda dice: attempt(dice, 1))
            for question in once.questions:
                self._note(question, self.depth)
            decided = 1 - once.of(None)
            return [(result, chance / decided) for result, chance in once.chances.items() if result is not None]

        result: R = self._follow(branches)
        return result

    def turn_back(self) -> bool:
        """Prepare the next path. False: there is none."""
        self.depth, self.throws = 0, []
        while self.forks and self.forks[-1].taken == len(self.forks[-1].branches) - 1:
            self.forks.pop()
        if self.forks:
            self.forks[-1].taken += 1
        return bool(self.forks)


def odds(rule: Callable[[Dice], T]) -> Odds[T]:
    walker = _Walker()
    chances: dict[T, Fraction] = defaultdict(Fraction)
    while True:
        result = rule(walker)
        chances[result] += prod(fork.branches[fork.taken][1] for fork in walker.forks)
        if not walker.turn_back():
            return Odds(dict(chances), sorted(walker.ranks, key=walker.ranks.__getitem__))

"""What a result is worth."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from leagues.rules.standings import POINTS, Outcome


class Test(StrEnum):
    AT_LEAST = "at-least"
    AT_MOST = "at-most"
    EXACTLY = "exactly"


_TESTS = {Test.AT_LEAST: operator.ge, Test.AT_MOST: operator.le, Test.EXACTLY: operator.eq}


@dataclass(frozen=True)
class Bonus:
    """Points for a figure of one match. Negative ones are a penalty."""

    figure: str
    test: Test
    threshold: int
    points: int

    def is_earned(self, figures: Mapping[str, int]) -> bool:
        return bool(_TESTS[self.test](figures.get(self.figure, 0), self.threshold))


@dataclass(frozen=True)
class Terms:
    """A season's terms for one of its game's showdowns. Points that are not set are those of any win or loss."""

    key: str
    forbidden: bool = False
    win: int | None = None
    loss: int | None = None


@dataclass(frozen=True)
class Scoring:
    win: int = POINTS[Outcome.WIN]
    draw: int = POINTS[Outcome.DRAW]
    loss: int = POINTS[Outcome.LOSS]
    forfeit: int = 0  # For the side that did not come, instead of a loss's.
    bye: int = POINTS[Outcome.WIN]  # In a Swiss round.
    bonuses: tuple[Bonus, ...] = ()
    tie_breaks: tuple[str, ...] | None = None  # None: the game's.
    showdowns: tuple[Terms, ...] = ()

    def terms(self, showdown: str) -> Terms:
        return next((terms for terms in self.showdowns if terms.key == showdown), Terms(showdown))

    def for_outcome(self, outcome: Outcome, showdown: str = "") -> int:
        terms = self.terms(showdown)
        own = terms.win if outcome is Outcome.WIN else terms.loss
        usual = {Outcome.WIN: self.win, Outcome.DRAW: self.draw, Outcome.LOSS: self.loss}[outcome]
        return usual if own is None else own

    def earned(self, figures: Mapping[str, int]) -> list[Bonus]:
        return [bonus for bonus in self.bonuses if bonus.is_earned(figures)]

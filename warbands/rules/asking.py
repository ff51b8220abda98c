"""The dice and choices of a warband's rules. Answers are stored by the question that they answer."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ledger.dice import D6, Dice, Die, Paused, Source
from ledger.replay import Replay

SET_ASIDE = "set_aside"
_AMOUNT = re.compile(r"(?:(\d*)D(\d))?(?:x(\d+))?\+?(\d*)")


def that_hold(conditions: Mapping[str, object]) -> list[str]:
    """List the keys whose condition is true, in order."""
    return [key for key, holds in conditions.items() if holds]


class Undecided(Paused):
    def __init__(self, question: str, options: Sequence[str]) -> None:
        super().__init__(question)
        self.question, self.options = question, list(options)


class Asker(Replay):
    """It numbers each question after its stem: "injury-1", "injury-2". An option is "sort:key", as in "stat:WS"."""

    def __init__(self, dice: Dice, answers: Mapping[str, str] | None = None) -> None:
        super().__init__(dice.throws)
        self.dice = dice
        self._answers = answers or {}
        self._asked = Counter[str]()
        self.answered: list[str] = []  # The questions that a person has answered, in order.
        self.fixed = 0  # How many of those came before a server's roll, and so cannot be taken back.
        self.told: list[str] = []  # What has been settled on the way, as options.
        self.hand: Sequence[int] = ()  # The dice that the next choice is about.
        self.target = 0  # What the next roll has to reach.

    def _question(self, stem: str) -> str:
        self._asked[stem] += 1
        return f"{stem}-{self._asked[stem]}"

    def roll(self, stem: str, die: Die = D6) -> int:
        question = self._question(stem)
        value = self.dice.roll(die, question)
        if self.dice.throws[-1].source is Source.SERVER:
            self.fixed = len(self.answered)
        else:
            self.answered.append(question)
        return value

    def set_aside(self) -> None:
        """The last die does not count. It stays on record, under a label that says so."""
        last = self.dice.throws[-1]
        self.dice.throws[-1] = replace(last, question=f"{SET_ASIDE}-{last.question}")
        self.told.append(f"again:{last.value}")

    def total(self, stem: str, count: int = 2) -> int:
        return sum(self.roll(stem) for _die in range(count))

    def amount(self, stem: str, formula: str | int) -> int:
        """Roll a formula such as 20, "D3", "2D6x5" or "D6+1"."""
        match = _AMOUNT.fullmatch(str(formula))
        if match is None:
            raise ValueError(formula)
        count, sides, times, plus = match.groups()
        rolled = sum(self.roll(stem, Die.of(int(sides))) for _die in range(int(count or 1))) if sides else 0
        return rolled * int(times or 1) + int(plus or 0)

    def choose(self, stem: str, options: Sequence[str], *, even_alone: bool = False) -> str:
        """Return the key of the chosen option. One alone needs no asking."""
        question = self._question(stem)
        if len(options) == 1 and not even_alone:
            return options[0].partition(":")[2]
        if (answer := self._answers.get(question, "")) not in options:
            raise Undecided(question, options)
        self.answered.append(question)
        return answer.partition(":")[2]

    def agrees(self, stem: str, yes: str, no: str) -> bool:
        return self.choose(stem, [f"word:{yes}", f"word:{no}"]) == yes

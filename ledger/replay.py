"""Rules that need dice and choices one at a time, such as a duel or a warband's decision.

Such a rule is straight-line code. It is run from its start on every request, with the answers given so far, and stops
at the first that it lacks. Each game subclasses `Replay` to read those answers in the shape that it stores.
"""

from collections.abc import Callable

from ledger.dice import Paused, Throw


class Replay:
    def __init__(self, throws: list[Throw]) -> None:
        self.throws = throws
        self._taken = 0

    def run(self, rule: Callable[[], object]) -> Paused | None:
        """Returns what the rule waits for, unless it has run to its end."""
        try:
            rule()
        except Paused as paused:
            return paused
        return None

    def take(self) -> list[Throw]:
        """The throws since the last call, to go with the next thing that the rule records."""
        throws = self.throws[self._taken :]
        self._taken = len(self.throws)
        return throws

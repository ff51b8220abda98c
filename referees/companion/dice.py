"""The dice of a call."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from leagues.models import Fixture
from leagues.replays import dice_prefix
from ledger.dice import Dice, Die, Throw
from ledger.rolls import LeagueDice
from referees.companion.log import Logged


class CallDice(Dice):
    """Each question has its own run of server dice in a match. One that is undone is the next in its run again."""

    def __init__(self, fixture: Fixture, log: Iterable[Logged], typed: Mapping[str, int], *, may_roll: bool) -> None:
        super().__init__()
        self._fixture, self._typed, self._may_roll = fixture, typed, may_roll
        self._used: dict[tuple[str, str], set[int]] = defaultdict(set)
        for throw in (throw for each in log if not each.tap.undone for throw in each.call.throws):
            self._used[throw.question, throw.die] |= {throw.roll} if throw.roll else set()

    def _throw(self, die: Die, question: str) -> Throw:
        fixture = self._fixture
        occasion = f"{dice_prefix(fixture)}call/{question}:{len(self._used[question, die.name]) + 1}"
        dice = LeagueDice(fixture.league_id, occasion, self._typed, may_roll=self._may_roll, fixture_id=fixture.pk)
        dice.roll(die, question)
        return dice.throws[0]

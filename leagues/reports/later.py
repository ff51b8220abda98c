"""What a game gives and is given, so that a change to the past reaches the matches that came after it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from leagues.models import Competitor, Fixture, League
from leagues.reports.match import Difference
from leagues.reports.sheets import Sheet
from ledger.past import Pasts, Subject


@dataclass(frozen=True)
class LaterMatch:
    """A report that was filed after the change's place in the ledger. One that is not settled may have no `place`."""

    fixture: Fixture
    sheet: Sheet
    place: int | None


@dataclass(frozen=True)
class Interval:
    """A stretch of one competitor's history: from the place `since` up to its next match, if it has one."""

    league: League
    competitor: Competitor
    since: int
    until: LaterMatch | None
    may_roll: bool

    def holds(self, position: int) -> bool:
        return self.since <= position and not (self.until and self.until.place and self.until.place <= position)


@dataclass(frozen=True)
class KnockOnRules:
    # Whose histories these subjects are in, as `Conflict.owner` names them.
    owners: Callable[[Collection[Subject]], set[str]]
    # The sheet, with what it had copied from the rosters brought up to date wherever the two pasts differ.
    restate: Callable[[LaterMatch, Pasts], Sheet]
    # Works out again what the rules did between two matches. Each difference comes with the match that it followed.
    between: Callable[[Interval, Pasts], Iterable[tuple[int, Difference]]]
    unrolled: Collection[str]  # The kinds of effect that stand in a preview for dice that nobody has rolled.
    # Given the restated sheet: whether the steps could now do something else. It only spares the planning.
    bears: Callable[[LaterMatch, Sheet, Pasts], bool] = lambda later, restated, pasts: True

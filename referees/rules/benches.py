"""Says what a team has bought or prayed for that bears on the referee's calls. The favours are a stored format."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from teams.rules.hires import Lasts, Prayer

# The editions in which Under Scrutiny sees only the fouls that break armour.
SCRUTINY_NEEDS_ARMOUR = frozenset({"bb2025"})


class Favour(StrEnum):
    """Those that are Prayers have a Prayer's key."""

    BIASED_REFEREE = "biased_referee"
    FRIENDS = "friends_with_the_ref"
    SCRUTINY = "under_scrutiny"


IN_AN_ARGUMENT = (Favour.BIASED_REFEREE, Favour.FRIENDS)


class BribeMove(Enum):
    WON = auto()  # At a kick-off.
    ADDED = auto()  # By hand.
    SPENT = auto()
    KEPT = auto()  # Rolled, and not spent.
    UNCOUNTED = auto()  # Spent in a log that kept no count, so it is never missing.


@dataclass(frozen=True)
class Bribes:
    left: int
    missing: int  # Rolled, but no longer in the line-up.


@dataclass(frozen=True)
class Bench:
    """Holds what a team's line-up says, whatever has been spent or has lapsed since."""

    bribes: int = 0
    has_biased_referee: bool = False
    prayers: tuple[Prayer, ...] = ()

    def bribes_after(self, moves: Iterable[BribeMove]) -> Bribes:
        """A bribe that is added by hand first makes up for one that is missing."""
        left, missing = self.bribes, 0
        for move in moves:
            if move in (BribeMove.SPENT, BribeMove.KEPT) and not left:
                left, missing = 1, missing + 1
            if move is BribeMove.ADDED and missing:
                missing -= 1
            elif move in (BribeMove.ADDED, BribeMove.WON):
                left += 1
            elif move is not BribeMove.KEPT:
                left = max(left - 1, 0)
        return Bribes(left, missing)

    def prayers_left(self, held: Mapping[Lasts, Iterable[str]]) -> list[Prayer]:
        """List the Prayers in force. `held` has those that the team had when the last drive, and half, ended."""
        lapsed = Counter((lasts, key) for lasts, keys in held.items() for key in keys)
        left = Counter((prayer.lasts, prayer.key) for prayer in self.prayers) - lapsed
        return list({prayer.key: prayer for prayer in self.prayers if (prayer.lasts, prayer.key) in left}.values())

"""Says what a team has bought or prayed for that bears on the referee's calls. The favours are a stored format."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from teams.rules.hires import Lasts, Prayer

# The editions in which Under Scrutiny sees only the fouls that break armour.
SCRUTINY_NEEDS_ARMOUR = frozenset({"bb2025"})


class Favour(StrEnum):
    """Those that are Prayers have a Prayer's key."""

    BIASED_REFEREE = "biased_referee"
    FRIENDS = "friends_with_the_ref"
    SCRUTINY = "under_scrutiny"


IN_AN_ARGUMENT = (Favour.BIASED_REFEREE, Favour.FRIENDS)


@dataclass(frozen=True)
class Bench:
    """Holds what a team's line-up says, whatever has been spent or has lapsed since."""

    bribes: int = 0
    has_biased_referee: bool = False
    prayers: tuple[Prayer, ...] = ()

    def bribes_left(self, changes: Iterable[int]) -> int:
        """A bribe that was spent with none on record leaves no debt."""
        left = self.bribes
        for change in changes:
            left = max(left + change, 0)
        return left

    def prayers_left(self, held: Mapping[Lasts, Iterable[str]]) -> list[Prayer]:
        """List the Prayers in force. `held` has those that the team had when the last drive, and half, ended."""
        lapsed = Counter((lasts, key) for lasts, keys in held.items() for key in keys)
        left = Counter((prayer.lasts, prayer.key) for prayer in self.prayers) - lapsed
        return list({prayer.key: prayer for prayer in self.prayers if (prayer.lasts, prayer.key) in left}.values())

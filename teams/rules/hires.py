"""What a team can hire for one match: inducements and star players, and the Prayers that may come with them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

from leagues.rules.names import Name
from teams.rules.rosters import Position, Roster

ANY_TEAM = "any"


class Does(StrEnum):
    """Says how an inducement bears on a report. Most only cost money."""

    NOTHING = ""
    APOTHECARY = "apothecary"
    REGENERATION = "regeneration"  # One failed Regeneration is rolled again.
    REGENERATION_OR_APOTHECARY = "regeneration-or-apothecary"
    BRIBE = "bribe"
    REFEREE = "referee"
    JOURNEYMEN = "journeymen"
    PRAYER = "prayer"
    STAR = "star"
    MERCENARY = "mercenary"


@dataclass(frozen=True)
class Terms:
    cost: int
    most: int


@dataclass(frozen=True)
class Inducement:
    """The one that `does` stars or mercenaries has no cost of its own, and caps their number."""

    key: str
    name: Name
    effect: Name
    terms: Terms
    does: Does = Does.NOTHING
    only_for: tuple[str, ...] = ()
    apothecary: bool | None = None  # Only for the rosters that may have one, or for those that may not.
    discounted: tuple[str, ...] = ()
    discount: Terms | None = None
    surcharge: int = 0
    skill_cost: int = 0
    not_with_star: str = ""
    unique: bool = False  # As with a star, the two teams may not be able to share him.
    retired: bool = False

    def terms_for(self, roster: Roster, keys: Collection[str]) -> Terms | None:
        """Return its price and its cap for a team, or None if that team cannot have it."""
        if self.retired or self.apothecary not in (None, roster.apothecary):
            return None
        if self.only_for and not any(key in keys for key in self.only_for):
            return None
        return self.discount if any(key in keys for key in self.discounted) else self.terms


@dataclass(frozen=True)
class Star:
    """His `profile` has his name, his price and his figures. A pair's price is the sum of the two."""

    key: str
    profile: Position
    plays_for: tuple[str, ...]
    not_for: tuple[str, ...] = ()
    special_rule: str = ""  # Only its name: it acts on the pitch.
    hired_with: str = ""
    mega_star: bool = False
    unconfirmed: bool = False
    retired: bool = False

    @property
    def name(self) -> str:
        return self.profile.name.en

    @property
    def cost(self) -> int:
        return self.profile.cost

    def plays_with(self, keys: Collection[str]) -> bool:
        is_wanted = any(key == ANY_TEAM or key in keys for key in self.plays_for)
        return is_wanted and not self.retired and not any(key in keys for key in self.not_for)


class Lasts(StrEnum):
    DRIVE = "drive"
    HALF = "half"
    MATCH = "match"


@dataclass(frozen=True)
class Prayer:
    key: str
    name: Name
    effect: Name
    lasts: Lasts
    spp: Mapping[str, int]  # The least that a deed earns, or a casualty of some cause.

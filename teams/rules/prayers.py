"""These rules say which Prayers to Nuffle are answered, and what they do to SPP."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ledger.dice import D16, Dice, tries
from teams.rules.catalogue import Catalogue
from teams.rules.events import Act, Happening
from teams.rules.hires import Lasts, Prayer

MOST_PRAYERS = 30


@dataclass(frozen=True)
class Answered:
    """Records a Prayer on a draft. `nth` names its die, and `since` counts the touchdowns before it."""

    key: str
    nth: int
    won: bool = False  # At a kick-off.
    since: int = 0

    @property
    def label(self) -> str:
        """Tell it from the team's other Prayers."""
        return f"won-{self.nth}" if self.won else str(self.nth)


def question(nth: int) -> str:
    return f"prayer-{nth}"


def roll(catalogue: Catalogue, in_force: Collection[str], dice: Dice, nth: int) -> Prayer:
    """One that is in force already is rolled again. At least one must not be."""
    prayers = (catalogue.prayers[dice.roll(D16, asked) - 1] for asked in tries(question(nth)))
    return next(prayer for prayer in prayers if prayer.key not in in_force)


def deed_of(event: Happening) -> str:
    """Name an event as a Prayer's `spp` does."""
    return (event.by or "") if event.act is Act.CASUALTY else event.act


def rewarding(prayers: Iterable[Prayer], event: Happening) -> Prayer | None:
    """Find the Prayer that rewards this event. Only the coaches can tell that a drive's was still in force."""
    in_force = (prayer for prayer in prayers if prayer.lasts is Lasts.MATCH or event.in_prayer)
    return next((prayer for prayer in in_force if deed_of(event) in prayer.spp), None)

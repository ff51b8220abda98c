"""These types record what happened in a match, as a filed report holds it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from teams.rules.building import MOST_PLAYERS, Staff
from teams.rules.concessions import Concession
from teams.rules.editions import Edition, Friendly, edition_under
from teams.rules.hires import Does
from teams.rules.inducements import Wallet
from teams.rules.mvp import MvpPick

MOST_EVENTS = 200
MOST_HIRES = 30  # Inducements, stars and mercenaries, for one team.
MOST_TOUCHDOWNS = 99


class Act(StrEnum):
    TOUCHDOWN = "touchdown"
    COMPLETION = "completion"
    INTERCEPTION = "interception"
    CASUALTY = "casualty"
    SEND_OFF = "send-off"
    MVP = "mvp"  # Or a nominee, where the MVP is drawn among several.
    DEFLECTION = "deflection"
    THROW = "throw"
    LANDING = "landing"
    CATCH = "catch"  # It counts only under a Prayer.
    AWARDED = "awarded"  # Who gets the SPP of a touchdown that a concession awards.


class By(StrEnum):
    """What caused a casualty, or who called a sending-off."""

    BLOCK = "block"
    FOUL = "foul"
    CROWD = "crowd"
    ACCIDENT = "accident"
    REFEREE = "referee"
    REPLACEMENT = "replacement"
    BIASED = "biased"  # The opponent's Biased Referee.
    ARM_BAR = "arm-bar"
    LETHAL_FLIGHT = "lethal-flight"
    SPECIAL_ACTION = "special-action"


# Where the edition says so, these casualties earn their SPP to a culprit who has the skill.
BY_SKILL = {By.ARM_BAR: "arm_bar", By.LETHAL_FLIGHT: "lethal_flight", By.SPECIAL_ACTION: "violent_innovator"}
WITH_CULPRIT = (By.BLOCK, By.FOUL, By.CROWD, *BY_SKILL)
CAUSES = {
    Act.CASUALTY: (By.BLOCK, By.FOUL, By.CROWD, By.ACCIDENT, By.REFEREE, *BY_SKILL),
    Act.SEND_OFF: (By.REFEREE, By.REPLACEMENT, By.BIASED),
}


class Phase(StrEnum):
    MATCH = "match"
    OVERTIME = "overtime"
    SHOOTOUT = "shootout"


REGENERATED = "regenerated"


@dataclass(frozen=True)
class Given:
    """Holds what the coaches say of an injury: some dice, or a bare result. With neither, the server rolls."""

    dice: Mapping[str, int] = field(default_factory=dict)
    result: str | None = None  # A harm's key, or REGENERATED.
    apothecary: bool = False
    reroll_regeneration: bool = False  # If it fails.


@dataclass(frozen=True)
class Happening:
    """`side` and `player` did it, or for a casualty suffered it. No player: one who is not on the roster."""

    act: Act
    side: int
    player: int | None = None
    by: By | None = None
    culprit: int | None = None
    injury: Given = field(default_factory=Given)
    phase: Phase = Phase.MATCH
    in_prayer: bool = False  # It happened in the drive for which its culprit's team had a Prayer.


class HireRole(StrEnum):
    """Says what was hired for one match only."""

    INDUCEMENT = "inducement"
    STAR = "star"
    MERCENARY = "mercenary"
    JOURNEYMAN = "journeyman"


@dataclass(frozen=True)
class PlayerCard:
    """Records a player as he was at kick-off."""

    hired: bool = True
    learnt: tuple[str, ...] = ()
    hatreds: tuple[str, ...] = ()
    changes: tuple[tuple[str, int], ...] = ()
    niggling: int = 0
    spp: int = 0
    advances: int = 0
    added_value: int = 0
    position_key: str = ""


@dataclass(frozen=True)
class Shirt:
    player: int
    number: int
    name: str
    card: PlayerCard | None = None

    def __str__(self) -> str:
        return f"#{self.number} {self.name}".strip()


@dataclass(frozen=True)
class Hire:
    """A hire is an inducement. A star or a mercenary also has a shirt. With no `item`, it is only a typed name."""

    key: str
    role: HireRole
    name: str
    price: int
    player: int | None = None
    item: str = ""  # The key of an inducement or a star, or a mercenary's position.
    does: Does = Does.NOTHING
    skill: str = ""  # A mercenary's.
    rookies: int = 0  # The journeymen that it brought.


def price_of(hires: Iterable[Hire]) -> int:
    return sum(hire.price for hire in hires)


@dataclass(frozen=True)
class Lineup:
    """`paid` is the part of its hires' price that comes out of its treasury."""

    playing: tuple[Shirt, ...]
    absent: tuple[Shirt, ...]
    staff: Staff | None = None
    treasury: int = 0
    value: int = 0
    hires: tuple[Hire, ...] = ()
    petty_cash: int = 0
    paid: int = 0
    prayers: tuple[str, ...] = ()  # The keys of those that were answered.
    won_prayers: int = 0  # The last so many of them were won at kick-offs.

    @property
    def books(self) -> tuple[Shirt, ...]:
        return self.playing + self.absent

    @property
    def wallet(self) -> Wallet:
        return Wallet(self.value, self.treasury, price_of(self.hires), self.petty_cash)


COMPETITIVE = Friendly()  # A match that lacks nothing.


@dataclass(frozen=True)
class MatchSheet:
    """Records a match, with the house rules in force when it was filed. A bare score has no line-ups or events."""

    edition: str
    ban_after: int | None
    lineups: tuple[Lineup, ...] = ()
    events: tuple[Happening, ...] = ()
    spp: Mapping[str, int] = field(default_factory=dict)  # The league's own values.
    mvp: MvpPick = MvpPick.NAMED
    fielded: int = 0  # Journeymen bring a team up to this many.
    concession: Concession | None = None
    terms: Friendly = COMPETITIVE
    content: str = ""  # The version of the league's own content.
    rulings: int = 1
    most: int = MOST_PLAYERS  # Stars and mercenaries cannot take a team past this many.

    @property
    def rules(self) -> Edition:
        return edition_under(self.edition, self.rulings)

    def of(self, act: Act, by: By | None = None) -> list[Happening]:
        return [event for event in self.events if event.act is act and by in (None, event.by)]


def touchdowns(events: Iterable[Happening]) -> list[int]:
    scorers = [event.side for event in events if event.act is Act.TOUCHDOWN]
    return [scorers.count(0), scorers.count(1)]


def earns_ban(send_offs: int, ban_after: int | None) -> bool:
    """Tell whether the sending-off that brings a player's record to this number bans him for a match."""
    return ban_after is not None and send_offs % ban_after == 0

from typing import Any

from ledger.kinds import Kind, Payload
from teams.rules.advancements import AdvancementDice, Way
from teams.rules.characteristics import Change
from teams.rules.editions import Deed
from teams.rules.losses import Mishap

COUNTED = ("rerolls", "assistants", "cheerleaders", "apothecary", "fans")
FIRED, GAVE_UP, RELEASED, WALKED_OUT, REMOVED = "fired", "retired", "released", "walked-out", "removed"


class StaffChanges(Payload):
    """In any entry about a team, these keys are changes to its figures, never the figures themselves."""

    rerolls: int = 0
    assistants: int = 0
    cheerleaders: int = 0
    apothecary: int = 0
    fans: int = 0

    @property
    def changes(self) -> dict[str, int]:
        return {figure: step for figure in COUNTED if (step := getattr(self, figure))}


class StartingRoster(StaffChanges):
    players: int


class FansChange(StaffChanges):
    within: tuple[int, int]  # The edition's fewest and most.


class RedraftBudget(StaffChanges):
    budget: int
    base: int
    treasury: int
    cap: int | None
    rulings: int = 1  # Those under which the budget was worked out.


class TeamAdjustment(StaffChanges):
    figure: str
    before: int
    after: int | bool  # A flag for the apothecary is stored as it is given.


class TeamOpening(StaffChanges):
    said: list[str] = []  # The figures that the imported file gave.


class Signing(Payload):
    how: str  # "hired", "journeyman", "raised" or "infected".
    most: int  # The league's limit on players that day.
    fixture: int | None = None
    corpse: int | None = None


class Affiliation(Payload):
    key: str  # One key of the group of leagues and special rules that the team picked.


class Inducements(Payload):
    spent: int


class AboutMatch(Payload):
    fixture: int


class Winnings(AboutMatch):
    how: str
    crowds: tuple[int, int] = (0, 0)  # Its own first.
    bonus: bool = False


class ApothecaryCall(AboutMatch):
    casualty: tuple[int, int]  # The player, and which of his casualties in that match.


class SequenceClosing(AboutMatch):
    mishap: Mishap | None = None
    treasury: int | None = None  # None where expensive mistakes do not apply.
    winnings: int = 0
    forgotten: bool = False  # The server rolled at the next match. Unless this is posted again, it then has no author.


class SeasonPrize(Payload):
    place: int


class Expenses(Payload):
    value: int  # The team's.


class BreakOpening(Payload):
    redraft: bool


class PendingRoll(Payload):
    question: str


class PlayerHiring(Payload):
    cost: int
    skills: list[str]  # A Team Captain's free skill.


class PlayerDeparture(Payload):
    why: str  # FIRED, GAVE_UP or RELEASED.
    captain: bool = False  # He was the Team Captain, and could go only for having lost a characteristic.


class Captaincy(Payload):
    skills: list[str]  # His free skill, unless his position has it.


class SendingOff(Payload):
    count: int  # On his record, with this one.


class Ban(Payload):
    ban_after: int | None


class InjuryData(Payload):
    edition: str
    harms: list[str]  # The key of each `Harm`. There is none if he regenerated.
    modifier: int = 0


class SppAward(Payload):
    edition: str
    special_rule: bool
    house_rule: bool = False
    prayer: str = ""  # The key of the one that gave the amount.
    by: str = ""  # For a casualty that a skill makes count.


class LoyaltyRoll(Payload):
    leaves: bool


class AdvancementRoll(Payload):
    nth: int
    way: Way
    category: str
    fall: AdvancementDice


class AdvancementTaken(Payload):
    nth: int
    way: Way
    gain: str  # A skill, or a characteristic.
    value: int
    edition: str


class HatredRoll(AboutMatch):
    keyword: str  # Its key. Earlier releases stored a typed word, and no culprits.
    hates: bool
    culprits: list[int | None] = []  # Whom the report named, or None, for each of his casualties by an opponent.


class SeasonRest(Payload):
    was_out: bool = True


class HealingRoll(Payload):
    heals: bool
    ill: str  # "niggling", "stat" or "hatred".
    of: str  # The characteristic, or the keyword.
    leaves_niggling: bool


class Retention(Payload):
    price: int


class PlayerAdjustment(Payload):
    figure: str
    before: Any  # A number, a flag or a skill's key, according to the figure.
    after: Any
    steps: int = 0  # For a characteristic.
    edition: str = ""  # For a skill.


class PlayerOpening(Payload):
    edition: str
    learnt: list[str]
    hatreds: list[str]
    improved: list[str]
    changes: list[Change]
    advances: int
    added_value: int
    niggling: int
    send_offs: int
    injured: bool
    banned: bool
    retired: bool


# A team's amounts are gold pieces.
FOUNDED = Kind("team.founded", StaffChanges)
EQUIPPED = Kind("team.equipped", StartingRoster)
REBUILT = Kind("team.rebuilt", StaffChanges)
STAFFED = Kind("team.staffed", StaffChanges)
SIGNED = Kind("team.signed", Signing)
AFFILIATED = Kind("team.affiliated", Affiliation)
INDUCED = Kind("team.induced", Inducements)
WINNINGS = Kind("team.winnings", Winnings)
PRIZE = Kind("team.prize", SeasonPrize)
FANS = Kind("team.fans", FansChange)
SPIRALLED = Kind("team.spiralled", Expenses)
APOTHECARY_CALLED = Kind("team.apothecary-called", ApothecaryCall)
REGENERATION_CALLED = Kind("team.regeneration-rerolled", ApothecaryCall)
REROLLED = Kind("team.winnings-rerolled", AboutMatch)
CLOSED = Kind("team.after-match-closed", SequenceClosing)
BREAK_OPENED = Kind("team.break-opened", BreakOpening)
BREAK_WITHDRAWN = Kind("team.break-withdrawn", Payload)
TEAM_RESTED = Kind("team.rested", Payload)
REDRAFTED = Kind("team.redrafted", RedraftBudget)
TEAM_ADJUSTED = Kind("team.adjusted", TeamAdjustment)
TEAM_IMPORTED = Kind("team.imported", TeamOpening)
ONLY_GOLD = frozenset[str]({WINNINGS, CLOSED, SIGNED})  # They change no other figure.

# A player's amounts are SPP.
HIRED = Kind("player.hired", PlayerHiring)
LEFT = Kind("player.left", PlayerDeparture)
MADE_CAPTAIN = Kind("player.made-captain", Captaincy)
RETIRED = Kind("player.retired", Payload)
SENT_OFF = Kind("player.sent-off", SendingOff)
BANNED = Kind("player.banned", Ban)
INJURED = Kind("player.injured", InjuryData)
MISSED = Kind("player.missed", Payload)
PLAYED_WHILE_OUT = Kind("player.played-while-out", Payload)
PLAYED_SINCE = Kind("player.played-since", Payload)
AWARDED = Kind("player.awarded", SppAward)
LOYALTY = Kind("player.loyalty", LoyaltyRoll)
ROLLED = Kind("player.advancement-rolled", AdvancementRoll)
ADVANCED = Kind("player.advanced", AdvancementTaken)
HATRED = Kind("player.hatred", HatredRoll)
RESTED = Kind("player.rested", SeasonRest)
HEALING = Kind("player.healing", HealingRoll)
KEPT = Kind("player.kept", Retention)
ADJUSTED = Kind("player.adjusted", PlayerAdjustment)
IMPORTED = Kind("player.imported", PlayerOpening)
DEEDS = {deed: Kind(f"player.{deed}", SppAward) for deed in Deed}
ONLY_SPP = frozenset[str]({AWARDED, *DEEDS.values()})  # They change no other figure.

# These appear only in a preview, in place of an entry whose dice are not rolled yet.
TO_BE_ROLLED = Kind("team.to-be-rolled", PendingRoll)
INJURY_TO_BE_ROLLED = Kind("injury.to-be-rolled", Payload)

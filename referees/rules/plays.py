"""Describes what can be tapped on the referee's companion, and what came of it. These are stored formats."""

from dataclasses import dataclass
from enum import StrEnum

from referees.rules.calls import Outcome
from teams.rules.events import By


class PlayKind(StrEnum):
    TURN = "turn"
    TOUCHDOWN = "touchdown"
    CASUALTY = "casualty"
    DRIVE = "drive"  # Its end, as for a half.
    HALF = "half"
    OVERTIME = "overtime"
    FOUL = "foul"
    ARGUE = "argue"
    BRIBE = "bribe"
    FREE_BRIBES = "free-bribes"  # One for each team.
    EXTRA_BRIBE = "extra-bribe"  # For one team, beyond those of its line-up.
    GET_THE_REF = "get-the-ref"
    WEAPON = "weapon"
    BLOCKED = "blocked"
    FOULED = "fouled"
    FELL = "fell"
    PUNISH = "punish"
    OWN_FOUL = "own-foul"
    OWN_WEAPON = "own-weapon"
    REROLL = "reroll"  # Of a die rolled at the table. A call's own is that call again.
    REPLACEMENT = "replacement"
    INJURY = "injury"


class Blow(StrEnum):
    """Says what a block, a foul or a fall does to the referee."""

    NONE = "none"
    DOWN = "down"
    STUNNED = "stunned"
    KNOCKED_OUT = "knocked-out"
    HURT = "hurt"


class Sight(StrEnum):
    DOUBLE = "double"
    NO_DOUBLE = "no-double"
    UNSEEN = "unseen"
    BROKE_ARMOUR = "broke-armour"  # Asked only where Under Scrutiny depends on it.


@dataclass(frozen=True)
class PlayerRef:
    side: int
    player: int | None = None  # None: not on the roster, or the league tracks no players.


@dataclass(frozen=True)
class Play:
    """Describes one tap on the companion. Each kind uses only the facts that it needs."""

    kind: PlayKind
    who: PlayerRef | None = None
    near: bool = False
    watching: bool = False
    by: By | None = None
    culprit: int | None = None
    sight: Sight | None = None
    assists: tuple[int | None, ...] = ()
    blow: Blow | None = None
    penalty: int | None = None  # As printed on the weapon.
    weapon: str = ""
    fans: tuple[int, int] | None = None
    against: tuple[int, int] | None = None  # A sending-off: its call's id, and its rank in that call.


@dataclass(frozen=True)
class Result:
    outcome: Outcome = Outcome.NOTED
    side: int | None = None  # The one that the dice singled out.
    key: str = ""  # A replacement's race, or a harm.
    sent: tuple[PlayerRef, ...] = ()
    by_biased: bool = False  # The first of those sent off is a Biased Referee's doing.

    def is_by_biased_referee(self, rank: int) -> bool:
        """Say whether the player at this index of `sent` was sent off by a hired Biased Referee."""
        return self.by_biased and rank == 0

    @property
    def gist(self) -> "Result":
        """Return the part that odds are given for, which leaves out the player whom a last die picks."""
        return Result(self.outcome, self.side, self.key, by_biased=self.by_biased)

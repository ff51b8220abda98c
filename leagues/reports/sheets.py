"""A report's facts, as a revision stores them."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from leagues.models import League, Revision
from leagues.models.reports import DECIDER, FORFEIT, IMPORTED, SCORELESS, WINNER
from leagues.rules.standings import Outcome, outcome

REPLAY = "replay"  # Among a revision's parts.


@dataclass(frozen=True)
class Forfeit:
    absent: list[int]  # Sides.
    reason: str
    rewarded: bool = False


@dataclass(frozen=True)
class Imported:
    """A result from a file. It has none of its game's parts, and changes nothing but the table."""

    tallies: list[dict[str, int]]  # For each side, the game's own columns.
    undated: bool = False  # Its date only keeps it in the file's order.


@dataclass
class Sheet:
    """The facts of a report, as a revision stores them."""

    played_at: datetime
    score: list[int] = field(default_factory=list)
    parts: dict[str, Any] = field(default_factory=dict)
    involves: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, revision: Revision) -> "Sheet":
        return cls(revision.played_at, revision.score, revision.parts, revision.involves)

    @classmethod
    def outlining(cls, revision: Revision) -> "Sheet":
        """Make a sheet of a revision's result alone, which is all that a list needs."""
        return cls(revision.played_at, revision.score, revision.outline)

    @property
    def forfeit(self) -> Forfeit | None:
        return Forfeit(**self.parts[FORFEIT]) if FORFEIT in self.parts else None

    @property
    def imported(self) -> Imported | None:
        return Imported(**self.parts[IMPORTED]) if IMPORTED in self.parts else None

    @property
    def winner(self) -> int | None:
        """The side that won a level match."""
        return self.parts.get(WINNER)

    @property
    def decider(self) -> str:
        """The key of the game's showdown that gave it its winner, if one did."""
        return str(self.parts.get(DECIDER, ""))

    @property
    def replay(self) -> int:
        """How many times the match was played, and voided, before this one."""
        return int(self.parts.get(REPLAY, 0))

    @property
    def is_scoreless(self) -> bool:
        return SCORELESS in self.parts

    def outcome(self, side: int) -> Outcome:
        """Against the best of the other sides."""
        if self.forfeit:
            return Outcome.LOSS if side in self.forfeit.absent else Outcome.WIN
        if self.winner is not None:
            return Outcome.WIN if side == self.winner else Outcome.LOSS
        return outcome(self.score[side], max(self.score[:side] + self.score[side + 1 :]))


@dataclass(frozen=True)
class Ways:
    """How an outcome may reach a report."""

    server_dice: bool = True
    typed_dice: bool = True
    typed_results: bool = True

    @classmethod
    def of(cls, league: League) -> "Ways":
        return cls(league.server_dice, league.typed_dice, league.typed_results)

    @property
    def may_type(self) -> bool:
        """Whether a play screen takes typed dice. It must if the server does not roll."""
        return self.typed_dice or not self.server_dice


def blank_sheet(league: League, played_at: datetime, score: list[int]) -> Sheet:
    return Sheet(played_at, score, {} if league.game.has_score else {SCORELESS: True})

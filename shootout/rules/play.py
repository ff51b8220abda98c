"""Says who faces whom in a shootout, and who has won. A player is any value: an id, a shirt number or a name."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic, Self, TypeVar

P = TypeVar("P")

MOST_ATTEMPTS = 200


class Outcome(StrEnum):
    TOUCHDOWN = "touchdown"
    SWEEPER_REMOVED = "sweeper-removed"
    ATTACKER_DOWN = "attacker-down"
    BALL_LOST = "ball-lost"
    TIME_OUT = "time-out"

    @property
    def succeeds(self) -> bool:
        return self in (Outcome.TOUCHDOWN, Outcome.SWEEPER_REMOVED)


class Reason(StrEnum):
    ROUND = "round"
    OUT_OF_PLAYERS = "out-of-players"


class Fault(StrEnum):
    OVER = "the shootout is already over"
    TOO_LONG = f"a shootout has {MOST_ATTEMPTS} attempts at most"
    SWEEPER_NEEDED = "the Sweeper is out: name one of his team's queue to replace him"
    SWEEPER_STAYS = "a Sweeper can be changed only when he is out"
    NOT_IN_QUEUE = "the new Sweeper must come from that team's queue"
    NAMED_TWICE = "a player is named twice"
    SWEEPER_UNHURT = "a Sweeper who is removed is knocked out or injured"
    SWEEPER_UNNAMED = "name the Sweeper first"
    HAS_PLAYED = "only a player who has yet to play can be taken out of the queue"
    NO_REROLL = "that team has no re-roll left"
    ONE_A_TURN = "a team may use one re-roll a turn"
    OUT_OF_ORDER = "that is not the next step"


class Illegal(ValueError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault


def require(allowed: bool, fault: Fault) -> None:
    if not allowed:
        raise Illegal(fault)


@dataclass(frozen=True)
class Formation(Generic[P]):
    sweeper: P | None = None
    queue: tuple[P, ...] = ()

    @property
    def players(self) -> tuple[P, ...]:
        return self.queue if self.sweeper is None else (self.sweeper, *self.queue)

    @property
    def has_attacker(self) -> bool:
        """One of its players has to be the Sweeper, who never attacks."""
        return len(self.players) > 1

    def without(self, player: P) -> "Formation[P]":
        sweeper = None if self.sweeper == player else self.sweeper
        return Formation(sweeper, tuple(other for other in self.queue if other != player))


@dataclass(frozen=True)
class Duel(Generic[P]):
    side: int  # The Attacker's.
    attacker: P
    sweeper: P


@dataclass(frozen=True)
class Verdict(Generic[P]):
    winner: int
    reason: Reason
    scorer: P | None  # Of the one touchdown that earns experience.


@dataclass(frozen=True)
class Shootout(Generic[P]):
    first: int
    teams: tuple[Formation[P], Formation[P]]
    played: tuple[tuple[Duel[P], Outcome], ...] = ()

    @property
    def attacking(self) -> int:
        return (self.first + len(self.played)) % 2

    @property
    def round(self) -> int:
        """Return the round of the next attempt."""
        return len(self.played) // 2 + 1

    def _won(self, winner: int, reason: Reason, last_round: tuple[tuple[Duel[P], Outcome], ...]) -> Verdict[P]:
        scorers = (duel.attacker for duel, end in last_round if duel.side == winner and end is Outcome.TOUCHDOWN)
        return Verdict(winner, reason, next(scorers, None))

    @property
    def verdict(self) -> Verdict[P] | None:
        begun = self.played[2 * (self.round - 1) :]
        if not begun and len(successes := [duel.side for duel, end in self.played[-2:] if end.succeeds]) == 1:
            return self._won(successes[0], Reason.ROUND, self.played[-2:])
        if not self.teams[self.attacking].has_attacker:
            return self._won(1 - self.attacking, Reason.OUT_OF_PLAYERS, begun)
        if not (self.played or self.teams[1 - self.first].players):
            return self._won(self.first, Reason.OUT_OF_PLAYERS, ())
        return None

    @property
    def needs_sweeper(self) -> bool:
        """Say whether the team that has just defended, and attacks next, must name a new Sweeper."""
        return self.verdict is None and self.teams[self.attacking].sweeper is None

    @property
    def next(self) -> Duel[P] | None:
        side = self.attacking
        sweeper = self.teams[1 - side].sweeper
        if self.verdict or self.needs_sweeper or sweeper is None:
            return None
        return Duel(side, self.teams[side].queue[0], sweeper)

    def _with(self, side: int, team: Formation[P]) -> Self:
        return replace(self, teams=(self.teams[0], team) if side else (team, self.teams[1]))

    def without(self, side: int, player: P) -> Self:
        return self._with(side, self.teams[side].without(player))

    def attempted(self, outcome: Outcome) -> Self:
        """The Attacker goes to the back of the queue."""
        require(self.verdict is None, Fault.OVER)
        require(len(self.played) < MOST_ATTEMPTS, Fault.TOO_LONG)
        if (duel := self.next) is None:
            raise Illegal(Fault.SWEEPER_NEEDED)
        team = self.teams[duel.side]
        after = self._with(duel.side, Formation(team.sweeper, (*team.queue[1:], duel.attacker)))
        after = replace(after, played=(*self.played, (duel, outcome)))
        return after.left_by(sweeper=outcome is Outcome.SWEEPER_REMOVED)

    def left_by(self, *, attacker: bool = False, sweeper: bool = False) -> Self:
        """Take out those of the last attempt who can play no more."""
        duel = self.played[-1][0]
        after = self
        for is_out, side, player in ((attacker, duel.side, duel.attacker), (sweeper, 1 - duel.side, duel.sweeper)):
            after = after.without(side, player) if is_out else after
        return after

    def swept_by(self, player: P) -> Self:
        team = self.teams[self.attacking]
        require(team.sweeper is None, Fault.SWEEPER_STAYS)
        require(player in team.queue, Fault.NOT_IN_QUEUE)
        return self._with(self.attacking, Formation(player, team.without(player).queue))

    def after(self, outcome: Outcome, attacker_out: bool, sweeper_out: bool, new_sweeper: P | None) -> Self:
        after = self.attempted(outcome).left_by(attacker=attacker_out, sweeper=sweeper_out)
        after = after if new_sweeper is None else after.swept_by(new_sweeper)
        require(not after.needs_sweeper, Fault.SWEEPER_NEEDED)
        return after

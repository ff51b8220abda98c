"""The card is the shootout's sheet as it is filled in, one move at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from shootout.rules.clock import Clock, rerolls_after_preparing
from shootout.rules.play import Fault, Formation, Illegal, Outcome, Shootout, require
from shootout.rules.record import Attempt, Exit, Fate, ShootoutRecord


class MoveKind(StrEnum):
    BEGIN = "begin"
    PICK = "pick"  # The Sweeper first, then the queue.
    READY = "ready"
    LATE = "late"  # Overrules the clock, either way.
    RECOUNT = "recount"  # Mends the re-rolls that were left.
    DROP = "drop"  # A player who should never have been in the queue.
    TOSS = "toss"
    FIRST = "first"
    START = "start"
    STOP = "stop"
    REROLL = "reroll"
    ATTEMPT = "attempt"
    EXITS = "exits"
    SWEEPER = "sweeper"


@dataclass(frozen=True)
class Move:
    kind: MoveKind
    side: int = 0
    players: tuple[int, ...] = ()
    outcome: Outcome | None = None
    attacker: Exit | None = None
    sweeper: Exit | None = None
    rerolls: tuple[int, ...] = (0, 0)
    timed: bool = False
    at: float = 0


class CardStage(StrEnum):
    BLANK = "blank"
    PREPARING = "preparing"
    TOSS = "toss"
    ATTEMPT = "attempt"
    EXITS = "exits"
    SWEEPER = "sweeper"
    OVER = "over"


# After these, somebody may well be hurt, so the sheet asks before it goes on.
ROUGH = (Outcome.SWEEPER_REMOVED, Outcome.ATTACKER_DOWN)


@dataclass
class ShootoutCard:
    begun: Move | None = None
    clock: Clock = field(default_factory=Clock)
    picks: tuple[list[int], list[int]] = field(default_factory=lambda: ([], []))
    ready: list[bool] = field(default_factory=lambda: [False, False])
    late: list[bool] = field(default_factory=lambda: [False, False])
    toss: int | None = None
    shootout: Shootout[int] | None = None
    attempts: list[Attempt] = field(default_factory=list)
    exits_open: bool = False  # Whether anyone can still be put out by the last attempt.
    rerolling: list[int] = field(default_factory=list)  # In the attempt under way.
    this_turn: set[int] = field(default_factory=set)
    earlier_clocks: list[Clock] = field(default_factory=list, compare=False)  # As it stood before each move.

    @property
    def stage(self) -> CardStage:
        if self.begun is None:
            return CardStage.BLANK
        if self.shootout is None:
            return CardStage.TOSS if all(self.ready) else CardStage.PREPARING
        if self.exits_open and self.attempts[-1].outcome in ROUGH:
            return CardStage.EXITS
        if self.shootout.verdict:
            return CardStage.OVER
        return CardStage.SWEEPER if self.shootout.needs_sweeper else CardStage.ATTEMPT

    @property
    def is_timed(self) -> bool:
        return bool(self.begun and self.begun.timed)

    @property
    def teams(self) -> tuple[Formation[int], Formation[int]]:
        """Return the teams as they lined up."""
        home, away = (Formation(next(iter(picks), None), tuple(picks[1:])) for picks in self.picks)
        return home, away

    @property
    def rerolls(self) -> list[int]:
        start = self.begun.rerolls if self.begun else (0, 0)
        start = rerolls_after_preparing(start, tuple(self.late)) if all(self.ready) else start
        used = [*(side for attempt in self.attempts for side in attempt.rerolls), *self.rerolling]
        return [count - used.count(side) for side, count in enumerate(start)]

    @property
    def record(self) -> ShootoutRecord | None:
        """Return what a filed report stores, or None until the shootout is over."""
        if self.stage is not CardStage.OVER or self.shootout is None or self.begun is None:
            return None
        facts = (tuple(self.attempts), self.begun.rerolls, tuple(self.late), self.toss)
        return ShootoutRecord(self.shootout.first, self.teams, *facts)

    def _expect(self, stage: CardStage) -> None:
        faults = {CardStage.OVER: Fault.OVER, CardStage.SWEEPER: Fault.SWEEPER_NEEDED}
        require(self.stage is stage, faults.get(self.stage, Fault.OUT_OF_ORDER))

    def play(self, move: Move) -> None:
        """Play a move. One that is illegal raises `Illegal`, and changes nothing."""
        clock = self.clock
        if move.kind is MoveKind.BEGIN:
            self._expect(CardStage.BLANK)
            self.begun = move
            self.clock = Clock().started(move.at) if move.timed else Clock()
        elif move.kind in (MoveKind.PICK, MoveKind.READY):
            self._prepare(move)
        elif move.kind is MoveKind.DROP:
            self._drop(move)
        elif move.kind in (MoveKind.LATE, MoveKind.RECOUNT, MoveKind.TOSS, MoveKind.FIRST):
            self._toss(move)
        elif self.shootout is None:
            raise Illegal(Fault.OUT_OF_ORDER)
        elif move.kind is MoveKind.EXITS:
            self._leave(self.shootout, move)
        elif move.kind is MoveKind.SWEEPER:
            require(self.stage is CardStage.SWEEPER, Fault.SWEEPER_STAYS)
            require(len(move.players) == 1, Fault.NOT_IN_QUEUE)
            self.shootout = self.shootout.swept_by(move.players[0])
            self.attempts[-1] = replace(self.attempts[-1], new_sweeper=move.players[0])
        else:
            self._attack(self.shootout, move)
        self.earlier_clocks.append(clock)

    def _prepare(self, move: Move) -> None:
        self._expect(CardStage.PREPARING)
        require(not self.ready[move.side], Fault.OUT_OF_ORDER)
        picks = self.picks[move.side]
        require(len({*picks, *move.players}) == len(picks) + len(move.players), Fault.NAMED_TWICE)
        require(move.kind is MoveKind.PICK or bool(picks) or not move.players, Fault.SWEEPER_UNNAMED)
        picks.extend(move.players)
        if move.kind is MoveKind.READY:
            self.ready[move.side], self.late[move.side] = True, self.clock.left_at(move.at) < 0
            self.clock = Clock() if all(self.ready) else self.clock

    def droppable(self, side: int) -> list[int]:
        duels = [duel for duel, _end in self.shootout.played] if self.shootout else []
        played = {duel.attacker if duel.side == side else duel.sweeper for duel in duels}
        team = (self.shootout.teams if self.shootout else self.teams)[side]
        return [player for player in team.queue if player not in played]

    def _drop(self, move: Move) -> None:
        require(len(move.players) == 1 and move.players[0] in self.droppable(move.side), Fault.HAS_PLAYED)
        self.picks[move.side].remove(move.players[0])
        if self.shootout is None:
            return
        self.shootout = self.shootout.without(move.side, move.players[0])
        if self.attempts and self.shootout.verdict:  # Nobody is left for a new Sweeper to free.
            self.attempts[-1] = replace(self.attempts[-1], new_sweeper=None)

    def _toss(self, move: Move) -> None:
        self._expect(CardStage.TOSS)
        if move.kind is MoveKind.LATE:
            self.late[move.side] = not self.late[move.side]
        elif move.kind is MoveKind.RECOUNT:
            self.begun = self.begun and replace(self.begun, rerolls=move.rerolls)
        elif move.kind is MoveKind.TOSS:
            require(self.toss is None, Fault.OUT_OF_ORDER)
            self.toss = move.side
        else:
            self.shootout = Shootout(move.side, self.teams)

    def _attack(self, shootout: Shootout[int], move: Move) -> None:
        self._expect(CardStage.ATTEMPT)
        if move.kind is MoveKind.REROLL:
            require(self.rerolls[move.side] > 0, Fault.NO_REROLL)
            # Only the clock tells the sheet when a turn ends.
            require(not (self.clock.is_used and move.side in self.this_turn), Fault.ONE_A_TURN)
            self.rerolling.append(move.side)
            self.this_turn.add(move.side)
            self.exits_open = False
            return
        if move.kind is not MoveKind.ATTEMPT:
            require(self.is_timed and (move.kind is MoveKind.START) == (self.clock.since is None), Fault.OUT_OF_ORDER)
            self.clock = self.clock.started(move.at) if move.kind is MoveKind.START else self.clock.stopped(move.at)
        elif move.outcome is None:
            raise Illegal(Fault.OUT_OF_ORDER)
        else:
            self.shootout = shootout.attempted(move.outcome)
            self.attempts.append(Attempt(move.outcome, rerolls=tuple(self.rerolling)))
            self.clock, self.rerolling = Clock(), []
        self.exits_open = move.kind is MoveKind.ATTEMPT
        self.this_turn = set()

    def _leave(self, shootout: Shootout[int], move: Move) -> None:
        require(self.exits_open, Fault.OUT_OF_ORDER)
        is_hurt = move.sweeper is not None and move.sweeper.fate is not Fate.SENT_OFF
        require(is_hurt or self.attempts[-1].outcome is not Outcome.SWEEPER_REMOVED, Fault.SWEEPER_UNHURT)
        self.shootout = shootout.left_by(attacker=bool(move.attacker), sweeper=bool(move.sweeper))
        self.attempts[-1] = replace(self.attempts[-1], attacker=move.attacker, sweeper=move.sweeper)
        self.exits_open = False


def moves_of(record: ShootoutRecord) -> Iterator[Move]:
    """Yield the moves that fill a blank sheet in with this record."""
    yield Move(MoveKind.BEGIN, rerolls=record.rerolls)
    for side, team in enumerate(record.teams):
        yield from (Move(MoveKind.PICK, side, (player,)) for player in team.players)
        yield Move(MoveKind.READY, side)
    yield from (Move(MoveKind.LATE, side) for side, is_late in enumerate(record.late) if is_late)
    yield from [] if record.toss is None else [Move(MoveKind.TOSS, record.toss)]
    yield Move(MoveKind.FIRST, record.first)
    for attempt in record.attempts:
        yield from (Move(MoveKind.REROLL, side) for side in attempt.rerolls)
        yield Move(MoveKind.ATTEMPT, outcome=attempt.outcome)
        if attempt.attacker or attempt.sweeper or attempt.outcome in ROUGH:
            yield Move(MoveKind.EXITS, attacker=attempt.attacker, sweeper=attempt.sweeper)
        yield from [] if attempt.new_sweeper is None else [Move(MoveKind.SWEEPER, players=(attempt.new_sweeper,))]

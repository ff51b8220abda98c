"""Bouts on a bare table: no league, no database."""

from duels.rules.bout import Contender, Ground, Setup, replay
from duels.rules.health import Condition
from duels.rules.martial.sheet import Agent
from duels.rules.oeil_noir.sheet import Hero
from duels.rules.script import Cast, MoveChoice, MovePick, Wanted
from ledger.dice import Source, Throw

FAIL = 100


def hero(CO=10, AD=10, FO=10, IN=10, CH=10, **sheet):
    """AT 10, PRD 8, EV 30, a sword (1D+4) and PR 1."""
    return Hero({"CO": CO, "IN": IN, "CH": CH, "AD": AD, "FO": FO}, **sheet)


def agent(*arts, blade=False, **stats):
    """Speed 2, class B, Hand-to-Hand 14, Evasion 12, WIL 10."""
    usual = {"STR": 10, "DEX": 10, "WIL": 10, "PER": 10, "INT": 10, "hand_to_hand": 4, "evasion": 2}
    return Agent(usual | stats, arts, blade)


class Table:
    """`play` takes moves and dice. A move is that of whoever has the choice, or of the side given as in "1:yield"."""

    def __init__(self, home, away, start="close", came=None, detailed=True, until_passed=False, **ground):
        contenders = tuple(map(Contender, (home, away), came or (Condition(), Condition())))
        self.setup, self.steps = Setup(contenders, Ground(start, **ground), detailed, until_passed), []
        self.bout = replay(self.setup, [])

    def play(self, *steps):
        for given in steps:
            waits = self.waits
            if isinstance(given, int):
                assert isinstance(waits, Wanted), f"{given} was not asked for: {waits or self.bout.outcome}"
                step = Cast(waits.side, Throw(waits.question, waits.die.name, given, Source.TYPED))
            else:
                side, _colon, move = given.rpartition(":")
                step = MovePick(int(side) if side else waits.side, move)
            self.bout = replay(self.setup, [*self.steps, step])
            self.steps.append(step)
        return self

    def __getitem__(self, side):
        return self.bout.state.fighters[side]

    @property
    def state(self):
        return self.bout.state

    @property
    def waits(self):
        return self.bout.script.waits

    @property
    def asks(self):
        """Whose choice or die is next, and what it is about."""
        waits = self.waits
        return waits.side, waits.prompt if isinstance(waits, MoveChoice) else waits.question.removeprefix("duel_")

    @property
    def result(self):
        return self.bout.outcome and (self.bout.outcome.winner, self.bout.outcome.ending)

    @property
    def legal(self):
        return {offer.move for offer in self.waits.legal}

    def offer(self, move):
        return next(offer for offer in self.waits.offers if offer.move == move)

    def targets(self, move):
        return [working.target for working in self.offer(move).workings]

    def ease(self, move=None):
        """Of a move on offer, or of the die that is asked for."""
        return (self.offer(move).workings[0] if move else self.waits.working).ease

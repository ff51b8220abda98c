from dataclasses import dataclass
from typing import NoReturn

from duels.rules.martial import wounds
from duels.rules.martial.attacks import attack, offer_attack
from duels.rules.martial.checks import USUAL_EASE, Check
from duels.rules.martial.ring import Combatant, Ring
from duels.rules.martial.tables import ATTACKS, MOVES, Effect, Grip, MartialMove
from duels.rules.outcome import Ending
from duels.rules.script import MoveOffer, MovePick, Over, Working, terms
from ledger.dice import D6

STARTS = ("near", "close")
DRAW = "draw"
_OWN_TURN = (*ATTACKS, Effect.RELEASE, Effect.RISE, Effect.TRAVEL, Effect.WAIT, Effect.FLEE)
ACTIONS = [key for key, move in MOVES.items() if move.effect in _OWN_TURN and not move.follows]


def _check(who: Combatant, move: MartialMove) -> Check | None:
    """Return the check that a move other than an attack needs, if any."""
    skill = {Effect.TRAVEL: "evasion", Effect.RELEASE: "hand_to_hand"}.get(move.effect)
    return who.check(skill, USUAL_EASE, move=move.ease) if skill else None


@dataclass
class Fight(Ring):
    def play(self) -> NoReturn:
        self.stop_if_out()
        while True:
            self.round += 1
            self.script.say("round", 0, number=self.round)
            for fighter in self.fighters:
                fighter.actions, fighter.made = 0, set()
                fighter.has_draw = fighter.waiting = fighter.lightning = fighter.committed = False
            for fighter in self.fighters:
                self._recover(fighter)
            if self.hold and self.hold.grip is Grip.DAMAGING:
                victim = self.foe(self.hold.holder)
                self.script.say("hold-bites", victim.side, wound=self.hold.wound)
                wounds.suffer(self, victim, self.hold.wound)
            if ready := [fighter for fighter in self.fighters if fighter.actions]:
                self._take_turns(self._first(ready))

    def _recover(self, who: Combatant) -> None:
        """Give him one try at each check that he has to pass, then his actions. Speed 0 acts in the odd rounds."""
        if who.stun and who.stunned_until is None:
            who.stun = None if self.attempt(who, who.stun, "stun", calm=True) else who.stun
        elif who.stunned_until is not None and self.round > who.stunned_until:
            who.stun = who.stunned_until = None
            self.script.say("comes-round", who.side)
        if who.pain and self.attempt(who, who.pain, "pain", calm=True):
            who.pain = None
        if (hold := self.hold) and hold.pain and self.grip_on(who) and self.attempt(who, hold.pain, "pain", calm=True):
            hold.pain = None
        who.actions = (who.sheet.speed or self.round % 2) if self.is_able(who) else 0

    def _first(self, ready: list[Combatant]) -> Combatant:
        """Decide who acts first. Two lightning attacks cancel out."""
        sudden = [fighter for fighter in ready if self._declares_lightning(fighter)]
        if len(sudden) == 1:
            sudden[0].lightning = True
        if self.surprise is not None and self.round == 1:
            first = self.fighters[self.surprise]
        else:
            first = sudden[0] if len(sudden) == 1 else ready[0] if len(ready) == 1 else self._draw()
        first.has_draw = not first.lightning
        return first

    def _declares_lightning(self, who: Combatant) -> bool:
        move = MOVES["lightning"]
        if self.bar(who, move) or (self.round == 1 and self.surprise == 1 - who.side):
            return False
        picks = [MovePick(who.side, move.key), MovePick(who.side, DRAW)]
        pick = self.script.choose("declare", who.side, picks, lambda option: MoveOffer(option.side, option.move))
        if pick.move == move.key:
            self.script.say("picks", who.side, move=move.key)
        return pick.move == move.key

    def _draw(self) -> Combatant:
        figures = [0, 0]
        while figures[0] == figures[1]:
            for fighter in self.fighters:
                face = self.script.roll(fighter.side, D6, "duel_draw", calm=True)
                working = Working(terms(("dice", face), own_speed=fighter.sheet.speed))
                figures[fighter.side] = working.total
                self.script.say("draws", fighter.side, working)
        first = self.fighters[figures.index(max(figures))]
        self.script.say("goes-first", first.side)
        return first

    def _take_turns(self, who: Combatant) -> None:
        """The fighters take one action each in turn. A free move, or a lightning attack, keeps the turn."""
        while any(fighter.actions and not fighter.waiting for fighter in self.fighters):
            if not who.actions or who.waiting or (self._act(who).cost and not who.lightning):
                who = self.foe(who)

    def _offer(self, pick: MovePick) -> MoveOffer:
        who, move = self.fighters[pick.side], MOVES[pick.move]
        if move.effect in ATTACKS:
            return offer_attack(self, who, move)
        if check := _check(who, move):
            return MoveOffer(who.side, move.key, self.bar(who, move), check.odds(), (check,))
        return MoveOffer(who.side, move.key, self.bar(who, move))

    def _act(self, who: Combatant) -> MartialMove:
        move = MOVES[
            self.script.choose("action", who.side, [MovePick(who.side, key) for key in ACTIONS], self._offer).move
        ]
        self.script.say("picks", who.side, move=move.key)
        who.spend(move)
        if move.effect in ATTACKS:
            attack(self, who, move)
        elif check := _check(who, move):
            self._manoeuvre(who, move, check)
        elif move.effect is Effect.FLEE:
            raise Over(1 - who.side, Ending.FLIGHT)
        elif move.effect is Effect.RISE:
            who.floored = False
        else:
            who.waiting = True
        return move

    def _manoeuvre(self, who: Combatant, move: MartialMove, check: Check) -> None:
        passed = self.attempt(who, check, "release" if move.effect is Effect.RELEASE else "travel")
        who.committed = move.commits
        if passed and move.effect is Effect.RELEASE:
            self.free(who)
        elif passed and move.leaves:
            self.part()
        elif passed:
            self.apart = False

"""A bout of L'Œil Noir, on foot or on horseback."""

from dataclasses import dataclass
from typing import NoReturn

from duels.rules.health import BodilyHarm
from duels.rules.oeil_noir import missiles
from duels.rules.oeil_noir.blows import WeaponBlow, inflict, passes
from duels.rules.oeil_noir.duellist import Duellist
from duels.rules.oeil_noir.sheet import Damage
from duels.rules.oeil_noir.tables import HOUSE
from duels.rules.outcome import Ending, last_standing
from duels.rules.script import MoveOffer, MovePick, Over, Script
from ledger.dice import D6

JOUST = "joust"
# How many exchanges of walking part the fighters. At 1 a step brings a blow home; a charge covers 2.
GAPS = {"near": 1, "close": 0, "far": 4, JOUST: 0}
REACH, CHARGE_REACH = 1, 2
LANCE = Damage(1, 2)
SHAKING_BLOW = 6
SHOTS = (missiles.READY, missiles.SHOOT, missiles.AIMED)
ACTIONS = ("attack", "charge", "advance", *SHOTS, "wait", "flee")


@dataclass
class HeroDuel:
    script: Script
    fighters: list[Duellist]
    start: str
    detailed: bool
    round: int = 0
    gap: int = 0

    def play(self) -> NoReturn:
        self.gap = GAPS[self.start]
        self._stop_if_out()
        first = self._first()
        while True:
            self.round += 1
            self.script.say("pass" if self.start == JOUST else "exchange", first, number=self.round)
            if self.start == JOUST:
                self._tilt(self.fighters[(first + self.round - 1) % 2])
                continue
            self._let_time_pass()
            for side in (first, 1 - first):
                self._phase(self.fighters[side])

    def foe(self, who: Duellist) -> Duellist:
        return self.fighters[1 - who.side]

    def _stop_if_out(self) -> None:
        if ended := last_standing([fighter.out for fighter in self.fighters]):
            raise Over(*ended)

    def _first(self) -> int:
        """The side with the higher CO goes first, for the whole bout."""
        figures = [fighter.value("CO") for fighter in self.fighters]
        while figures[0] == figures[1]:
            for side in (0, 1):
                figures[side] = self.script.roll(side, D6, "duel_initiative", calm=True)
                self.script.say("rolls-off", side)
        first = figures.index(max(figures))
        self.script.say("goes-first", first)
        return first

    def _let_time_pass(self) -> None:
        for fighter in self.fighters:
            fighter.exchange = self.round
            if points := fighter.bleeds_now:
                fighter.lose(points)
                self.script.say("bleeds", fighter.side, points=points, life=fighter.life)
        self._stop_if_out()

    def _offer_of(self, move: str, blow: WeaponBlow, bar: str = "") -> MoveOffer:
        return MoveOffer(blow.attacker.side, move, bar, blow.chance, (blow.attack, *filter(None, [blow.parry])))

    def _offer(self, pick: MovePick) -> MoveOffer:
        who, move = self.fighters[pick.side], pick.move
        if who.loses_attack and move in ("attack", "charge", missiles.SHOOT, missiles.AIMED):
            return MoveOffer(who.side, move, "attack-lost")
        if move in SHOTS:
            return missiles.offer(who, move, self.gap)
        crawls = who.has(BodilyHarm.LEG)
        bars = {
            "attack": {"too-far": self.gap > REACH},
            "charge": {"crawls": crawls, "too-close": not self.gap, "too-far": self.gap > CHARGE_REACH},
            "advance": {"in-reach": self.gap <= REACH},
            "flee": {"crawls": crawls, "is-cornered": who.cornered},
        }
        bar = next((key for key, holds in bars.get(move, {}).items() if holds), "")
        if move in ("attack", "charge"):
            return self._offer_of(move, WeaponBlow(who, self.foe(who), charge=move == "charge"), bar)
        return MoveOffer(who.side, move, bar)

    def _phase(self, who: Duellist) -> None:
        if who.opportunity:
            self._seize(WeaponBlow(who, self.foe(who)), "opening")
            who.opportunity = False
        move = self._pick(who)
        who.loses_attack = False
        if move == "charge":
            self.script.say("picks", who.side, move=move)
        if move in ("attack", "charge"):
            self._strike(WeaponBlow(who, self.foe(who), charge=move == "charge"))
        elif move == missiles.READY:
            who.readied += HOUSE.exchange_seconds
            self.script.say("readies", who.side)
        elif move in SHOTS:
            self.script.say("picks", who.side, move=move)
            missiles.shoot(self.script, who, self.foe(who), move)
            self._stop_if_out()
        elif move == "flee":
            self._flee(who)
        else:
            self.gap -= move == "advance"
            self.script.say("picks", who.side, move=move)

    def _pick(self, who: Duellist) -> str:
        """The sheet has no map, so the players say who is cornered. That takes no time."""
        while True:
            picks = [MovePick(who.side, move) for move in ACTIONS]
            picks += [MovePick(fighter.side, "room" if fighter.cornered else "cornered") for fighter in self.fighters]
            pick = self.script.choose("action", who.side, picks, self._offer)
            if pick.move in ACTIONS:
                return pick.move
            self.fighters[pick.side].cornered = pick.move == "cornered"
            self.script.say(pick.move, pick.side)

    def _strike(self, blow: WeaponBlow) -> None:
        self.gap = 0
        for fighter in self.fighters:
            fighter.readied = 0
        blow.strike(self.script, detailed=self.detailed)
        self._stop_if_out()

    def _seize(self, blow: WeaponBlow, prompt: str) -> None:
        side = blow.attacker.side
        strike = MovePick(side, "opportunity")
        if blow.attacker.loses_attack:
            blow.attacker.loses_attack = False
            self.script.say("attack-lost", side)
            return

        def offer(pick: MovePick) -> MoveOffer:
            return self._offer_of(pick.move, blow) if pick == strike else MoveOffer(side, pick.move)

        pick = self.script.choose(prompt, side, [strike, MovePick(side, "let-go")], offer)
        self.script.say("picks", side, move=pick.move)
        if pick == strike:
            self._strike(blow)

    def _flee(self, who: Duellist) -> NoReturn:
        self.script.say("picks", who.side, move="flee")
        if self.gap <= REACH:
            self._seize(WeaponBlow(self.foe(who), who, in_the_back=True), "flight")
        raise Over(1 - who.side, Ending.FLIGHT)

    def _tilt(self, caller: Duellist) -> None:
        """The riders call the pace in turn. Both lances strike, and if both riders fall they mount again."""
        lance = caller.test("AT")
        picks = [MovePick(caller.side, move) for move in ("steady-pass", "fast-pass")]
        pace = self.script.choose(
            "pace", caller.side, picks, lambda pick: MoveOffer(pick.side, pick.move, "", lance.chance, (lance,))
        )
        self.script.say("picks", caller.side, move=pace.move)
        fell = {rider.side: self._falls(rider, fast=pace.move == "fast-pass") for rider in (self.foe(caller), caller)}
        self._stop_if_out()
        if all(fell.values()):
            self.script.say("remount", caller.side)
        elif any(fell.values()):
            raise Over(int(fell[0]), Ending.UNHORSED)

    def _falls(self, rider: Duellist, *, fast: bool) -> bool:
        foe = self.foe(rider)
        before = rider.lost
        if not passes(self.script, foe, foe.test("AT"), "attack"):
            return False
        speed = self.script.roll(foe.side, D6, "duel_speed") - 2 if fast else 0
        is_shaken = inflict(self.script, rider, LANCE, speed=speed) >= SHAKING_BLOW
        falls = rider.lost > before or (is_shaken and not passes(self.script, rider, rider.test("AD"), "riding"))
        if falls:
            self.script.say("unhorsed", rider.side)
        return falls

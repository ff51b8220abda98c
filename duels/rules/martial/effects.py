"""What an attack of 007 does once it has landed: one function for each kind of effect."""

from collections.abc import Callable
from dataclasses import dataclass

from duels.rules.martial import wounds
from duels.rules.martial.checks import WORST, Check
from duels.rules.martial.ring import Combatant, Hold, PassedCheck, Ring
from duels.rules.martial.tables import CLASSES, MOVES, Effect, Grip, MartialMove, Wound
from duels.rules.outcome import Ending
from duels.rules.script import MoveOffer, MovePick

TAKE = "take"


@dataclass
class Hit:
    ring: Ring
    attacker: Combatant
    move: MartialMove
    roll: PassedCheck
    surprise: bool = False
    eased: int = 0  # The levels that a breakfall takes off. With any, he does not fall either.

    @property
    def victim(self) -> Combatant:
        return self.ring.foe(self.attacker)

    @property
    def quality(self) -> int:
        return self.roll.quality


def _wound(hit: Hit) -> Wound:
    sheet, move = hit.attacker.sheet, hit.move
    levels = move.levels + sheet.trait("wall_throws") * move.throws
    levels += sheet.trait("surprise") * (hit.surprise and hit.roll.face % 10 == 0)
    damage_class = sheet.damage_class + move.classes
    read = wounds.read_chart(damage_class, hit.quality)
    wound = wounds.shifted(read, levels)
    told = {"damage_class": CLASSES[damage_class], "quality": hit.quality, "read": read, "wound": wound}
    hit.ring.script.say("chart-shifted" if levels else "chart", hit.victim.side, None, levels=levels, **told)
    return wound


def _blow(hit: Hit) -> None:
    ring, sheet, limb, face = hit.ring, hit.attacker.sheet, hit.move.limb, hit.roll.face
    wounds.suffer(ring, hit.victim, _wound(hit), limb, hit.move.pain, hit.eased)
    every = 5 if sheet.chance("hand_to_hand") >= 20 else 10
    if sheet.trait("telling_blows") and limb in ("fist", "foot") and face % every == 0:
        ring.script.say("telling-blow", hit.attacker.side)
        wounds.feel_pain(ring, hit.victim, wounds.pain_check(hit.victim, hit.quality + 4, limb))
    if sheet.trait("knock_outs") and limb == "fist" and face % 10 == 0:
        ring.script.say("boxer-blow", hit.attacker.side)
        wounds.knock_out(ring, hit.victim, hit.quality)


def _hold(hit: Hit) -> None:
    ring, victim, grip = hit.ring, hit.victim, hit.move.hold or Grip.GRAB
    ring.hold = hold = Hold(grip, hit.attacker)
    ring.script.say(f"held-{grip}", victim.side)
    if grip is Grip.PAINFUL:
        check = wounds.pain_check(victim, 2 * hit.quality)
        if not ring.attempt(victim, check, "pain"):
            hold.pain, victim.actions = check, 0
    elif grip is Grip.DAMAGING:
        hold.wound = _wound(hit)
        wounds.suffer(ring, victim, hold.wound, eased=hit.eased)


def _disarm(hit: Hit) -> None:
    hit.victim.armed = False
    hit.ring.script.say("disarmed", hit.victim.side)
    hit.ring.free(hit.victim, Grip.WEAPON)


def breakfall_check(hit: Hit) -> Check:
    return hit.victim.check("evasion", 2 * hit.quality)


def break_fall(hit: Hit) -> None:
    roll = hit.ring.attempt(hit.victim, breakfall_check(hit), "breakfall")
    hit.eased = WORST + 1 - roll.quality if roll else 0


def _keeps_his_feet(hit: Hit) -> bool:
    ring, who = hit.ring, hit.victim
    if hit.eased or ring.bar(who, MOVES["balance"]):
        return bool(hit.eased)
    balance = who.check("evasion", hit.quality, thrown=-hit.move.throws, art=who.sheet.trait("balance"))
    checks = {"balance": balance, "breakfall": breakfall_check(hit)}

    def offer(pick: MovePick) -> MoveOffer:
        if (check := checks.get(pick.move)) is None:
            return MoveOffer(who.side, TAKE)
        return MoveOffer(who.side, pick.move, ring.bar(who, MOVES[pick.move]), check.odds(), (check,))

    move = ring.script.choose("fall", who.side, [MovePick(who.side, key) for key in (*checks, TAKE)], offer).move
    if move == TAKE:
        return False
    who.spend(MOVES[move])
    if move == "balance":
        return ring.attempt(who, balance, "balance") is not None
    break_fall(hit)
    return bool(hit.eased)


def _shove(hit: Hit) -> None:
    ring, victim, move = hit.ring, hit.victim, hit.move
    ring.script.say("shoved", victim.side)
    ring.part()
    over = "edge" in move.needs and not hit.eased
    if over and not move.throws:
        over = not ring.attempt(victim, victim.check("climbing", hit.quality), "climb")
    if (over or move.throws or hit.quality == 1) and not _keeps_his_feet(hit):
        victim.floored, victim.gone = True, Ending.EDGE if over else None
        ring.script.say("goes-over" if over else "floored", victim.side)
        ring.stop_if_out()
    if "wall" in move.needs:
        wounds.suffer(ring, victim, _wound(hit), eased=hit.eased)


EFFECTS: dict[Effect, Callable[[Hit], None]] = {
    Effect.BLOW: _blow,
    Effect.STUN: lambda hit: None if hit.eased else wounds.stun(hit.ring, hit.victim, hit.quality),
    Effect.KNOCK_OUT: lambda hit: wounds.knock_out(hit.ring, hit.victim, hit.quality),
    Effect.HOLD: _hold,
    Effect.DISARM: _disarm,
    Effect.SHOVE: _shove,
}

"""The wound chart of 007, and what follows from a wound: pain, stun, a knock-out."""

from duels.rules.martial.checks import Check
from duels.rules.martial.ring import Combatant, Ring
from duels.rules.martial.tables import CHART, CLASSES, HOUSE, Grip, Wound
from duels.rules.outcome import Ending
from ledger.dice import D6

PAIN = {Wound.LIGHT: 7, Wound.MEDIUM: 5, Wound.HEAVY: 3}
STUN_EASE = 8
KILLING_SUM = 6


def shifted(wound: Wound, levels: int) -> Wound:
    return Wound(max(Wound.NONE, min(Wound.KILLED, wound + levels)))


def read_chart(damage_class: int, quality: int) -> Wound:
    return CHART[quality - 1][min(damage_class, len(CLASSES) - 1)]


def added(held: int, wound: Wound) -> Wound:
    if wound is Wound.KILLED or held + wound >= KILLING_SUM:
        return Wound.KILLED
    return Wound(min(held + wound, Wound.INCAPACITATED))


def _guard(who: Combatant, limb: str) -> int:
    return who.sheet.trait("against_punches") * (limb == "fist")


def pain_check(who: Combatant, ease: int, limb: str = "", move: int = 0) -> Check:
    return who.resistance("WIL", ease, move=move, art=who.sheet.trait("pain") + _guard(who, limb))


def feel_pain(ring: Ring, who: Combatant, check: Check) -> None:
    """One who is in pain already has the harder of the two checks to pass."""
    passed = ring.attempt(who, check, "pain")
    if who.pain or not passed:
        who.pain = min(who.pain or check, check, key=lambda pain: pain.ease)
        who.actions = 0
    if not passed:
        ring.free(ring.foe(who), Grip.LOCK)


def stun(ring: Ring, who: Combatant, ease: int = STUN_EASE, limb: str = "") -> None:
    if who.stun:
        ring.script.say("already-stunned", who.side)
        return
    check = who.resistance("STR", ease, art=_guard(who, limb))
    if ring.attempt(who, check, "stun"):
        return
    if not ring.stun_until_passed:
        rounds = ring.script.roll(who.side, D6, "duel_rounds")
        who.stunned_until = ring.round + rounds
        ring.script.say("stunned-for", who.side, rounds=rounds)
    who.stun, who.actions = check, 0
    ring.free(ring.foe(who))


def knock_out(ring: Ring, who: Combatant, quality: int) -> None:
    if not ring.attempt(who, who.resistance("WIL", HOUSE.knock_out * quality), "knock_out"):
        who.gone = Ending.KNOCK_OUT
        ring.stop_if_out()


def _shaken_off(ring: Ring, who: Combatant) -> int:
    """Return the levels that his strength takes off a blunt wound."""
    strength = who.sheet.stats["STR"]
    ease, levels = (5, HOUSE.shake_off) if strength >= 14 else (3, who.sheet.trait("rides_blows") * (strength >= 11))
    return levels if levels and ring.attempt(who, who.resistance("STR", ease), "shake") else 0


def suffer(ring: Ring, who: Combatant, wound: Wound, limb: str = "", pain: int = 0, eased: int = 0) -> None:
    """Deal a wound, less the `eased` levels that a breakfall takes off."""
    dealt, wound = wound, shifted(wound, -eased)
    if wound is not Wound.NONE and limb != "blade":
        wound = shifted(wound, -_shaken_off(ring, who))
    if wound is not dealt:
        ring.script.say("reduced", who.side, wound=wound)
    if wound is Wound.STUN:
        stun(ring, who, limb=limb)
    elif wound is not Wound.NONE:
        who.lost = held = added(who.lost, wound)
        ring.script.say("holds-wound", who.side, wound=held)
        ring.stop_if_out()
        feel_pain(ring, who, pain_check(who, PAIN[held], limb, pain))

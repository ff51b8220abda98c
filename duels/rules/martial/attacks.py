"""An attack of 007, the defence against it, and what either lets follow."""

from dataclasses import replace

from duels.rules.martial.checks import D100, USUAL_EASE, Check
from duels.rules.martial.effects import EFFECTS, TAKE, Hit, break_fall, breakfall_check
from duels.rules.martial.ring import Combatant, Ring
from duels.rules.martial.tables import MOVES, STRIKES, Effect, Grip, Move
from duels.rules.script import Offer, Pick

DEFENCES = [each for each in MOVES.values() if each.effect in (Effect.BLOCK, Effect.BREAKFALL)]


def attack_check(ring: Ring, who: Combatant, move: Move) -> Check:
    foe = ring.foe(who)
    his, mine, with_blade = ring.grip_on(foe), ring.grip_on(who), move.limb == "blade"
    held_to_strike = move.effect in STRIKES and (his is Grip.GRAB or (his is Grip.WEAPON and not with_blade))
    return who.check(
        "evasion" if move.leap_of else "hand_to_hand",
        USUAL_EASE,
        foe_speed=0 if Grip.LOCK in (his, mine) else -foe.sheet.speed,
        move=move.ease,
        closing=-2 * (ring.apart and not move.leap_of),
        grab=int(held_to_strike or (his is Grip.WEAPON and move.effect is Effect.DISARM)),
        locked=-(mine is Grip.LOCK),
        art=who.sheet.fencing * with_blade,
    )


def offer_attack(ring: Ring, who: Combatant, move: Move) -> Offer:
    check = attack_check(ring, who, move)
    return Offer(who.side, move.key, ring.bar(who, move), check.odds(), (check,))


def attack(ring: Ring, who: Combatant, move: Move) -> None:
    check, surprise = attack_check(ring, who, move), ring.surprise == who.side
    roll = ring.attempt(who, check, "strike")
    ring.surprise, who.committed = None, False
    ring.apart = bool(move.leap_of) and roll is None
    if roll is None:
        return
    hit = Hit(ring, who, move, roll, surprise)
    if not surprise and _is_stopped(hit):
        return
    if move.effect in STRIKES:
        ring.free(who, Grip.GRAB)
    EFFECTS[move.effect](hit)
    _follow(ring, who, move)


def _follow(ring: Ring, who: Combatant, first: Move) -> None:
    moves = {key: replace(MOVES[key], cost=0, ease=first.then_ease or MOVES[key].ease) for key in first.then}
    picks = [Pick(who.side, key) for key, each in moves.items() if not ring.bar(who, each)]
    if not picks:
        return
    if len(picks) > 1:
        picks = [ring.script.choose("counter", who.side, picks, lambda e: offer_attack(ring, who, moves[e.move]))]
    move = moves[picks[0].move]
    who.spend(move)
    ring.script.say("picks", who.side, move=move.key)
    attack(ring, who, move)


def _defence_check(hit: Hit, move: Move) -> Check:
    who = hit.victim
    if move.effect is Effect.BREAKFALL:
        return breakfall_check(hit)
    return who.check(
        "hand_to_hand",
        USUAL_EASE,
        own_speed=who.sheet.speed,
        attack_penalty=-hit.move.ease,
        foe_speed=-hit.attacker.sheet.speed,
        hard_to_block=hit.move.blocked,
        move=move.ease,
        art=who.sheet.fencing * (who.armed and not move.limb),
    )


def _can_be_ridden(move: Move) -> bool:
    """A breakfall helps against a wound, a stun or a fall."""
    return move.effect in (Effect.BLOW, Effect.STUN, Effect.SHOVE) or move.hold is Grip.DAMAGING


def _offer_defence(hit: Hit, pick: Pick) -> Offer:
    if pick.move == TAKE:
        return Offer(pick.side, TAKE)
    move = MOVES[pick.move]
    check, bar = _defence_check(hit, move), hit.ring.bar(hit.victim, move)
    if move.effect is Effect.BREAKFALL:
        return Offer(pick.side, move.key, bar or "no-use" * (not _can_be_ridden(hit.move)), check.odds(), (check,))
    return Offer(pick.side, move.key, bar, check.odds(hit.quality + move.improves), (check,))


def _is_stopped(hit: Hit) -> bool:
    ring, who = hit.ring, hit.victim
    if ring.bar(who, MOVES["block"]):
        return False
    picks = [Pick(who.side, key) for key in (*(each.key for each in DEFENCES), TAKE)]
    pick = ring.script.choose("defence", who.side, picks, lambda each: _offer_defence(hit, each))
    ring.script.say("picks", who.side, move=pick.move)
    if pick.move == TAKE:
        return False
    move = MOVES[pick.move]
    check = _defence_check(hit, move)
    who.spend(move)
    if move.effect is Effect.BREAKFALL:
        break_fall(hit)
        return False
    quality = check.quality(ring.script.roll(who.side, D100, "duel_block", check))
    quality = quality and max(1, quality - move.improves)
    works = quality is not None and quality <= hit.quality
    told = "block-made" if works else "block-weak" if quality else "block-failed"
    ring.script.say(told, who.side, check, quality=quality, against=hit.quality)
    if works:
        ring.free(who, Grip.LOCK, Grip.WEAPON)
        if move.leaves:
            ring.part()
        _follow(ring, who, move)
    return works

"""An attack of 007, the defence against it, and what either lets follow."""

from dataclasses import replace

from duels.rules.martial.checks import D100, USUAL_EASE, Check
from duels.rules.martial.effects import EFFECTS, TAKE, Hit, break_fall, breakfall_check
from duels.rules.martial.ring import Combatant, Ring
from duels.rules.martial.tables import MOVES, STRIKES, Effect, Grip, MartialMove
from duels.rules.script import MoveOffer, MovePick

DEFENCES = [move for move in MOVES.values() if move.effect in (Effect.BLOCK, Effect.BREAKFALL)]


def attack_check(ring: Ring, who: Combatant, move: MartialMove) -> Check:
    foe = ring.foe(who)
    on_foe, on_self = ring.grip_on(foe), ring.grip_on(who)
    with_blade = move.limb == "blade"
    held_to_strike = move.effect in STRIKES and (on_foe is Grip.GRAB or (on_foe is Grip.WEAPON and not with_blade))
    return who.check(
        "evasion" if move.leap_of else "hand_to_hand",
        USUAL_EASE,
        foe_speed=0 if Grip.LOCK in (on_foe, on_self) else -foe.sheet.speed,
        move=move.ease,
        closing=-2 * (ring.apart and not move.leap_of),
        grab=int(held_to_strike or (on_foe is Grip.WEAPON and move.effect is Effect.DISARM)),
        locked=-(on_self is Grip.LOCK),
        art=who.sheet.fencing * with_blade,
    )


def offer_attack(ring: Ring, who: Combatant, move: MartialMove) -> MoveOffer:
    check = attack_check(ring, who, move)
    return MoveOffer(who.side, move.key, ring.bar(who, move), check.odds(), (check,))


def attack(ring: Ring, who: Combatant, move: MartialMove) -> None:
    check = attack_check(ring, who, move)
    surprise = ring.surprise == who.side
    roll = ring.attempt(who, check, "strike")
    ring.surprise = None
    who.committed = False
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


def _follow(ring: Ring, who: Combatant, first: MartialMove) -> None:
    moves = {key: replace(MOVES[key], cost=0, ease=first.then_ease or MOVES[key].ease) for key in first.then}
    picks = [MovePick(who.side, key) for key, move in moves.items() if not ring.bar(who, move)]
    if not picks:
        return
    if len(picks) > 1:
        picks = [ring.script.choose("counter", who.side, picks, lambda pick: offer_attack(ring, who, moves[pick.move]))]
    move = moves[picks[0].move]
    who.spend(move)
    ring.script.say("picks", who.side, move=move.key)
    attack(ring, who, move)


def _defence_check(hit: Hit, move: MartialMove) -> Check:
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


def _can_be_ridden(move: MartialMove) -> bool:
    """A breakfall helps against a wound, a stun or a fall."""
    return move.effect in (Effect.BLOW, Effect.STUN, Effect.SHOVE) or move.hold is Grip.DAMAGING


def _offer_defence(hit: Hit, pick: MovePick) -> MoveOffer:
    if pick.move == TAKE:
        return MoveOffer(pick.side, TAKE)
    move = MOVES[pick.move]
    check, bar = _defence_check(hit, move), hit.ring.bar(hit.victim, move)
    if move.effect is Effect.BREAKFALL:
        bar = bar or ("" if _can_be_ridden(hit.move) else "no-use")
        return MoveOffer(pick.side, move.key, bar, check.odds(), (check,))
    return MoveOffer(pick.side, move.key, bar, check.odds(hit.quality + move.improves), (check,))


def _is_stopped(hit: Hit) -> bool:
    ring, who = hit.ring, hit.victim
    if ring.bar(who, MOVES["block"]):
        return False
    picks = [MovePick(who.side, key) for key in (*(defence.key for defence in DEFENCES), TAKE)]
    pick = ring.script.choose("defence", who.side, picks, lambda option: _offer_defence(hit, option))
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

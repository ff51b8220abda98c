from duels.rules.oeil_noir.blows import inflict, passes
from duels.rules.oeil_noir.duellist import D20Test, Duellist
from duels.rules.oeil_noir.tables import HOUSE, TABLES
from duels.rules.script import MoveOffer, MovePick, Script

READY, SHOOT, AIMED = "ready", "shoot", "aimed-shot"


def seconds_left(who: Duellist, move: str = SHOOT) -> int:
    return TABLES.missiles[who.sheet.missile].seconds + (move == AIMED) - who.readied


def _shot(who: Duellist, move: str) -> D20Test:
    return who.test("AD", aim=int(move == AIMED))


def offer(who: Duellist, move: str, gap: int) -> MoveOffer:
    if not who.sheet.missile or not gap:
        return MoveOffer(who.side, move, "too-close" if who.sheet.missile else "no-missile")
    in_time = seconds_left(who, AIMED if move == READY else move) <= HOUSE.exchange_seconds
    if move == READY:
        return MoveOffer(who.side, move, "is-ready" if in_time else "")
    return MoveOffer(who.side, move, "" if in_time else "not-ready", _shot(who, move).chance, (_shot(who, move),))


def shoot(script: Script, who: Duellist, target: Duellist, move: str) -> None:
    hits = passes(script, who, _shot(who, move), "shot")
    who.readied = 0
    if hits and not _dodges(script, target):
        inflict(script, target, who.sheet.missile_damage)


def _dodges(script: Script, who: Duellist) -> bool:
    if who.loses_attack:  # He has none left to pay with.
        return False
    test = who.test("AD", dodge=-HOUSE.dodge)
    dodge = MovePick(who.side, "dodge")

    def offered(pick: MovePick) -> MoveOffer:
        if pick == dodge:
            return MoveOffer(who.side, pick.move, "", test.chance, (test,))
        return MoveOffer(who.side, pick.move)

    if script.choose("missile", who.side, [dodge, MovePick(who.side, "take")], offered) != dodge:
        return False
    who.loses_attack = True
    return passes(script, who, test, "dodge")

from dataclasses import dataclass

from duels.rules.health import Ailment, BodilyHarm
from duels.rules.oeil_noir.tables import TABLES, CriticalRow, Rolled, row_of
from ledger.dice import D6, Dice, Die

D20 = Die.of(20)


@dataclass(frozen=True)
class Critical:
    row: CriticalRow
    limb: str
    ailments: tuple[Ailment, ...]


def half_die(dice: Dice, question: str) -> int:
    return (dice.roll(D6, question) + 1) // 2


def _roll(dice: Dice, value: Rolled, question: str) -> int:
    if isinstance(value, int):
        return value
    return half_die(dice, question) if value == "D/2" else dice.total(2 if value == "2D" else 1, D6, question)


def critical_hit(dice: Dice, *, detailed: bool) -> Critical:
    row = row_of(TABLES.detailed if detailed else TABLES.simple, dice.roll(D20 if detailed else D6, "duel_critical"))
    limb = ("left" if dice.roll(D6, "duel_side") <= 3 else "right") if row.place in ("arm", "leg") else ""
    ailments = []
    counts = dict[Rolled, int]()
    for threat in row.harms:
        amount = _roll(dice, threat.amount, "duel_loss")
        if threat.count not in counts:
            counts[threat.count] = _roll(dice, threat.count, "duel_length")
        harmed_limb = limb if threat.harm in (BodilyHarm.ARM, BodilyHarm.LEG) else ""
        ailments.append(Ailment(threat.harm, threat.unit, counts[threat.count], harmed_limb, threat.stats, amount))
    return Critical(row, limb, tuple(ailments))

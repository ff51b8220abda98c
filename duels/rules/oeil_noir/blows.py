"""One attack of L'Œil Noir, from its D20 to the EV that it takes."""

from dataclasses import dataclass
from fractions import Fraction

from duels.rules.oeil_noir.criticals import D20, critical_hit, half_die
from duels.rules.oeil_noir.duellist import D20Test, Duellist
from duels.rules.oeil_noir.sheet import Damage
from duels.rules.oeil_noir.tables import HOUSE, TABLES, row_of
from duels.rules.script import Script, Working, terms
from ledger.dice import D6


def passes(script: Script, who: Duellist, test: D20Test, what: str) -> bool:
    passed = script.roll(who.side, D20, f"duel_{what}", test) <= test.target
    script.say(f"{what}-{'made' if passed else 'failed'}", who.side, test)
    return passed


def inflict(script: Script, victim: Duellist, damage: Damage, **bonuses: int) -> int:
    """Roll the damage and take it from the victim. Return the PI before armour."""
    rolled = script.dice(1 - victim.side).total(damage.dice, D6, "duel_damage")
    working = Working(terms(("dice", rolled), weapon=damage.plus, **bonuses, PR=-victim.sheet.protection))
    points = max(0, working.total)
    victim.lose(points)
    script.say("loses" if points else "absorbs", victim.side, working, points=points, life=victim.life)
    return working.total + victim.sheet.protection


@dataclass(frozen=True)
class WeaponBlow:
    attacker: Duellist
    defender: Duellist
    charge: bool = False
    in_the_back: bool = False

    @property
    def attack(self) -> D20Test:
        mods = {"charge": -2 * self.charge, "counter": 2 * self.attacker.was_charged}
        return self.attacker.test("AT", HOUSE.fumble - 1, **mods, foe_cornered=2 * self.defender.cornered)

    @property
    def parry(self) -> D20Test | None:
        if self.in_the_back or self.defender.loses_parry:
            return None
        mods = {"charge": -2 * self.charge, "counter": -2 * self.attacker.was_charged}
        return self.defender.test(
            "PRD", 20, **mods, cornered=-2 * self.defender.cornered, stumble=self.defender.stumble
        )

    @property
    def chance(self) -> Fraction:
        """Return the chance that it hits and is not parried."""
        return self.attack.chance * (1 - (self.parry.chance if self.parry else 0))

    def strike(self, script: Script, *, detailed: bool) -> None:
        attacker, defender, attack, parry = self.attacker, self.defender, self.attack, self.parry
        face = script.roll(attacker.side, D20, "duel_attack", attack)
        hits = face <= attack.target
        script.say("attack-made" if hits else "attack-failed", attacker.side, attack)
        attacker.was_charged = False
        if self.charge:
            defender.was_charged, defender.opportunity = True, not hits
        if face >= HOUSE.fumble:
            _fumble(script, attacker)
        if not hits:
            return
        parried = parry is not None and passes(script, defender, parry, "parry")
        if parry is None:
            script.say("no-parry", defender.side)
        defender.stumble, defender.loses_parry = 0, False
        if parried:
            return
        bonus = _good_attack(script, defender, detailed=detailed) if face <= HOUSE.good_attack else {}
        if not defender.is_dead:
            momentum = half_die(script.dice(attacker.side), "duel_charge") if self.charge else 0
            inflict(script, defender, attacker.sheet.damage, charge=momentum, **bonus)


def _fumble(script: Script, who: Duellist) -> None:
    row = row_of(TABLES.fumbles, script.roll(who.side, D6, "duel_fumble"))
    who.stumble = min(who.stumble, row.parry)
    who.loses_attack |= row.loses_attack
    who.loses_parry |= row.loses_parry
    script.say(f"fumble-{row.key}", who.side)


def _good_attack(script: Script, victim: Duellist, *, detailed: bool) -> dict[str, int]:
    """Roll on the table of good attacks. Return the PI that it adds, as a term of the damage."""
    side = 1 - victim.side
    row = row_of(TABLES.good_attacks, script.roll(side, D20, "duel_good"))
    script.say("good-critical" if row.critical else "good-attack", side, points=row.bonus)
    if not row.critical:
        return {"good_attack": row.bonus}
    critical = critical_hit(script.dice(side), detailed=detailed)
    victim.struck.append((victim.exchange, critical))
    script.say("critical", victim.side, critical=critical)
    return {"critical": critical.row.bonus}

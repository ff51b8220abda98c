"""How a bout of 007 stands, and which moves that allows."""

from dataclasses import dataclass, field

from duels.rules.health import Condition
from duels.rules.martial.checks import D100, Check
from duels.rules.martial.sheet import Agent
from duels.rules.martial.tables import ATTACKS, Effect, Grip, MartialMove, Wound
from duels.rules.outcome import BoutToll, Ending, last_standing
from duels.rules.script import Over, Script, terms

RELEASED = (Grip.WEAPON, Grip.PAINFUL, Grip.DAMAGING)


@dataclass
class Combatant:
    side: int
    sheet: Agent
    came: Condition
    lost: int = field(init=False)  # The level of the wound that he holds.
    armed: bool = field(init=False)
    gone: Ending | None = None
    floored: bool = False
    pain: Check | None = None  # To pass before he acts again.
    stun: Check | None = None  # What he failed to resist, for as long as he is stunned.
    stunned_until: int | None = None  # The last round of a stun that is counted in rounds.
    # For the round:
    actions: int = 0
    made: set[str] = field(default_factory=set)
    has_draw: bool = False
    waiting: bool = False
    lightning: bool = False
    committed: bool = False

    def __post_init__(self) -> None:
        self.lost, self.armed = self.came.lost, self.sheet.blade

    @property
    def out(self) -> Ending | None:
        if self.came.dead or self.lost >= Wound.KILLED:
            return Ending.DEATH
        return Ending.INCAPACITY if self.lost >= Wound.INCAPACITATED else self.gone

    @property
    def toll(self) -> BoutToll:
        return BoutToll(self.lost, self.out is Ending.DEATH)

    def resistance(self, skill: str, ease: int, **modifiers: int) -> Check:
        return Check(terms(("base", ease), **modifiers), skill, self.sheet.chance(skill))

    def check(self, skill: str, ease: int, **modifiers: int) -> Check:
        """Build the check for something that he does, which his wound hinders."""
        return self.resistance(skill, ease, **modifiers, wounds=-self.lost)

    def spend(self, move: MartialMove) -> None:
        self.actions -= move.cost
        self.made.add(move.key)


@dataclass
class Hold:
    grip: Grip
    holder: Combatant
    wound: Wound = Wound.NONE  # Dealt again each round.
    pain: Check | None = None  # For the victim to pass before he acts again.


@dataclass(frozen=True)
class PassedCheck:
    face: int
    quality: int


@dataclass
class Ring:
    script: Script
    fighters: list[Combatant]
    stun_until_passed: bool
    apart: bool
    wall: bool
    edge: bool
    surprise: int | None  # The side that has it, until either attacks.
    round: int = 0
    hold: Hold | None = None

    def foe(self, who: Combatant) -> Combatant:
        return self.fighters[1 - who.side]

    def grip_on(self, who: Combatant) -> Grip | None:
        return self.hold.grip if self.hold and self.hold.holder is not who else None

    def is_able(self, who: Combatant) -> bool:
        return not (who.pain or who.stun or (self.hold and self.hold.pain and self.grip_on(who)))

    def free(self, who: Combatant, *grips: Grip) -> None:
        """Free him from one of these grips, or from any if none is given."""
        if (grip := self.grip_on(who)) and (grip in grips or not grips):
            self.hold = None
            self.script.say("freed", who.side)

    def part(self) -> None:
        self.apart = True
        for fighter in self.fighters:
            self.free(fighter)

    def attempt(self, who: Combatant, check: Check, what: str, *, calm: bool = False) -> PassedCheck | None:
        face = self.script.roll(who.side, D100, f"duel_{what}", check, calm=calm)
        quality = check.quality(face)
        self.script.say(f"{what}-{'made' if quality else 'failed'}", who.side, check, quality=quality)
        return PassedCheck(face, quality) if quality else None

    def stop_if_out(self) -> None:
        if ended := last_standing([fighter.out for fighter in self.fighters]):
            raise Over(*ended)

    def bar(self, who: Combatant, move: MartialMove) -> str:
        """Return the key of the reason why he cannot make this move now, if there is one."""
        grip = self.grip_on(who)
        met = {
            "blade": who.armed,
            "loose-blade": grip is not Grip.WEAPON,
            "armed-foe": self.foe(who).armed,
            "free": grip is None,
            "held": grip in RELEASED,
            "wall": self.wall,
            "edge": self.edge,
            "apart": self.apart,
            "close": not self.apart,
            "floored": who.floored,
            "first": not who.made,
            "draw": who.has_draw,
        }
        attacks = move.effect in ATTACKS
        faults = {
            "art": not who.sheet.knows(move),
            **{f"needs-{need}": not met[need] for need in move.needs},
            "on-floor": who.floored and not move.on_floor,
            "once": move.once and move.key in who.made,
            "actions": who.actions < move.cost,
            "committed": who.committed and (not attacks or bool(move.leap_of)),
            "lightning": who.lightning and not attacks and move.effect is not Effect.RISE,
        }
        return next((key for key, holds in faults.items() if holds), "")

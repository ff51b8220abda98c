"""The moves, the arts and the wound chart of 007, as the data file gives them."""

from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from typing import Literal

from duels.rules.tables import load
from leagues.rules.names import Name


class Effect(StrEnum):
    BLOW = "blow"
    STUN = "stun"
    KNOCK_OUT = "knock-out"
    HOLD = "hold"
    DISARM = "disarm"
    SHOVE = "shove"
    RELEASE = "release"
    BLOCK = "block"
    BREAKFALL = "breakfall"
    BALANCE = "balance"
    RISE = "rise"
    TRAVEL = "travel"
    LIGHTNING = "lightning"
    WAIT = "wait"
    FLEE = "flee"


STRIKES = (Effect.BLOW, Effect.STUN, Effect.KNOCK_OUT)
ATTACKS = (*STRIKES, Effect.HOLD, Effect.DISARM, Effect.SHOVE)


class Grip(StrEnum):
    GRAB = "grab"
    WEAPON = "weapon"
    LOCK = "lock"
    PAINFUL = "painful"
    DAMAGING = "damaging"


class Wound(IntEnum):
    """From LIGHT on, the value is also what the wound counts for in a sum."""

    NONE = -1
    STUN = 0
    LIGHT = 1
    MEDIUM = 2
    HEAVY = 3
    INCAPACITATED = 4
    KILLED = 5


@dataclass(frozen=True)
class MartialMove:
    name: Name
    effect: Effect
    key: str = ""
    ease: int = 0
    cost: int = 1  # Actions.
    needs: tuple[str, ...] = ()
    once: bool = False  # A round.
    on_floor: bool = False
    limb: Literal["fist", "foot", "blade", ""] = ""  # A block with none is made with his blade, if he has one.
    classes: int = 0  # Added to the damage class.
    levels: int = 0  # Added to the wound.
    pain: int = 0  # On the victim's pain check.
    blocked: int = 0  # On the foe's block.
    hold: Grip | None = None
    throws: bool = False
    improves: int = 0  # The quality of a block.
    leaves: bool = False  # The melee.
    commits: bool = False  # An attack has to follow.
    then: tuple[str, ...] = ()  # If it works, one of these follows in the same action.
    then_ease: int | None = None  # In place of their own.
    follows: bool = False  # It is made in no other way.
    leap_of: str = ""  # The attack that it makes in mid-jump.
    house: tuple[Literal["name", "ease", "effect"], ...] = ()


@dataclass(frozen=True)
class Art:
    name: Name
    moves: tuple[str, ...] = ()
    traits: dict[str, int] = field(default_factory=dict)
    counts: int = 1
    least_speed: int = 0
    least_dex: int = 0
    house_moves: tuple[str, ...] = ()
    house: tuple[Literal["name", "moves"], ...] = ()


@dataclass(frozen=True)
class MartialHouseRules:
    shake_off: int
    knock_out: int


@dataclass(frozen=True)
class MidJump:
    name: Name
    ease: int
    cost: int
    needs: tuple[str, ...]

    def of(self, move: MartialMove) -> MartialMove:
        name = Name(self.name.en.format(move.name.en), self.name.fr.format(move.name.fr))
        changes = {"key": f"{move.key}-in-mid-jump", "needs": (*move.needs, *self.needs), "leap_of": move.key}
        return replace(move, name=name, ease=self.ease, cost=self.cost, **changes)  # type: ignore[arg-type]


@dataclass(frozen=True)
class MartialTables:
    chart: tuple[str, ...]
    house: MartialHouseRules
    moves: dict[str, MartialMove]
    mid_jump: MidJump
    arts: dict[str, Art]


TABLES = load("martial_arts", MartialTables)
HOUSE, ARTS = TABLES.house, TABLES.arts
CLASSES = "ABCDEFGHIJKL"
_CODES = dict(zip(("ST", "LW", "MW", "HW", "IN", "KL"), list(Wound)[1:], strict=True))
CHART = [[_CODES[code] for code in row.split()] for row in TABLES.chart]

_listed = [replace(move, key=key) for key, move in TABLES.moves.items()]
_leaps = [TABLES.mid_jump.of(move) for move in _listed if move.effect in ATTACKS and not (move.ease or move.then)]
MOVES = {move.key: move for move in (*_listed, *_leaps)}


def arts_of(move: MartialMove) -> list[str]:
    """List the arts that teach a move. If none does, it is open to all."""
    return [key for key, art in ARTS.items() if (move.leap_of or move.key) in art.moves]

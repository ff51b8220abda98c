"""A fighter of L'Œil Noir as a bout leaves him, blow by blow."""

from dataclasses import dataclass, field
from fractions import Fraction

from duels.rules.health import TURN, Ailment, BodilyHarm, Condition, Unit
from duels.rules.oeil_noir.criticals import Critical
from duels.rules.oeil_noir.sheet import Hero
from duels.rules.oeil_noir.tables import HOUSE
from duels.rules.outcome import BoutToll, Ending
from duels.rules.script import Working, terms

WRONG_HAND = {"AT": -2, "PRD": -3, "AD": -4}
EXCHANGES_A_TURN = int(TURN.total_seconds()) // HOUSE.exchange_seconds


@dataclass(frozen=True)
class D20Test(Working):
    """A test passes on a D20 at or under the total. No face above `best` succeeds."""

    best: int = 20

    @property
    def target(self) -> int:
        return max(0, min(self.total, self.best))

    @property
    def chance(self) -> Fraction:
        return Fraction(self.target, 20)


@dataclass
class Duellist:
    side: int
    sheet: Hero
    came: Condition
    lost: int = field(init=False)
    struck: list[tuple[int, Critical]] = field(default_factory=list)  # Each with its exchange.
    exchange: int = 0
    cornered: bool = False
    stumble: int = 0  # On his next parry.
    loses_attack: bool = False
    loses_parry: bool = False
    opportunity: bool = False
    was_charged: bool = False  # His next attack finds the foe off balance.
    readied: int = 0  # Seconds spent on his missile.

    def __post_init__(self) -> None:
        self.lost = self.came.lost

    @property
    def life(self) -> int:
        return max(0, self.sheet.life - self.lost)

    @property
    def ailments(self) -> list[Ailment]:
        ailments = list(self.came.ailments)
        for since, critical in self.struck:
            turns = (self.exchange - since) // EXCHANGES_A_TURN
            ailments += (
                ailment for ailment in critical.ailments if ailment.unit is not Unit.TURN or turns < ailment.count
            )
        return ailments

    def has(self, harm: BodilyHarm, limb: str = "") -> bool:
        return any(ailment.harm is harm and limb in ("", ailment.limb) for ailment in self.ailments)

    @property
    def on_wrong_hand(self) -> bool:
        return self.has(BodilyHarm.ARM, "left" if self.sheet.left_handed else "right")

    def value(self, key: str) -> int:
        """Return a characteristic as his ailments leave it, and never below 1."""
        lost = sum(ailment.amount for ailment in self.ailments if key in ailment.stats)
        return max(1, self.sheet.values[key] - lost + WRONG_HAND.get(key, 0) * self.on_wrong_hand)

    def test(self, key: str, best: int = 20, **modifiers: int) -> D20Test:
        own = self.sheet.values[key]
        return D20Test(terms((key, own), wounds=self.value(key) - own, **modifiers), best)

    @property
    def is_dead(self) -> bool:
        return self.came.dead or not self.life or any(critical.row.dead for _since, critical in self.struck)

    @property
    def out(self) -> Ending | None:
        if self.is_dead:
            return Ending.DEATH
        armless = self.has(BodilyHarm.ARM, "left") and self.has(BodilyHarm.ARM, "right")
        return Ending.INCAPACITY if self.life <= HOUSE.out_at or self.has(BodilyHarm.UNCONSCIOUS) or armless else None

    def lose(self, points: int) -> None:
        self.lost = min(self.sheet.life, self.lost + points)

    @property
    def bleeds_now(self) -> int:
        """Each wound bleeds as a whole turn passes."""
        due = (critical for since, critical in self.struck if (self.exchange - since) % EXCHANGES_A_TURN == 0)
        return sum(critical.row.bleeding for critical in due)

    @property
    def toll(self) -> BoutToll:
        rows = [critical.row for _since, critical in self.struck]
        ailments = tuple(ailment for _since, critical in self.struck for ailment in critical.ailments)
        bleeding, fever = sum(row.bleeding for row in rows), sum(row.fever for row in rows)
        return BoutToll(self.lost, self.is_dead, bleeding, fever, ailments)

"""After a bout of L'Œil Noir: the bleeding, the fever and the nights."""

from dataclasses import dataclass

from duels.rules.health import Ailment, BodilyHarm, Unit
from duels.rules.oeil_noir.criticals import D20
from duels.rules.outcome import BoutToll
from ledger.dice import D6, Dice

FEVER, FEVER_DAYS, NIGHT = "duel_fever", "duel_fever_days", "duel_night"


@dataclass(frozen=True)
class BoutAftermath:
    """A wound bleeds for one turn before it is bound."""

    life: int
    came_lacking: int
    toll: BoutToll

    @property
    def bled(self) -> int:
        return 0 if self.toll.dead else min(self.toll.bleeding, self.life - self.toll.lost)

    @property
    def lost(self) -> int:
        return self.toll.lost + self.bled

    @property
    def dies(self) -> bool:
        return self.toll.dead or self.lost >= self.life

    @property
    def fever(self) -> int:
        return 0 if self.dies else self.toll.fever

    @property
    def to_heal(self) -> int:
        """Return the EV to heal. It is 0 if the bout cost him nothing: the nights rolled earlier then run on."""
        return self.lost if self.lost > self.came_lacking and not self.dies else 0


def fever(dice: Dice, total: int) -> Ailment | None:
    if dice.roll(D20, FEVER) > total:
        return None
    return Ailment(BodilyHarm.FEVER, Unit.DAY, dice.roll(D6, FEVER_DAYS))


def nights(dice: Dice, lost: int) -> list[int]:
    """Roll what each night heals, until he is whole. Rolling ahead tells the day on which he is fit."""
    healed: list[int] = []
    while sum(healed) < lost:
        healed.append(dice.roll(D6, f"{NIGHT}-{len(healed) + 1}"))
    return healed

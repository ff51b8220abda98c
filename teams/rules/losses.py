"""A rich team may lose money after a match."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from ledger.dice import D3, D6, Dice, Die, several
from teams.rules.editions import Edition

SPIRALLING, MISTAKES = "spiralling", "mistakes"
SPIRAL_FROM, SPIRAL_STEP = 1_750_000, 150_000
MISTAKES_FROM = 100_000
MISTAKE_DICE: Mapping[str, Die] = {"mistake": D6, "minor_loss": D3, **several(2, D6, "saved")}


def spiralling_expenses(team_value: int, treasury: int) -> int:
    if team_value < SPIRAL_FROM:
        return 0
    return min(10_000 * (1 + (team_value - SPIRAL_FROM) // SPIRAL_STEP), max(treasury, 0))


class Mishap(StrEnum):
    NONE = "none"
    MINOR = "minor"
    MAJOR = "major"
    CATASTROPHE = "catastrophe"


@dataclass(frozen=True)
class Mistake:
    mishap: Mishap
    loss: int = 0


def expensive_mistake(edition: Edition, treasury: int, dice: Dice) -> Mistake:
    """Each full 100k, up to 600k, lets one more face of the D6 go wrong; every two faces further down go worse."""
    if treasury < MISTAKES_FROM:
        return Mistake(Mishap.NONE)
    margin = min(treasury // 100_000, 6) - dice.roll(D6, "mistake")
    if margin < 0:
        return Mistake(Mishap.NONE)
    if margin < 2:
        return Mistake(Mishap.MINOR, dice.roll(D3, "minor_loss") * 10_000)
    if margin < 4:
        half = treasury // 10_000 * 5_000
        return Mistake(Mishap.MAJOR, half if edition.rounds_loss_down else treasury - half)
    return Mistake(Mishap.CATASTROPHE, treasury - dice.total(2, D6, "saved") * 10_000)

"""Between seasons, a team heals and raises the money to be hired again."""

from dataclasses import dataclass

from ledger.dice import D6, Dice

PER_MATCH, PER_WIN, PER_DRAW = 20_000, 20_000, 10_000
FEE_PER_SEASON = 20_000
USUAL_CAP = 1_300_000
HEALS_ON = 4


@dataclass(frozen=True)
class Funds:
    base: int
    treasury: int
    played: int
    won: int
    drawn: int
    cap: int | None
    friendlies: int = 0  # Of those played. Their results earn nothing.

    @property
    def earned(self) -> int:
        return self.played * PER_MATCH + self.won * PER_WIN + self.drawn * PER_DRAW

    @property
    def budget(self) -> int:
        raised = self.base + self.treasury + self.earned
        return min(raised, self.cap or raised)


def price_to_keep(value: int, seasons: int) -> int:
    return value + FEE_PER_SEASON * seasons


def heals(dice: Dice, question: str, *, apothecary: bool) -> bool:
    return dice.roll(D6, question) + apothecary >= HEALS_ON

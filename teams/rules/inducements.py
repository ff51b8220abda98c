from collections.abc import Sequence
from dataclasses import dataclass

from teams.rules.editions import Edition


@dataclass(frozen=True)
class Wallet:
    value: int
    treasury: int
    spent: int = 0
    petty_cash: int = 0


@dataclass(frozen=True)
class Allowance:
    """`free` is spent first, and what is left of it is lost. `own` is the most that the treasury may add."""

    free: int
    own: int
    prayers: int = 0

    @property
    def total(self) -> int:
        return self.free + self.own

    def paid(self, spent: int) -> int:
        return min(max(spent - self.free, 0), self.own)


def allowance(edition: Edition, mine: Wallet, theirs: Wallet) -> Allowance:
    rules = edition.inducing
    treasury = max(mine.treasury, 0)
    if rules.petty_cash:
        gap = theirs.value + theirs.petty_cash - mine.value - mine.petty_cash
        return Allowance(max(gap, 0), min(mine.petty_cash, treasury))
    gap = theirs.value - mine.value
    if gap > 0:
        behind = max(gap + theirs.spent - mine.spent, 0)
        prayers = behind // rules.gap_per_prayer if rules.gap_per_prayer else 0
        return Allowance(gap + theirs.spent, min(rules.top_up, treasury), prayers)
    return Allowance(0, treasury if gap or rules.level_teams_spend else 0)


def allowances(edition: Edition, wallets: Sequence[Wallet]) -> list[Allowance]:
    return [allowance(edition, mine, theirs) for mine, theirs in zip(wallets, reversed(wallets), strict=True)]

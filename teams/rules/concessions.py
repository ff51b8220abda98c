from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ledger.dice import D6, Dice
from teams.rules.editions import Edition

STAYS_ON = 4

_WINNING_SCORE: dict[str, Callable[[int, int], tuple[int, int]]] = {
    "one-ahead": lambda winner, loser: (max(winner, loser + 1), loser),
    "takes-all": lambda winner, loser: (winner + loser + 1, 0),
    "at-least-two": lambda winner, loser: (max(winner, 2), 0),
}


@dataclass(frozen=True)
class Concession:
    """A team too short of players to go on is `excused`: it loses the match, and nothing else."""

    side: int
    excused: bool = False


def final_score(edition: Edition, touchdowns: Sequence[int], concession: Concession | None) -> list[int]:
    if concession is None:
        return list(touchdowns)
    loser = concession.side
    won, lost = _WINNING_SCORE[edition.conceding.score](touchdowns[1 - loser], touchdowns[loser])
    return [lost, won] if loser == 0 else [won, lost]


def awarded(edition: Edition, touchdowns: Sequence[int], concession: Concession | None, side: int) -> int:
    """Count the touchdowns that this side did not score, and whose SPP it may share out."""
    if not edition.conceding.names_scorers:
        return 0
    return max(final_score(edition, touchdowns, concession)[side] - touchdowns[side], 0)


def is_penalised(concession: Concession | None, side: int) -> bool:
    return concession is not None and concession.side == side and not concession.excused


def mvps(edition: Edition, concession: Concession | None, side: int) -> int:
    if is_penalised(concession, side):
        return 0
    return edition.conceding.winner_mvps if is_penalised(concession, 1 - side) else 1


def earns_spp(edition: Edition, concession: Concession | None, side: int) -> bool:
    return edition.conceding.keeps_spp or not is_penalised(concession, side)


def is_veteran(edition: Edition, spp: int, advances: int) -> bool:
    """Tell whether he may walk out on a team that concedes."""
    rules = edition.conceding
    return spp >= rules.veteran_spp if rules.veteran_spp else advances >= (rules.veteran_advances or 0)


def walks_out(dice: Dice) -> bool:
    return dice.roll(D6, "loyalty") < STAYS_ON

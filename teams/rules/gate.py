"""These rules give the crowd, the winnings, and the fans won or lost."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from leagues.rules.standings import Outcome
from ledger.dice import D3, D6, Dice, Die, several
from teams.rules.editions import Edition

PRIZE = 10_000


@dataclass(frozen=True)
class Stand:
    """Describes one team's match. `conceded` is a concession with its penalties."""

    fans: int
    touchdowns: int
    outcome: Outcome
    dice: Dice
    crowd: int = 0
    stalled: bool = False
    conceded: bool = False
    rerolls_winnings: bool = False


def _fame_winnings(edition: Edition, mine: Stand, theirs: Stand) -> int:
    def takings(team: Stand, other: Stand) -> int:
        fame = 2 if team.crowd >= 2 * other.crowd else int(team.crowd > other.crowd)
        roll = team.dice.roll(D6, "winnings")
        if team.rerolls_winnings and team.outcome is Outcome.WIN:
            roll = team.dice.roll(D6, "winnings_again")
        return (roll + fame + (team.outcome is not Outcome.LOSS)) * PRIZE

    return takings(mine, theirs) + (takings(theirs, mine) if theirs.conceded else 0)


def _attendance_winnings(edition: Edition, mine: Stand, theirs: Stand) -> int:
    attendance = mine.crowd + theirs.crowd
    if theirs.conceded:
        return (attendance + mine.touchdowns) * PRIZE
    return attendance * PRIZE // 2 + mine.touchdowns * PRIZE + (0 if mine.stalled else edition.stalling_bonus)


def _fan_factor(team: Stand) -> int:
    if team.conceded:
        return -1
    total = team.dice.total(3 if team.outcome is Outcome.WIN else 2, D6, "fans")
    if total > team.fans and team.outcome is not Outcome.LOSS:
        return 1
    return -1 if total < team.fans and team.outcome is not Outcome.WIN else 0


def _dedicated_fans(team: Stand) -> int:
    if team.conceded:
        return -team.dice.roll(D3, "fans_lost")
    if team.outcome is Outcome.DRAW:
        return 0
    below = team.dice.roll(D6, "fans") < team.fans
    return int(not below) if team.outcome is Outcome.WIN else -below


@dataclass(frozen=True)
class Gate:
    """Pairs each rule with the dice that it might ask for."""

    crowd_dice: Mapping[str, Die]
    winnings: Callable[[Edition, Stand, Stand], int]
    winnings_dice: Mapping[str, Die]
    fans: Callable[[Stand], int]
    fans_dice: Mapping[str, Die]
    concession_dice: Mapping[str, Die]


GATES = {
    "fame": Gate(several(2, D6, "crowd"), _fame_winnings, {"winnings": D6}, _fan_factor, several(3, D6, "fans"), {}),
    "attendance": Gate({"crowd": D3}, _attendance_winnings, {}, _dedicated_fans, {"fans": D6}, {"fans_lost": D3}),
}


def crowd(edition: Edition, fans: int, dice: Dice) -> int:
    """Roll the crowd, in thousands. From 2020 this is the team's Fan Factor for the match."""
    return fans + sum(dice.roll(die, question) for question, die in GATES[edition.gate].crowd_dice.items())


def winnings(edition: Edition, mine: Stand, theirs: Stand) -> int:
    return 0 if mine.conceded else GATES[edition.gate].winnings(edition, mine, theirs)


def fans_change(edition: Edition, team: Stand) -> int:
    wanted = team.fans + GATES[edition.gate].fans(team)
    limits = edition.following
    return min(max(wanted, limits.fewest), limits.most) - team.fans

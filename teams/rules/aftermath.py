"""A casualty may lead to Hatred, or to a player raised from the dead."""

from collections.abc import Collection

from ledger.dice import D6, Dice
from teams.rules.casualties import Harm, Result
from teams.rules.editions import Edition
from teams.rules.rosters import Roster

STRONGEST_RAISED = 4
HATES_ON = 4


def raises_dead(edition: Edition, roster: Roster) -> bool:
    return "masters_of_undeath" in roster.special_rules or roster.key in edition.raising.races


def can_be_raised(edition: Edition, strength: int, skills: Collection[str]) -> bool:
    return strength <= STRONGEST_RAISED and not any(skill in skills for skill in edition.raising.barred)


def may_breed_hatred(edition: Edition, harm: Harm) -> bool:
    return edition.hatred and harm.result not in (Result.BADLY_HURT, Result.DEAD)


def comes_to_hate(dice: Dice) -> bool:
    return dice.roll(D6, "hatred") >= HATES_ON

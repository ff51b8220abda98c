from collections.abc import Collection, Sequence
from enum import StrEnum
from itertools import count

from ledger.dice import Dice, Die


class MvpPick(StrEnum):
    NAMED = "named"
    RANDOM = "random"
    THREE = "three"
    SIX = "six"


NOMINEES = {MvpPick.THREE: 3, MvpPick.SIX: 6}


def draw(candidates: Sequence[int], eligible: Collection[int], dice: Dice) -> int | None:
    """Roll until the die shows an eligible candidate, so that one more death moves the MVP only if it was his."""
    if not any(candidate in eligible for candidate in candidates):
        return None
    die = Die.of(next(sides for sides in (3, 6, 16, 32, 64) if sides >= len(candidates)))
    faces = (dice.roll(die, f"mvp-{nth}") for nth in count(1))
    return next(candidates[face - 1] for face in faces if face <= len(candidates) and candidates[face - 1] in eligible)

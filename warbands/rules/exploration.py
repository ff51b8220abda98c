"""The exploration roll: its dice, its wyrdstone, and the location that a multiple finds."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from warbands.rules.asking import Asker
from warbands.rules.band import Band, Fighter
from warbands.rules.records import Boon

MOST_KEPT = 6
TOTALS = (0, 5, 11, 17, 24, 30, 35)  # The highest that finds 0, 1, 2… shards.


@dataclass(frozen=True)
class Party:
    dice: int
    augurs: int = 0  # Each has one of the dice, rolled twice.
    rerolls: int = 0
    nudges: int = 0  # ±1 on one die.
    drops: int = 0


def party(band: Band, explorers: Sequence[Fighter], *, won: bool, rangers: int = 0) -> Party:
    boons = band.coffers.boons
    stragglers = min(boons.get(Boon.STRAGGLER, 0), 1)
    return Party(
        len(explorers) + won + stragglers + boons.get(Boon.EXTRA_DIE, 0),
        augurs=sum(hero.profile.key == "augur" for hero in explorers),
        rerolls=sum(hero.knows("wyrdstone_hunter") for hero in explorers) + (Boon.ENTRANCE in boons),
        nudges=sum(hero.knows("resource_hunter") for hero in explorers) + rangers,
        drops=stragglers,
    )


def _faces(dice: Sequence[int]) -> list[str]:
    return [f"face:{face}" for face in sorted(set(dice))]


def kept_dice(ask: Asker, party: Party) -> list[int]:
    dice = [ask.roll("explore") for _die in range(party.dice - party.augurs)]
    ask.hand = dice
    for _augur in range(party.augurs):
        dice.append(int(ask.choose("augur", _faces([ask.roll("augury"), ask.roll("augury")]))))
    for _reroll in range(party.rerolls if dice else 0):
        if (face := ask.choose("reroll", [*_faces(dice), "word:none"])) != "none":
            dice[dice.index(int(face))] = ask.roll("explore_again")
    for _nudge in range(party.nudges if dice else 0):
        moves = [f"nudge:{face}:{to}" for face in sorted(set(dice)) for to in (face - 1, face + 1) if 1 <= to <= 6]
        if (move := ask.choose("nudge", [*moves, "word:none"])) != "none":
            face, to = move.split(":")
            dice[dice.index(int(face))] = int(to)
    for _drop in range(max(party.drops, len(dice) - MOST_KEPT)):
        dice.remove(int(ask.choose("drop", _faces(dice))))
    return sorted(dice)


def shards_for(dice: Sequence[int]) -> int:
    return bisect_left(TOTALS, sum(dice))


def multiple(dice: Sequence[int]) -> str:
    """Name the largest set, then the one with the higher face: "3x2" is two 3s."""
    count, face = max(((count, face) for face, count in Counter(dice).items()), default=(0, 0))
    return f"{face}x{count}" if count > 1 else ""

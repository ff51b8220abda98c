"""What a bout does: the fighters' records, their wounds, then the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from duels import entries
from duels.models import Fighter, on_clock
from duels.report.filed import FiledBout, read_bout
from duels.rules.oeil_noir import aftermath
from duels.rules.oeil_noir.sheet import Hero
from duels.rules.outcome import BoutToll
from leagues.reports.match import Match
from leagues.seasons.results import results
from ledger.dice import NotRolled
from ledger.models import Entry
from ledger.posting import effect
from ledger.rolls import LeagueDice


@dataclass(frozen=True)
class Corner:
    """A corner is one side of a filed bout."""

    match: Match
    filed: FiledBout
    side: int

    @property
    def fighter(self) -> Fighter:
        return Fighter(pk=self.match.fixture.competitors[self.side].pk)

    @property
    def toll(self) -> BoutToll:
        return self.filed.outcome.tolls[self.side]

    @property
    def came_lacking(self) -> int:
        return self.filed.setup.contenders[self.side].condition.lost

    @property
    def taken(self) -> int:
        return self.toll.lost - self.came_lacking

    def dice(self, question: str) -> LeagueDice:
        return self.match.dice(self.fighter, question, 1, self.filed.recovery[self.side])

    @property
    def at(self) -> str:
        return on_clock(self.match.fixture.league, self.match.sheet.played_at).isoformat(timespec="minutes")


def _corners(match: Match) -> list[Corner]:
    if match.sheet.forfeit:
        return []
    filed = read_bout(match.sheet)
    return [Corner(match, filed, side) for side in (0, 1)]


def record_bout(match: Match) -> Iterator[Entry]:
    corners = _corners(match)
    for own, foe in zip(corners, reversed(corners), strict=True):
        result = entries.BoutResult(outcome=match.sheet.outcome(own.side), ending=own.filed.outcome.ending)
        if match.sheet.winner is not None:
            result = result.model_copy(update={"decider": True})
        yield effect(own.fighter, entries.FOUGHT, 0, result, mentions=foe.fighter)


def _fever(corner: Corner, total: int) -> Entry:
    dice = corner.dice("fever")
    roll = partial(entries.FeverRoll, at=corner.at, total=total)
    try:
        ailment = aftermath.fever(dice, total)
    except NotRolled:
        return effect(corner.fighter, entries.FEVER, 0, roll(pending=True))
    return effect(corner.fighter, entries.FEVER, 0, roll(ailment=ailment) if ailment else roll(), throws=dice.throws)


def _rest(corner: Corner, after: aftermath.BoutAftermath) -> Entry:
    dice = corner.dice("nights")
    added = after.lost - after.came_lacking
    rest = partial(entries.Convalescence, at=corner.at, lost=after.lost, added=added, most=after.life - 1)
    try:
        nights = aftermath.nights(dice, after.lost)
    except NotRolled:
        return effect(corner.fighter, entries.RESTS, 0, rest(nights=[], pending=True))
    return effect(corner.fighter, entries.RESTS, 0, rest(nights=nights), throws=dice.throws)


def _hero_wounds(corner: Corner, life: int) -> Iterator[Entry]:
    after = aftermath.BoutAftermath(life, corner.came_lacking, corner.toll)
    if corner.taken:
        left = entries.LifeLeft(left=life - corner.toll.lost, of=life)
        yield effect(corner.fighter, entries.HURT, -corner.taken, left)
    if after.bled:
        yield effect(corner.fighter, entries.BLED, -after.bled, entries.LifeLeft(left=life - after.lost, of=life))
    if after.dies:
        yield effect(corner.fighter, entries.DIED, 0, entries.FighterDeath(at=corner.at, bled=not corner.toll.dead))
        return
    for ailment in corner.toll.ailments:
        yield effect(corner.fighter, entries.AILING, 0, entries.NewAilment(at=corner.at, ailment=ailment))
    if after.fever:
        yield _fever(corner, after.fever)
    if after.to_heal:
        yield _rest(corner, after)


def carry_wounds(match: Match) -> Iterator[Entry]:
    for corner in _corners(match):
        sheet = corner.filed.setup.contenders[corner.side].sheet
        if isinstance(sheet, Hero):
            yield from _hero_wounds(corner, sheet.life)
        elif corner.toll.dead:
            yield effect(corner.fighter, entries.DIED, 0, entries.FighterDeath(at=corner.at, bled=False))
        elif corner.taken:
            wound = entries.NewWound(at=corner.at, level=corner.toll.lost, added=corner.taken)
            yield effect(corner.fighter, entries.WOUNDED, 0, wound)


def update_table(match: Match) -> Iterator[Entry]:
    taken = [corner.taken for corner in _corners(match)] or [0, 0]
    return results(match, [{"dealt": taken[1 - side], "taken": taken[side]} for side in (0, 1)])

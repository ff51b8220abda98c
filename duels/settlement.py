"""What a bout does: the fighters' records, their wounds, then the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from duels import entries
from duels.models import Fighter, on_clock
from duels.report.filed import Filed, read_bout
from duels.rules.health import Ailment
from duels.rules.oeil_noir import aftermath
from duels.rules.oeil_noir.sheet import Hero
from duels.rules.outcome import Toll
from leagues.reports.match import Match
from leagues.seasons.results import results
from ledger.dice import NotRolled
from ledger.models import Entry
from ledger.posting import effect
from ledger.rolls import LeagueDice


@dataclass(frozen=True)
class Corner:
    """One side of a filed bout."""

    match: Match
    filed: Filed
    side: int

    @property
    def row(self) -> Fighter:
        return Fighter(pk=self.match.fixture.competitors[self.side].pk)

    @property
    def toll(self) -> Toll:
        return self.filed.outcome.tolls[self.side]

    @property
    def came_lacking(self) -> int:
        return self.filed.setup.contenders[self.side].condition.lost

    @property
    def taken(self) -> int:
        return self.toll.lost - self.came_lacking

    def dice(self, question: str) -> LeagueDice:
        return self.match.dice(self.row, question, 1, self.filed.recovery[self.side])

    def dated(self, kind: str, **data: Any) -> Entry:
        at = on_clock(self.match.fixture.league, self.match.sheet.played_at)
        return effect(self.row, kind, at=at.isoformat(timespec="minutes"), **data)


def _corners(match: Match) -> list[Corner]:
    if match.sheet.forfeit:
        return []
    filed = read_bout(match.sheet)
    return [Corner(match, filed, side) for side in (0, 1)]


def _dump(ailment: Ailment) -> Any:
    return entries.AILMENT.dump_python(ailment, mode="json")


def record_bout(match: Match) -> Iterator[Entry]:
    corners = _corners(match)
    for own, foe in zip(corners, reversed(corners), strict=True):
        said: dict[str, Any] = {
            "outcome": match.sheet.outcome(own.side).value,
            "ending": own.filed.outcome.ending.value,
        }
        said |= {"decider": True} if match.sheet.winner is not None else {}
        yield effect(own.row, entries.FOUGHT, mentions=foe.row, **said)


def _fever(corner: Corner, total: int) -> Entry:
    dice = corner.dice("fever")
    try:
        struck = aftermath.fever(dice, total)
    except NotRolled:
        return corner.dated(entries.FEVER, total=total, pending=True)
    return corner.dated(entries.FEVER, total=total, throws=dice.throws, **{"ailment": _dump(struck)} if struck else {})


def _rest(corner: Corner, after: aftermath.Aftermath) -> Entry:
    dice, hurt = (
        corner.dice("nights"),
        {"lost": after.lost, "added": after.lost - after.came_lacking, "most": after.life - 1},
    )
    try:
        return corner.dated(entries.RESTS, **hurt, nights=aftermath.nights(dice, after.lost), throws=dice.throws)
    except NotRolled:
        return corner.dated(entries.RESTS, **hurt, nights=[], pending=True)


def _of_a_hero(corner: Corner, sheet: Hero) -> Iterator[Entry]:
    toll, after = corner.toll, aftermath.Aftermath(sheet.life, corner.came_lacking, corner.toll)
    if corner.taken:
        yield effect(corner.row, entries.HURT, -corner.taken, left=sheet.life - toll.lost, of=sheet.life)
    if after.bled:
        yield effect(corner.row, entries.BLED, -after.bled, left=sheet.life - after.lost, of=sheet.life)
    if after.dies:
        yield corner.dated(entries.DIED, bled=not toll.dead)
        return
    for each in toll.ailments:
        yield corner.dated(entries.AILING, ailment=_dump(each))
    if after.fever:
        yield _fever(corner, after.fever)
    if after.to_heal:
        yield _rest(corner, after)


def carry_wounds(match: Match) -> Iterator[Entry]:
    for corner in _corners(match):
        sheet = corner.filed.setup.contenders[corner.side].sheet
        if isinstance(sheet, Hero):
            yield from _of_a_hero(corner, sheet)
        elif corner.toll.dead:
            yield corner.dated(entries.DIED, bled=False)
        elif corner.taken:
            yield corner.dated(entries.WOUNDED, level=corner.toll.lost, added=corner.taken)


def update_table(match: Match) -> Iterator[Entry]:
    taken = [each.taken for each in _corners(match)] or [0, 0]
    return results(match, [{"dealt": taken[1 - side], "taken": taken[side]} for side in (0, 1)])

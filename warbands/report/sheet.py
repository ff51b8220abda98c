"""The battle's part of a filed report."""

from pydantic import TypeAdapter

from leagues.reports.sheets import Sheet
from leagues.rules.standings import Outcome
from warbands.rules.battle import Battle

PART = "battle"
_json = TypeAdapter(Battle)


def read(sheet: Sheet) -> Battle:
    """Read the battle from a sheet. A forfeit has none."""
    return _json.validate_python(sheet.parts[PART])


def write(sheet: Sheet, battle: Battle) -> None:
    sheet.parts[PART] = _json.dump_python(battle, mode="json", exclude=None if battle.content else {"content"})


def winner_of(sheet: Sheet) -> int | None:
    return next((side for side in range(len(sheet.score)) if sheet.outcome(side) is Outcome.WIN), None)

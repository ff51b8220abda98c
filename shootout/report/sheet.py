from dataclasses import dataclass

from pydantic import TypeAdapter

from leagues.reports.sheets import Sheet
from shootout.rules.card import Move
from shootout.rules.record import Record

PART = "shootout"


@dataclass(frozen=True)
class ShootoutSheet:
    record: Record | None  # None: a league that tracks no players gave only the winner.


MOVES = TypeAdapter(Move)
_json = TypeAdapter(ShootoutSheet)


def read(sheet: Sheet) -> Record | None:
    return _json.validate_python(sheet.parts[PART]).record if PART in sheet.parts else None


def write(sheet: Sheet, record: Record | None) -> None:
    sheet.parts[PART] = _json.dump_python(ShootoutSheet(record), mode="json")

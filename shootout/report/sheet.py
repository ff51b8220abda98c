from pydantic import TypeAdapter

from leagues.reports.sheets import Sheet
from shootout.rules.card import Move
from shootout.rules.record import ShootoutRecord

PART = "shootout"

MOVES = TypeAdapter(Move)
_json = TypeAdapter[ShootoutRecord | None](
    ShootoutRecord | None
)  # None: a league that tracks no players gave only the winner.


def read(sheet: Sheet) -> ShootoutRecord | None:
    return _json.validate_python(sheet.parts[PART]["record"]) if PART in sheet.parts else None


def write(sheet: Sheet, record: ShootoutRecord | None) -> None:
    sheet.parts[PART] = {"record": _json.dump_python(record, mode="json")}

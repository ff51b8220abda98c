from dataclasses import dataclass

from pydantic import TypeAdapter

from leagues.models import Revision
from leagues.reports.sheets import Sheet
from referees.rules.duty import Duty
from teams.rules.events import Given

PART = "referee"


@dataclass(frozen=True)
class RefereeSheet:
    referee: int
    thresholds: str
    duty: Duty
    injury: Given | None


_json = TypeAdapter(RefereeSheet)


def read(sheet: Sheet) -> RefereeSheet | None:
    """Return the referee's part of a filed report, or None if the match had no referee."""
    return _json.validate_python(sheet.parts[PART]) if PART in sheet.parts else None


def referee_in(revision: Revision) -> int | None:
    filed = read(Sheet.of(revision))
    return filed.referee if filed else None


def write(sheet: Sheet, part: RefereeSheet) -> None:
    sheet.parts[PART] = _json.dump_python(part, mode="json")
    sheet.involves.append(involved(part.referee))


def involved(referee_id: int) -> str:
    return f"referee:{referee_id}"

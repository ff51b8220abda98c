"""A fighter's kinds of entry, and the career that they add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from duels.rules.bout import FighterSheet
from duels.rules.career import CAREER, Career
from duels.rules.health import Ailment, Dated, Health, Hurt
from duels.rules.martial.tables import Wound
from ledger.models import Entry

FIGHTER = "fighter"
ENTERED, CHANGED, FOUGHT = "fighter.entered", "fighter.changed", "fighter.fought"
HURT, WOUNDED, BLED = "fighter.hurt", "fighter.wounded", "fighter.bled"
AILING, FEVER, RESTS, DIED = "fighter.ailing", "fighter.fever", "fighter.rests", "fighter.died"


AILMENT = TypeAdapter(Ailment)
SHEET: TypeAdapter[FighterSheet] = TypeAdapter(FighterSheet)


def health_of(entries: Iterable[Entry]) -> Health:
    health = Health()
    for entry in (each for each in entries if "at" in each.data):
        data, at = entry.data, datetime.fromisoformat(entry.data["at"])
        if "ailment" in data:
            health.ailments.append(Dated(at, AILMENT.validate_python(data["ailment"])))
        elif entry.kind == RESTS:
            health.hurts.append(Hurt(at, data["added"], data["most"], tuple(data["nights"])))
        elif entry.kind == WOUNDED:
            health.hurts.append(Hurt(at, data["added"], Wound.INCAPACITATED))
        elif entry.kind == DIED:
            health.died = min(at, health.died or at)
    return health


@dataclass(frozen=True)
class _Columns:
    record: dict[str, Any]


def tally(entries: Sequence[Entry]) -> _Columns:
    sheets = [each.data["sheet"] for each in entries if each.kind in (ENTERED, CHANGED)]
    if not sheets:
        return _Columns({})
    bouts = Counter(each.data["outcome"] for each in entries if each.kind == FOUGHT)
    career = Career(SHEET.validate_python(sheets[-1]), health_of(entries), dict(bouts))
    return _Columns(CAREER.dump_python(career, mode="json"))

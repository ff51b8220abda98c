"""A fighter's kinds of entry, and the career that they add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from duels.rules.bout import FighterSheet
from duels.rules.career import CAREER, FighterCareer
from duels.rules.health import Ailment, BoutHurt, DatedAilment, FighterHealth
from duels.rules.martial.tables import Wound
from duels.rules.outcome import Ending
from leagues.rules.standings import Outcome
from ledger.kinds import Kind, Payload
from ledger.models import Entry


class NewSheet(Payload):
    sheet: FighterSheet


class SheetChange(NewSheet):
    was: FighterSheet


class BoutResult(Payload):
    outcome: Outcome
    ending: Ending
    decider: bool = False


class LifeLeft(Payload):
    left: int
    of: int


class HealthChange(Payload):
    at: str  # The bout's date on the league's clock, in ISO format, to the minute.

    @property
    def moment(self) -> datetime:
        return datetime.fromisoformat(self.at)


class NewWound(HealthChange):
    level: int
    added: int


class NewAilment(HealthChange):
    ailment: Ailment


class FeverRoll(HealthChange):
    total: int
    ailment: Ailment | None = None
    pending: bool = False  # Only in a preview, before the server has rolled.


class Convalescence(HealthChange):
    lost: int
    added: int
    most: int
    nights: list[int]
    pending: bool = False


class FighterDeath(HealthChange):
    bled: bool


ENTERED = Kind("fighter.entered", NewSheet)
CHANGED = Kind("fighter.changed", SheetChange)
FOUGHT = Kind("fighter.fought", BoutResult)
HURT = Kind("fighter.hurt", LifeLeft)
BLED = Kind("fighter.bled", LifeLeft)
WOUNDED = Kind("fighter.wounded", NewWound)
AILING = Kind("fighter.ailing", NewAilment)
FEVER = Kind("fighter.fever", FeverRoll)
RESTS = Kind("fighter.rests", Convalescence)
DIED = Kind("fighter.died", FighterDeath)


def health_of(entries: Iterable[Entry]) -> FighterHealth:
    health = FighterHealth()
    for entry in entries:
        if entry.kind in (AILING, FEVER):
            struck = AILING.read(entry) if entry.kind == AILING else FEVER.read(entry)
            if struck.ailment:
                health.ailments.append(DatedAilment(struck.moment, struck.ailment))
        elif entry.kind == RESTS:
            rest = RESTS.read(entry)
            health.hurts.append(BoutHurt(rest.moment, rest.added, rest.most, tuple(rest.nights)))
        elif entry.kind == WOUNDED:
            wound = WOUNDED.read(entry)
            health.hurts.append(BoutHurt(wound.moment, wound.added, Wound.INCAPACITATED))
        elif entry.kind == DIED:
            died = DIED.read(entry).moment
            health.died = min(died, health.died or died)
    return health


@dataclass(frozen=True)
class FighterTotals:
    record: dict[str, Any]


def tally(entries: Sequence[Entry]) -> FighterTotals:
    with_sheet = [entry for entry in entries if entry.kind in (ENTERED, CHANGED)]
    if not with_sheet:
        return FighterTotals({})
    bouts = Counter(FOUGHT.read(entry).outcome.value for entry in entries if entry.kind == FOUGHT)
    career = FighterCareer(ENTERED.read(with_sheet[-1]).sheet, health_of(entries), dict(bouts))
    return FighterTotals(CAREER.dump_python(career, mode="json"))

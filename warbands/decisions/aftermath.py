"""A warband's post-battle sequence: what its last battle allows, and how much of that is spent."""

from dataclasses import dataclass
from typing import Any

from django.db.models import BigIntegerField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from leagues.reports.between_matches import last_match
from leagues.reports.sheets import Sheet
from ledger.models import Entry
from warbands.entries import kinds as entries
from warbands.models import Warband
from warbands.report import sheet as part
from warbands.rules.band import Band, Fighter
from warbands.rules.battle import Battle


def grounds(sheet: Sheet, warband: int) -> dict[str, Any]:
    """All that an exploration takes from its battle's report."""
    battle, winner = part.read(sheet), part.winner_of(sheet)
    return {"won": winner is not None and battle.forces[winner].warband == warband, "up": battle.unhurt_heroes(warband)}


def follows(decision: Entry, sheet: Sheet, place: int) -> bool:
    """Whether a decision that names a battle came after this playing of it, and not after one that was voided."""
    return not sheet.replay or decision.pk > place


def _after(warband: int, battle: int) -> list[Entry]:
    own = Entry.objects.standing().filter(subject_type=entries.WARBAND, subject_id=warband)
    return list(own.alias(battle=Cast(KT("data__battle"), BigIntegerField())).filter(battle=battle))


@dataclass(frozen=True)
class Aftermath:
    fixture: int
    battle: Battle
    grounds: dict[str, Any]
    done: list[Entry]
    replay: int

    @classmethod
    def of(cls, warband: Warband) -> "Aftermath | None":
        if (last := last_match(warband)) is None:
            return None
        sheet, fixture = Sheet.of(last.revision), last.revision.fixture_id
        done = [entry for entry in _after(warband.pk, fixture) if follows(entry, sheet, last.place or 0)]
        return cls(fixture, part.read(sheet), grounds(sheet, warband.pk), done, sheet.replay)

    def of_kind(self, *kinds: str) -> list[Entry]:
        return [each for each in self.done if each.kind in kinds]

    def searchers(self, band: Band) -> list[Fighter]:
        """The heroes who fought and were not put out of action, and the henchmen promoted since."""
        return [
            each
            for each in band.heroes
            if each.id in self.grounds["up"] or each.record.promoted_after == self.fixture
            if not (each.is_away or each.record.misses)
        ]

    def rangers(self, band: Band) -> int:
        fought = {each.warrior for each in self.battle.force_of(band.id).fought}
        up = fought - {each.victim for each in self.battle.falls}
        return sum(each.id in up and each.profile.key == "hired_elf_ranger" for each in band.roster)

    def has_searched(self, hero: Fighter) -> bool:
        return any(each.data["mentions"][1] == hero.id for each in self.of_kind(entries.SEARCHED))

    @property
    def has_explored(self) -> bool:
        return bool(self.of_kind(entries.EXPLORED))

    @property
    def has_haggled(self) -> bool:
        return any("haggled" in each.data for each in self.done)

    @property
    def pool(self) -> int | None:
        """The experience left for veteran recruits, once it has been rolled."""
        rolled = self.of_kind(entries.VETERANS)
        return int(rolled[0].data["pool"] - sum(each.data.get("veteran", 0) for each in self.done)) if rolled else None

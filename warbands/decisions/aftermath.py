"""A warband's post-battle sequence: what its last battle allows, and how much of that is spent."""

from dataclasses import dataclass
from typing import Self

from django.db.models import BigIntegerField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from leagues.models import Settlement
from leagues.reports.between_matches import last_match
from leagues.reports.sheets import Sheet
from ledger.models import Cause, Entry
from warbands.entries import kinds
from warbands.entries.payloads import Grounds, ItemSearch
from warbands.models import Warband
from warbands.report import sheet as part
from warbands.rules.band import Band, Fighter
from warbands.rules.battle import Battle


def grounds(sheet: Sheet, warband: int) -> Grounds:
    battle, winner = part.read(sheet), part.winner_of(sheet)
    won = winner is not None and battle.forces[winner].warband == warband
    return Grounds(won=won, up=battle.unhurt_heroes(warband))


def follows(decision: Entry, sheet: Sheet, place: int) -> bool:
    """Say whether a decision that names a battle came after this playing of it, and not after a voided one."""
    return not sheet.replay or decision.pk > place


@dataclass(frozen=True)
class PostBattle:
    fixture: int
    battle: Battle
    grounds: Grounds
    done: list[Entry]
    replay: int

    @classmethod
    def of(cls, warband: Warband, settlement: Settlement | None = None) -> Self | None:
        """The sequence after a settled battle: by default, after its last."""
        if (last := settlement or last_match(warband)) is None:
            return None
        sheet, fixture = Sheet.of(last.revision), last.revision.fixture_id
        own = Entry.objects.standing().filter(subject_type=kinds.WARBAND, subject_id=warband.pk)
        naming_it = own.alias(battle=Cast(KT("data__battle"), BigIntegerField())).filter(battle=fixture)
        done = [entry for entry in naming_it if follows(entry, sheet, last.place or 0)]
        return cls(fixture, part.read(sheet), grounds(sheet, warband.pk), done, sheet.replay)

    def of_kind(self, *wanted: str) -> list[Entry]:
        return [entry for entry in self.done if entry.kind in wanted]

    def searchers(self, band: Band) -> list[Fighter]:
        """List the heroes who fought and were not put out of action, and the henchmen promoted since."""
        able = (hero for hero in band.heroes if not (hero.is_away or hero.record.misses))
        return [hero for hero in able if hero.id in self.grounds.up or hero.record.promoted_after == self.fixture]

    def rangers(self, band: Band) -> int:
        fought = {place.warrior for place in self.battle.force_of(band.id).fought}
        up = fought - {fall.victim for fall in self.battle.falls}
        return sum(fighter.id in up and fighter.profile.key == "hired_elf_ranger" for fighter in band.roster)

    def has_searched(self, hero: Fighter) -> bool:
        return any(entry.mentions == (kinds.WARRIOR, hero.id) for entry in self.of_kind(kinds.SEARCHED))

    @property
    def has_explored(self) -> bool:
        return bool(self.of_kind(kinds.EXPLORED))

    @property
    def has_haggled(self) -> bool:
        return any(ItemSearch.of(entry).haggled for entry in self.of_kind(kinds.SEARCHED, kinds.BARGAINED))

    @property
    def pool(self) -> int | None:
        """Count the experience left for veteran recruits, once it has been rolled."""
        rolled = self.of_kind(kinds.VETERANS)
        spent = sum(kinds.RECRUITED.read(entry).veteran or 0 for entry in self.of_kind(kinds.RECRUITED))
        return kinds.VETERANS.read(rolled[0]).pool - spent if rolled else None


def owed_exploration(warband: Warband) -> tuple[PostBattle, int] | None:
    """Find the first battle whose exploration was reversed as a conflict and not made again, and that one's place."""
    own = Entry.objects.filter(subject_type=kinds.WARBAND, subject_id=warband.pk, kind=kinds.EXPLORED)
    for cancelled in own.filter(reversal__cause=Cause.CONFLICT):
        done = Settlement.objects.played().filter(state=Settlement.State.DONE).select_related("revision")
        settlement = done.filter(revision__fixture=kinds.EXPLORED.read(cancelled).battle).first()
        if settlement and cancelled.position > (settlement.place or 0):
            after = PostBattle.of(warband, settlement)
            if after and not after.has_explored:
                return after, cancelled.position
    return None

"""What a correction, a voiding or a late report can leave without grounds in a warband's history.

The history is replayed, one battle or one tap at a time, and each is checked against what stood just before it.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from leagues.conflicts.kinds import conflict
from leagues.conflicts.outlook import Outlook, Played, owner
from leagues.models import Conflict
from ledger.history import in_order
from ledger.models import Cause, Entry
from warbands.decisions.aftermath import follows, grounds
from warbands.entries import kinds
from warbands.entries.kinds import WARBAND, WARRIOR
from warbands.models import Warband, Warrior
from warbands.report import sheet as part
from warbands.rules.band import Absence, Band, Fighter
from warbands.rules.limits import crowding
from warbands.rules.records import DEATHS, Coffers, Record

OVERDRAWN = "warband.overdrawn"
UNEARNED = "warrior.unearned"
GROUNDLESS = "warband.groundless"
FIELDED = "warrior.fielded"
OVERLOOKED = "warrior.overlooked"
OUTDATED = "warband.outdated"


def move_of(found: Conflict) -> list[Entry]:
    """Its entry's whole batch, which may be about two warbands. A loss stands, even if no succession was due."""
    if found.entry is None:
        return []
    batch = list(Entry.objects.filter(league=found.entry.league_id, batch=found.entry.batch, reverses=None))
    sequel = [each for each in batch if "succeeds" in each.data or each.kind == kinds.LEADS]
    lost = {each.data.get("succeeds") for each in sequel}
    has_loss = any(each.subject_type == WARRIOR and each.subject_id in lost for each in batch)
    return sequel if has_loss and found.data.get("why") == "leader" else batch


def _why_not_fielded(who: Fighter) -> str:
    if not who.is_active:
        return "dead" if who.record.fate in DEATHS else "gone"
    return "away" if who.is_away else "out" * (who.absence is Absence.INJURED)


def _why_not_of_warrior(who: Fighter, entry: Entry) -> str:
    data, record = entry.data, who.record
    faults = {
        "gone": not who.is_active and entry.kind != kinds.JOINED,
        "captive": data.get("held_by", record.captor) != record.captor,
        "pit": entry.kind == kinds.PIT and not record.pits,
        "upkeep": data.get("owes", 0) < 0 and not record.owes,
        "heir": data.get("magic", record.heir_to) != record.heir_to,
        "group": data.get("among", record.models) != record.models or data.get("carried", who.gear) != who.gear,
    }
    return next((why for why, holds in faults.items() if holds), "")


@dataclass
class _Replay:
    row: Warband
    warriors: dict[int, Warrior]
    matches: list[Played]
    band: Band = field(init=False)
    told: set[tuple[int, str]] = field(default_factory=set)

    def __post_init__(self) -> None:
        fighters = [each.fighter for each in self.warriors.values()]
        for each in fighters:
            each.record = Record()
        self.band = Band(self.row.pk, self.row.name, self.row.faction, Coffers(), fighters)

    def found(self, kind: str, subject: Warband | Warrior, **details: Any) -> Conflict:
        return conflict(kind, owner(self.row), subject, **details)

    def _why_not(self, entry: Entry) -> str:
        band, data = self.band, entry.data
        if entry.subject_type == WARRIOR:
            return _why_not_of_warrior(band.fighter(entry.subject_id), entry)
        if "succeeds" in data and band.leader:
            return "leader"
        if "battle" not in data:
            return ""
        match = next((each for each in self.matches if each.fixture_id == data["battle"]), None)
        if match is None or not follows(entry, match.sheet, match.place):
            return "battle"
        return "dice" if data.get("grounds") not in (None, grounds(match.sheet, band.id)) else ""

    def _shortfall(self) -> int:
        counts = [self.band.coffers.shards, *self.band.coffers.stash.values()]
        counts += [count for each in self.band.ever for count in (each.record.models, *each.record.gear.values())]
        return -sum(min(count, 0) for count in counts)

    def _play(self, run: list[Entry], *, checks: bool) -> str:
        """Returns the first reason that it could not have been done."""
        why, short = "", self._shortfall()
        for entry in run:
            why = why or (self._why_not(entry) if checks else "")
            is_warrior = entry.subject_type == WARRIOR
            (self.band.fighter(entry.subject_id).record if is_warrior else self.band.coffers).absorb(
                entry.amount, entry.data
            )
        return why or "gear" * (self._shortfall() > short)

    def _is_crowded(self, run: list[Entry]) -> bool:
        joined = (e for e in run if e.kind in (kinds.JOINED, kinds.REINFORCED) and e.cause != Cause.IMPORT)
        fighters = (self.band.fighter(each.subject_id) for each in joined)
        return any(crowding(self.band, each.profile) and not each.record.promoted_after for each in fighters)

    def tap(self, run: list[Entry]) -> Iterator[Conflict]:
        if why := self._play(run, checks=True) or "crowded" * self._is_crowded(run):
            yield self.found(GROUNDLESS, self.row, about=run[0].batch, entry=run[0], why=why)

    def battle(self, match: Played, run: list[Entry], affected: set[int]) -> Iterator[Conflict]:
        battle, is_thinner = part.read(match.sheet), False
        force = battle.force_of(self.row.pk)
        for place in force.fought:
            who = self.band.fighter(place.warrior)
            why = _why_not_fielded(who)
            is_thinner |= 0 < who.record.models < place.models
            if why and (why != "out" or (who.id, why) not in self.told):
                self.told.add((who.id, why))
                yield self.found(FIELDED, self.warriors[who.id], fixture_id=match.fixture_id, why=why)
        for pk in force.overlooked(self.band, affected):
            yield self.found(OVERLOOKED, self.warriors[pk], fixture_id=match.fixture_id)
        led_by, lost = self.band.coffers.leader, [each.data["succeeds"] for each in run if "succeeds" in each.data]
        has_won = part.winner_of(match.sheet) == battle.forces.index(force)
        is_misled = has_won and force.led_by(self.band) in {each.warrior for each in force.fought} - {force.leader}
        is_short = self._play(run, checks=False)
        if is_short or is_thinner or is_misled or (lost and (lost != [led_by] or self.band.fighter(led_by).is_active)):
            yield self.found(OUTDATED, self.row, fixture_id=match.fixture_id)

    def ending(self, history: list[Entry]) -> Iterator[Conflict]:
        gold = self.band.coffers.gold
        if gold < 0:
            opening = (Cause.CREATION, Cause.IMPORT)
            paid = [e for e in history if e.subject_type == WARBAND and e.amount < 0 and e.cause not in opening]
            yield self.found(OVERDRAWN, self.row, depth=-gold, entry=paid[-1] if paid else None)
        for who in self.band.ever:
            taken = [e for e in history if e.kind in (kinds.ADVANCED, kinds.TALENT) and e.subject_id == who.id]
            is_moot = not taken or (not who.is_active and taken[-1].kind == kinds.ADVANCED)
            if not is_moot and (short := who.record.has_shown_talent - who.advances_due) > 0:
                yield self.found(UNEARNED, self.warriors[who.id], depth=short, entry=taken[-1])

    def conflicts(self, history: list[Entry]) -> Iterator[Conflict]:
        placed = sorted(self.matches, key=lambda each: each.place)

        def match_of(entry: Entry) -> Played | None:
            """A battle's effects stand at its place, or after it and before the next battle's."""
            earlier = bisect_right(placed, entry.position, key=lambda each: each.place) if entry.step else 0
            return placed[earlier - 1] if earlier else None

        runs = [(match, list(run)) for (match, _batch), run in groupby(history, lambda e: (match_of(e), e.batch))]
        affected: dict[int, set[int]] = defaultdict(set)
        for match, run in runs:
            if match:
                affected[match.fixture_id].update(each.subject_id for each in run if each.subject_type == WARRIOR)
        for match, run in runs:
            yield from self.battle(match, run, affected[match.fixture_id]) if match else self.tap(run)
        yield from self.ending(history)


def inspect(outlook: Outlook) -> Iterator[Conflict]:
    warbands = list(Warband.objects.filter(pk__in=outlook.ids("competitor")))
    warriors = list(Warrior.objects.filter(warband__in=warbands).select_related("warband"))
    treasuries, careers = outlook.histories(warbands), outlook.histories(warriors)
    for row in warbands:
        own = {each.pk: each for each in warriors if each.warband_id == row.pk}
        history = [*treasuries[row.pk], *(entry for pk in own for entry in careers[pk])]
        history = in_order(sorted(history, key=lambda entry: entry.pk or 0))
        yield from _Replay(row, own, outlook.matches(row)).conflicts(history)

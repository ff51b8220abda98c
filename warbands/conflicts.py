"""What a correction, a voiding or a late report can leave without grounds in a warband's history.

The history is replayed, one battle or one tap at a time, and each is checked against what stood just before it.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from sys import maxsize
from typing import Any

from leagues.conflicts.kinds import conflict
from leagues.conflicts.outlook import Outlook, Played, owner
from leagues.models import Conflict
from leagues.models.content import version_at
from ledger.history import in_order
from ledger.models import Cause, Entry
from warbands.decisions.aftermath import follows, grounds
from warbands.entries import kinds
from warbands.entries.kinds import WARBAND, WARRIOR
from warbands.entries.payloads import WarbandChange, WarriorChange
from warbands.models import Warband, Warrior, catalogue_of
from warbands.report import sheet as part
from warbands.rules.asking import that_hold
from warbands.rules.band import Absence, Band, Fighter
from warbands.rules.limits import Bar, crowding
from warbands.rules.records import DEATHS, Coffers, WarriorRecord

OVERDRAWN = "warband.overdrawn"
UNEARNED = "warrior.unearned"
GROUNDLESS = "warband.groundless"
FIELDED = "warrior.fielded"
KEPT_OUT = "warrior.kept-out"
# Only listed by earlier releases.
OVERLOOKED = "warrior.overlooked"
OUTDATED = "warband.outdated"


def _lost_leaders(entries: list[Entry]) -> list[int]:
    """List the leaders whose loss led to a succession or a collapse among these entries."""
    changes = (WarbandChange.of(entry) for entry in entries if entry.kind in (kinds.LED, kinds.ENDED))
    return [change.succeeds for change in changes if change.succeeds is not None]


def move_of(found: Conflict) -> list[Entry]:
    """List its entry's batch, which may be about two warbands. A loss stands, even if no succession was due."""
    if found.entry is None:
        return []
    posted = Entry.objects.filter(league=found.entry.league_id, batch=found.entry.batch, reverses=None)
    batch = list(posted.exclude(reversal__cause=Cause.KNOCK_ON))  # Each of those has its stand-in.
    sequel = [entry for entry in batch if _lost_leaders([entry]) or entry.kind == kinds.LEADS]
    lost = _lost_leaders(sequel)
    has_loss = any(entry.subject_type == WARRIOR and entry.subject_id in lost for entry in batch)
    return sequel if has_loss and found.data.get("why") == "leader" else batch


def _why_not_fielded(who: Fighter) -> str:
    if not who.is_active:
        return "dead" if who.record.fate in DEATHS else "gone"
    return "away" if who.is_away else "out" if who.absence is Absence.INJURED else ""


def _why_not_of_warrior(who: Fighter, entry: Entry) -> str:
    change = WarriorChange.of(entry)
    record = who.record
    faults = {
        "gone": not who.is_active and entry.kind != kinds.JOINED,
        "captive": change.held_by not in (None, record.captor),
        "pit": entry.kind == kinds.PIT and not record.pits,
        "upkeep": (change.owes or 0) < 0 and not record.owes,
        "heir": change.magic not in (None, record.heir_to),
        "group": change.among not in (None, record.models) or change.carried not in ({}, who.gear),
    }
    return next(iter(that_hold(faults)), "")


class _HistoryCheck:
    def __init__(self, row: Warband, warriors: dict[int, Warrior], matches: list[Played]) -> None:
        self.row, self.warriors, self.matches = row, warriors, matches
        fighters = [replace(warrior.fighter, record=WarriorRecord()) for warrior in warriors.values()]
        self.band = Band(row.pk, row.name, row.faction, Coffers(), fighters, row.catalogue)
        self.told: set[tuple[int, str]] = set()

    def found(self, kind: str, subject: Warband | Warrior, **details: Any) -> Conflict:
        return conflict(kind, owner(self.row), subject, **details)

    def _why_not(self, entry: Entry) -> str:
        if entry.subject_type == WARRIOR:
            return _why_not_of_warrior(self.band.fighter(entry.subject_id), entry)
        change = WarbandChange.of(entry)
        if change.succeeds is not None and self.band.leader:
            return "leader"
        if change.battle is None:
            return ""
        match = next((played for played in self.matches if played.fixture_id == change.battle), None)
        if match is None or not follows(entry, match.sheet, match.place):
            return "battle"
        rolled_with = kinds.EXPLORED.read(entry).grounds if entry.kind == kinds.EXPLORED else None
        return "dice" if rolled_with and rolled_with != grounds(match.sheet, self.band.id) else ""

    def _shortfall(self) -> int:
        counts = [self.band.coffers.shards, *self.band.coffers.stash.values()]
        counts += [
            count for fighter in self.band.ever for count in (fighter.record.models, *fighter.record.gear.values())
        ]
        return -sum(min(count, 0) for count in counts)

    def _absorb(self, entry: Entry) -> None:
        totals = self.band.fighter(entry.subject_id).record if entry.subject_type == WARRIOR else self.band.coffers
        totals.absorb(entry.amount, entry.data)

    def _play(self, run: list[Entry]) -> str:
        """Fold these entries in, and return the first reason that they could not have been written."""
        why = ""
        for entry in run:
            why = why or self._why_not(entry)
            self._absorb(entry)
        return why

    def _crowding(self, joining: Entry) -> Bar | None:
        """A limit that the league has lowered since does not reach back."""
        who = self.band.fighter(joining.subject_id)
        bar = None if who.record.promoted_after else crowding(self.band, who.profile)
        if bar and (version := self.row.content_version):
            then = self.band.under(catalogue_of(version, version_at(self.row.league, joining.posted_at)))
            return crowding(then, then.fighter(who.id).profile)
        return bar

    def _passed_limit(self, run: list[Entry]) -> dict[str, Any]:
        joined = (entry for entry in run if entry.kind in (kinds.JOINED, kinds.REINFORCED))
        bars = (self._crowding(entry) for entry in joined if entry.cause != Cause.IMPORT)
        bar = next(filter(None, bars), None)
        return {"why": "crowded", "limit": bar.why.value, "figure": bar.figure} if bar else {}

    def tap(self, run: list[Entry]) -> Iterator[Conflict]:
        shards, short = self.band.coffers.shards, self._shortfall()
        why = self._play(run)
        fault: dict[str, Any]
        if why:
            fault = {"why": why}
        elif self.band.coffers.shards < min(shards, 0):
            fault = {"why": "shards", "had": max(shards, 0), "taken": shards - self.band.coffers.shards}
        else:
            fault = {"why": "gear"} if self._shortfall() > short else self._passed_limit(run)
        if fault:
            yield self.found(GROUNDLESS, self.row, about=run[0].batch, entry=run[0], **fault)

    def battle(self, match: Played, run: list[Entry]) -> Iterator[Conflict]:
        for place in part.read(match.sheet).force_of(self.row.pk).places:
            who = self.band.fighter(place.warrior)
            if place.absence is Absence.OVERLOOKED:
                yield self.found(KEPT_OUT, self.warriors[who.id], fixture_id=match.fixture_id)
            why = "" if place.absence else _why_not_fielded(who)
            if why and (why != "out" or (who.id, why) not in self.told):
                self.told.add((who.id, why))
                yield self.found(FIELDED, self.warriors[who.id], fixture_id=match.fixture_id, why=why)
        for entry in run:
            self._absorb(entry)

    def ending(self, history: list[Entry]) -> Iterator[Conflict]:
        gold = self.band.coffers.gold
        if gold < 0:
            own = (entry for entry in history if entry.subject_type == WARBAND)
            paid = [entry for entry in own if entry.amount < 0 and entry.cause not in (Cause.CREATION, Cause.IMPORT)]
            yield self.found(OVERDRAWN, self.row, depth=-gold, entry=paid[-1] if paid else None)
        advances = [entry for entry in history if entry.kind in (kinds.ADVANCED, kinds.TALENT)]
        for who in self.band.ever:
            taken = [entry for entry in advances if entry.subject_id == who.id]
            is_moot = not taken or (not who.is_active and taken[-1].kind == kinds.ADVANCED)
            if not is_moot and (short := who.record.has_shown_talent - who.advances_due) > 0:
                yield self.found(UNEARNED, self.warriors[who.id], depth=short, entry=taken[-1])

    def conflicts(self, history: list[Entry]) -> Iterator[Conflict]:
        placed = sorted(self.matches, key=lambda played: played.place)

        def match_of(entry: Entry) -> Played | None:
            """A battle's effects stand at its place, or after it and before the next battle's."""
            earlier = bisect_right(placed, entry.position, key=lambda played: played.place) if entry.step else 0
            return placed[earlier - 1] if earlier else None

        for (match, _batch), entries in groupby(history, lambda entry: (match_of(entry), entry.batch)):
            run = list(entries)
            yield from self.battle(match, run) if match else self.tap(run)
        yield from self.ending(history)


def inspect(outlook: Outlook) -> Iterator[Conflict]:
    warbands = list(Warband.objects.filter(pk__in=outlook.ids("competitor")))
    warriors = list(Warrior.objects.filter(warband__in=warbands).select_related("warband"))
    treasuries, careers = outlook.histories(warbands), outlook.histories(warriors)
    for row in warbands:
        own = {warrior.pk: warrior for warrior in warriors if warrior.warband_id == row.pk}
        history = [*treasuries[row.pk], *(entry for pk in own for entry in careers[pk])]
        history = in_order(sorted(history, key=lambda entry: entry.pk or maxsize))
        yield from _HistoryCheck(row, own, outlook.matches(row)).conflicts(history)

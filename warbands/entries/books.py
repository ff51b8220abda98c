"""A warband in memory. Each effect written here applies at once, so that the next rule sees it; none is posted."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Model

from leagues.reports.between_matches import with_past, with_waiting
from ledger.dice import Throw
from ledger.history import rewind_to
from ledger.models import Entry
from ledger.posting import effect
from warbands.entries import kinds
from warbands.models import Warband, Warrior, label
from warbands.rules.band import Band, Fighter
from warbands.rules.catalogue import Profile
from warbands.rules.records import Coffers, Record


def _row(subject: Fighter | Band | None) -> Model | None:
    if subject is None:
        return None
    return Warrior(pk=subject.id) if isinstance(subject, Fighter) else Warband(pk=subject.id)


class Books:
    def __init__(self, row: Warband, warriors: Iterable[Warrior]) -> None:
        self.row = row
        self.band = Band(row.pk, row.name, row.faction, Coffers(**row.record), [each.fighter for each in warriors])
        self.effects: list[Entry] = []
        self.recruits: dict[int, Warrior] = {}  # Rows to create, by the negative ids that they have meanwhile.

    def _add(self, subject: Fighter | Band, kind: str, amount: int, data: dict[str, Any]) -> Entry:
        """Besides the entry's own data, `data` may hold its `throws`, and the warrior or warband that it is `about`."""
        about: Fighter | Band | None = data.pop("about", None)
        throws: Iterable[Throw] = data.pop("throws", ())
        # As it will come back from the database, so that a correction can tell that it has not changed.
        data = json.loads(json.dumps({name: value for name, value in data.items() if value not in ({}, None)}))
        entry = effect(_row(subject) or self.row, kind, amount, throws=throws, mentions=_row(about), **data)
        self.effects.append(entry)
        return entry

    def write(self, kind: str, gold: int = 0, /, **data: Any) -> None:
        """About the warband."""
        self.band.coffers.absorb(gold, self._add(self.band, kind, gold, data).data)

    def mark(self, who: Fighter, kind: str, xp: int = 0, /, **data: Any) -> None:
        """About one of its warriors."""
        who.record.absorb(xp, self._add(who, kind, xp, data).data)

    def enlist(self, profile: Profile, name: str = "", xp: int = 0, **data: Any) -> Fighter:
        number = 1 + sum(each.profile is profile and each.record.has_served for each in self.band.ever)
        pk = -1 - len(self.recruits)
        self.recruits[pk] = Warrior(warband=self.row, name=name, profile_key=profile.key, number=number)
        fighter = Fighter(pk, label(name, profile, number), profile, Record())
        self.band.ever.append(fighter)
        self.mark(fighter, kinds.JOINED, xp, start_xp=xp, **data)
        return fighter

    def taken(self) -> list[Entry]:
        """The effects written since the last time."""
        effects, self.effects = self.effects, []
        return effects


def _warbands(ids: list[int]) -> list[Warband]:
    return list(with_past(with_waiting(Warband.objects.filter(pk__in=ids).select_related("coach", "league"))))


def _warriors(warbands: list[int]) -> list[Warrior]:
    return list(Warrior.objects.filter(warband__in=warbands))


def open_books(ids: Iterable[int], place: int | None = None) -> dict[int, Books]:
    """By id; with a `place`, as they were before it in the ledger."""
    rows = {each.pk: each for each in _warbands(list(ids))}
    warriors = _warriors(list(rows))
    rewind_to(rows.values(), place)
    rewind_to(warriors, place)
    own = defaultdict(list)
    for each in warriors:
        each.warband = rows[each.warband_id]
        own[each.warband_id].append(each)
    return {pk: Books(row, own[pk]) for pk, row in rows.items()}


def books_of(warband: Warband) -> Books:
    return open_books([warband.pk])[warband.pk]

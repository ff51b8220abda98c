"""Who has died, and of what."""

from collections.abc import Sequence
from copy import copy

from django.db.models import QuerySet

from leagues.display.trail import traced, words
from leagues.models import League
from ledger.history import in_order
from ledger.models import Entry
from ledger.wording import Line
from warbands.entries.kinds import FELL, INJURED, PIT, WARRIOR
from warbands.models import Warrior


def deaths(league: League) -> QuerySet[Entry]:
    found = league.entries.standing().filter(subject_type=WARRIOR, data__has_key="died")
    return traced(found.order_by("-happened_at", "-pk"))


def _without_gear(entry: Entry) -> Entry:
    bare = copy(entry)
    bare.data = {key: value for key, value in entry.data.items() if key != "gear"}
    return bare


def graves(league: League, entries: Sequence[Entry]) -> list[tuple[Warrior, Entry, Line]]:
    """Pair each death with its cause. For a hero who died of his injury, that is the blow or the pit fight."""
    dead = Warrior.objects.select_related("warband").in_bulk([entry.subject_id for entry in entries])
    blows = league.entries.standing().filter(subject_type=WARRIOR, subject_id__in=dead, kind__in=[FELL, PIT])
    last_blow = {blow.subject_id: blow for blow in in_order(blows)}
    causes = (last_blow.get(entry.subject_id, entry) if entry.kind == INJURED else entry for entry in entries)
    told = words(league, map(_without_gear, causes))
    return [(dead[entry.subject_id], entry, cause) for entry, cause in zip(entries, told, strict=True)]

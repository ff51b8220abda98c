"""Keeping the list of conflicts true."""

from collections.abc import Collection

from leagues.conflicts.kinds import conflict_kinds
from leagues.conflicts.outlook import Addition, Outlook
from leagues.conflicts.search import find
from leagues.models import Conflict, Fixture, League
from leagues.services.roster_notices import tell_of

State = Conflict.State


def review(league: League, owners: Collection[str], added: Addition | None = None) -> None:
    """Bring these owners' conflicts up to date. The caller holds the league's lock."""
    listed = league.conflicts.filter(holds=True, owner__in=owners)
    holding = [conflict for conflict in listed if not conflict_kinds[conflict.kind].retired]
    added = added if all(conflict_kinds[conflict.kind].of_the_past for conflict in holding) else None
    found = find(Outlook(league, owners, added=added))
    for known in (conflict for conflict in holding if conflict.key in found or not added):
        same = Conflict.objects.filter(pk=known.pk)
        now = found.pop(known.key, None)
        if known.state == State.OPEN:
            if now:
                same.update(depth=now.depth, data=now.data, entry=now.entry)
            else:
                same.delete()
        elif now is None or now.depth > known.depth:
            same.update(holds=False)
            found |= {known.key: now} if now else {}
    for conflict in found.values():
        conflict.league = league
    tell_of(Conflict.objects.bulk_create(found.values()))


def review_listed(league: League) -> None:
    """Check the listed conflicts again, after a change of rules that may clear some."""
    review(league, set(league.conflicts.filter(holds=True).values_list("owner", flat=True)))


def drop_retired(fixture: Fixture) -> None:
    """A match that is corrected or voided no longer has the conflicts that an earlier release found in it."""
    retired = [kind.key for kind in conflict_kinds.values() if kind.retired]
    fixture.conflicts.open().filter(kind__in=retired).delete()

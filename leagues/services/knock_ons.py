"""Every change to the past goes through here: it is carried forward, its conflicts are found, its coaches are told."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db.models import Max

from leagues.conflicts.outlook import competitor_ids, owner
from leagues.models import Fixture, League, Revision
from leagues.models.knock_ons import FiledParts, RosterNotice
from leagues.reports.knock_ons import KnockOns, follow, owners_of
from leagues.reports.match import Difference
from leagues.services.effects import follow_up
from leagues.services.review import review
from leagues.services.roster_notices import tell
from ledger.models import Cause, Entry
from ledger.posting import post, reversal

Why = RosterNotice.Why
_WRITTEN_AT_ONCE = 50  # Restated sheets.


@dataclass
class Rewriting:
    """What the caller may tell `changing_the_past`, and learns from it."""

    owners: set[str] = field(default_factory=set)  # Any whose conflicts may change without an entry.
    foreseen: KnockOns | None = None  # Posted as they are, unless they wait for dice. Empty, to let the rest stand.
    knock_ons: KnockOns = field(default_factory=KnockOns)  # Those that were posted.


@contextmanager
def changing_the_past(
    league: League,
    author_id: int | None,
    why: Why | None = None,
    *,
    fixture: Fixture | None = None,
    reason: str = "",
) -> Iterator[Rewriting]:
    """Carry forward whatever is posted inside. The caller holds the league's lock.

    With `why`, the coaches of the rosters that it touches are told. Those that its knock-on effects reach always are.
    """
    last = Entry.objects.aggregate(last=Max("pk"))["last"] or 0
    rewriting = Rewriting()
    yield rewriting
    change = _posted_since(league, last)
    touched = owners_of(league, [*change.gone, *change.new]) | set(map(owner, fixture.competitors if fixture else ()))
    if rewriting.foreseen is None or rewriting.foreseen.has_unrolled:
        rewriting.knock_ons = follow(league, change)
    else:
        rewriting.knock_ons = rewriting.foreseen
    _restate(rewriting.knock_ons)
    _post(league, rewriting.knock_ons, author_id, reason)
    reached = owners_of(league, rewriting.knock_ons.difference.entries)
    sides = set(map(owner, rewriting.knock_ons.restated_sides))
    if why:
        tell(competitor_ids(touched), why, author_id, fixture)
    tell(competitor_ids(reached - touched if why else reached), Why.KNOCK_ON, author_id, fixture)
    review(league, rewriting.owners | touched | reached | sides)


def _posted_since(league: League, last: int) -> Difference:
    latest = Entry.objects.filter(pk__gt=last).select_related("reverses")
    posted = [entry for entry in latest if entry.league_id == league.pk]
    cancelled = {entry.reverses_id for entry in posted}
    return Difference(
        [entry.reverses for entry in posted if entry.reverses and entry.reverses.pk <= last],
        [entry for entry in posted if not (entry.reverses_id or entry.pk in cancelled)],
    )


def _restate(knock_ons: KnockOns) -> None:
    revisions = [knock_ons.revisions[pk] for pk in knock_ons.sheets]
    filed = (FiledParts(revision=revision, parts=revision.parts) for revision in revisions)
    FiledParts.objects.bulk_create(filed, ignore_conflicts=True, batch_size=_WRITTEN_AT_ONCE)
    for revision in revisions:
        revision.parts = knock_ons.sheets[revision.fixture_id].parts
    Revision.objects.bulk_update(revisions, ["parts"], batch_size=_WRITTEN_AT_ONCE)


def _post(league: League, knock_ons: KnockOns, author_id: int | None, reason: str) -> None:
    """An effect that stands in for part of a coach's move keeps that move's batch."""
    batches = defaultdict(list)
    for fixture_id, effects in knock_ons.effects.items():
        for entry in effects.gone:
            batches[""].append(undone := reversal(entry))
            undone.revision = knock_ons.revisions[fixture_id] if entry.revision_id else None
            undone.happened_at = entry.happened_at  # As its stand-in does, or a past day would count both.
        for entry in effects.new:
            batches[entry.batch].append(entry)
    for batch, entries in batches.items():
        post(league.pk, entries, Cause.KNOCK_ON, author_id, reason=reason, batch=batch)
    for fixture_id, effects in knock_ons.effects.items():
        if revision := knock_ons.revisions.get(fixture_id):
            follow_up(revision, effects)

"""Entries with where they came from: the report, who filed it, who confirmed it, and the dice."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import cast

from django.core.paginator import Page
from django.db.models import Model, Prefetch, QuerySet, prefetch_related_objects
from django.http import HttpRequest

from leagues import limits
from leagues.models import League, Revision, Side
from leagues.plugins import settlement_of
from leagues.queries import with_sides
from leagues.reports.match import Step
from leagues.utils.paging import in_whole_runs
from ledger.models import Cause, Entry, EntryQuerySet
from ledger.registry import Tone, reference
from ledger.wording import Line, describe


def traced(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return (
        cast(EntryQuerySet, entries)
        .marking_reversed()
        .select_related(
            "author",
            "revision__filer",
            "revision__settlement__confirmer",
            "revision__fixture__round__season",
            "revision__fixture__tie",
            "revision__fixture__report__revision",
        )
        .prefetch_related(Prefetch("revision__fixture__sides", Side.objects.select_related("competitor")))
    )


def words(league: League, entries: Iterable[Entry], subjects: Iterable[Model] = ()) -> list[Line]:
    return describe(league.pk, league.slug, entries, subjects)


@dataclass(frozen=True)
class Trail:
    """One page of entries, in runs that share a cause."""

    page: Page[int]
    runs: list[list[Line]]
    starts_midway: bool = False
    ends_midway: bool = False


def revisions_of(league: League, entries: Iterable[Entry]) -> dict[int, Revision]:
    """Read each revision once, however many entries it has, with its match and its signatures."""
    revisions = Revision.objects.filter(pk__in={entry.revision_id for entry in entries if entry.revision_id}).defer(
        "parts"
    )
    found = list(revisions.select_related("filer", "settlement__confirmer", "fixture__round__season", "fixture__tie"))
    with_sides(league, (revision.fixture for revision in found))
    return {revision.pk: revision for revision in found}


def entries_by_id(ids: list[int]) -> dict[int, Entry]:
    return {entry.pk: entry for entry in Entry.objects.filter(pk__in=ids).select_related("author").marking_reversed()}


def lines_of(
    league: League, latest_first: list[Entry], subject: Model | None = None, known: Iterable[Model] = ()
) -> list[Line]:
    """Word one page of entries, the oldest first, and give each its revision."""
    revisions = revisions_of(league, latest_first)
    prefetch_related_objects([filed for filed in revisions.values() if len(filed.score) > 2], "approvals__user")
    for entry in latest_first:
        entry.revision = revisions.get(entry.revision_id or 0)
    return describe(league.pk, league.slug, latest_first[::-1], known, subject)


def trail_through(request: HttpRequest, league: League, ids: list[int], subject: Model | None = None) -> Trail:
    """Return a page of one subject's entries, in this order."""
    leaf = in_whole_runs(ids, limits.TRAIL_SIZE, request.GET.get("page"), entries_by_id, cause_of)
    oldest_first = lines_of(league, leaf.rows, subject)
    runs = [list(run) for _cause, run in groupby(oldest_first, lambda line: cause_of(line.entry))]
    return Trail(leaf.page, runs[::-1], leaf.starts_midway, leaf.ends_midway)


def _about(subject_type: str, subject_id: int) -> list[int]:
    entries = Entry.objects.filter(subject_type=subject_type, subject_id=subject_id)
    return list(entries.order_by("-id").values_list("pk", flat=True))


def trail_of(request: HttpRequest, league: League, subject: Model) -> Trail:
    """Return a page of a subject's entries, the last posted first."""
    return trail_through(request, league, _about(*reference(subject)), subject)


def cause_of(entry: Entry) -> object:
    """Give what the entries of one run have in common."""
    if entry.cause == Cause.ADJUSTMENT:
        return entry.batch or entry.pk
    if entry.revision_id:
        return entry.revision_id, entry.cause, entry.cause != Cause.REPORT and _minute(entry)
    return entry.cause, entry.author_id, entry.reason, _minute(entry)


def _minute(entry: Entry) -> datetime:
    return entry.posted_at.replace(second=0, microsecond=0)


def by_step(league: League, entries: Iterable[Entry], subjects: Iterable[Model] = ()) -> list[tuple[Step, list[Line]]]:
    keys = [step.key for step in settlement_of(league).steps]
    in_step_order = sorted(entries, key=lambda entry: keys.index(entry.step))
    runs = groupby(words(league, in_step_order, subjects), lambda line: line.entry.step)
    return [(settlement_of(league).step(key), list(lines)) for key, lines in runs]


def as_told(league: League, effects: Iterable[Entry]) -> list[Entry]:
    """A match's effects in force, with each opening that a correction posted late back before what it led to."""

    def topic(entry: Entry) -> tuple[str, str, int]:
        return entry.step, entry.subject_type, entry.subject_id

    openings, told = {step.opened_by for step in settlement_of(league).steps}, list[Entry]()
    for entry in effects:
        at = len(told)
        if entry.place and entry.kind in openings:
            at = next(
                (n for n, earlier in enumerate(told) if topic(earlier) == topic(entry) and earlier.kind != entry.kind),
                at,
            )
        told.insert(at, entry)
    return told


def warnings(steps: list[tuple[Step, list[Line]]]) -> list[Line]:
    """The effects that end a career, then those that put one at risk. Not those that a correction only restates."""

    def gist(line: Line) -> tuple[str, int, Tone]:
        return line.entry.subject_type, line.entry.subject_id, line.kind.tone_of(line.entry)

    lines = [line for _step, step_lines in steps for line in step_lines]
    cancelled, found = Counter(gist(line) for line in lines if line.entry.reverses_id), []
    for line in (line for tone in (Tone.GRAVE, Tone.PERIL) for line in lines if line.tone is tone):
        cancelled[gist(line)] -= 1
        found += [line] * (cancelled[gist(line)] < 0)
    return found

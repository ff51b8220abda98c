"""Entries with where they came from: the report, who filed it, who confirmed it, and the dice."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import cast

from django.core.paginator import Page
from django.db.models import Model, Prefetch, QuerySet, prefetch_related_objects
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from leagues import limits
from leagues.models import League, Revision, Side
from leagues.plugins import settlement_of
from leagues.queries import with_sides
from leagues.reports.match import Step
from leagues.utils.paging import in_whole_runs
from leagues.utils.spreadsheets import Cell
from ledger.dice import Source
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


def _revisions(ids: list[int]) -> list[Revision]:
    signed = ("filer", "settlement__confirmer")
    revisions = Revision.objects.filter(pk__in=ids).defer("parts")
    return list(revisions.select_related(*signed, "fixture__round__season"))


def _by_id(ids: list[int]) -> dict[int, Entry]:
    return {entry.pk: entry for entry in Entry.objects.filter(pk__in=ids).select_related("author").marking_reversed()}


def _paged(
    request: HttpRequest,
    league: League,
    ids: Sequence[int] | QuerySet[Entry, int],
    size: int,
    subject: Model | None = None,
) -> Trail:
    """Word one page of entries. Each revision is read once, however many entries it has."""
    leaf = in_whole_runs(ids, size, request.GET.get("page"), _by_id, _cause_of)
    entries = leaf.rows
    revisions = _revisions(list({entry.revision_id for entry in entries if entry.revision_id}))
    with_sides(league, (revision.fixture for revision in revisions))
    prefetch_related_objects([revision for revision in revisions if len(revision.score) > 2], "approvals__user")
    by_id = {revision.pk: revision for revision in revisions}
    for entry in entries:
        entry.revision = by_id.get(entry.revision_id or 0)
    oldest_first = describe(league.pk, league.slug, entries[::-1], page=subject)
    runs = [list(run) for _cause, run in groupby(oldest_first, lambda line: _cause_of(line.entry))]
    return Trail(leaf.page, runs[::-1], leaf.starts_midway, leaf.ends_midway)


def trail(request: HttpRequest, league: League, entries: QuerySet[Entry], size: int = limits.AUDIT_SIZE) -> Trail:
    return _paged(request, league, entries.values_list("pk", flat=True), size)


def _about(subject_type: str, subject_id: int) -> list[int]:
    entries = Entry.objects.filter(subject_type=subject_type, subject_id=subject_id)
    return list(entries.order_by("-id").values_list("pk", flat=True))


def trail_of(request: HttpRequest, league: League, subject: Model) -> Trail:
    """Return a page of a subject's entries, the last posted first."""
    return _paged(request, league, _about(*reference(subject)), limits.TRAIL_SIZE, subject)


def trail_through(request: HttpRequest, league: League, ids: list[int]) -> Trail:
    """One subject's entries, in this order."""
    return _paged(request, league, ids, limits.TRAIL_SIZE)


def _cause_of(entry: Entry) -> object:
    if entry.cause == Cause.ADJUSTMENT:
        return entry.batch or entry.pk
    if entry.revision_id:
        return entry.revision_id, entry.cause
    return entry.cause, entry.author_id, entry.reason, entry.posted_at.replace(second=0, microsecond=0)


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


def spreadsheet_rows(league: League, entries: QuerySet[Entry], figures: Mapping[str, str]) -> Iterator[list[Cell]]:
    """Write entries as rows. `figures` adds a column for each of these keys of their data, under its heading."""
    yield [
        *(_("Entry"), _("Date"), _("Subject"), _("Effect"), _("Amount"), _("Unit"), _("Dice"), _("Cause")),
        *(_("Season"), _("Round"), _("Match"), _("Revision"), _("Filed by"), _("Confirmed by")),
        *(_("Author"), _("Reason"), _("Rule")),
        *figures.values(),
        _("Cancels entry"),
    ]
    for line in words(league, traced(entries)):
        entry = line.entry
        yield [
            entry.pk,
            timezone.localtime(entry.happened_at, league.zone).strftime("%Y-%m-%d %H:%M"),
            line.subject,
            line.text,
            entry.amount,
            str(line.kind.unit),
            _dice(entry),
            entry.get_cause_display(),
            *_report(entry),
            str(entry.author or ""),
            entry.reason,
            line.rule,
            *map(entry.data.get, figures),
            entry.reverses_id,
        ]


def _dice(entry: Entry) -> str:
    if entry.result_typed:
        return _("Result given by the coaches")
    sources = {Source.SERVER: _("server"), Source.TYPED: _("typed")}
    return ", ".join(f"{throw.die}: {throw.value} ({sources[throw.source]})" for throw in entry.throws)


def _report(entry: Entry) -> list[Cell]:
    revision = entry.revision
    if revision is None:
        return [""] * 6
    fixture = revision.fixture
    confirmer = str(revision.settlement.confirmer or _("silence"))
    return [
        fixture.round.season.name,
        fixture.round.number,
        str(fixture),
        revision.number,
        str(revision.filer),
        confirmer,
    ]

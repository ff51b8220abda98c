"""The one way to change a roster or a career."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from django.db import connection
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from ledger import clock
from ledger.dice import Throw
from ledger.history import digests, histories
from ledger.kinds import Kind, P
from ledger.models import Cause, Entry
from ledger.progress import in_batches
from ledger.registry import SubjectType, reference, subject_types

BATCH = 2000  # Entries in one insert.
AT_ONCE = 64  # Subjects whose entries are in memory together.

Stale = tuple[Model, dict[str, Any]]  # A row whose cached columns differ from its entries, with their right values.


def effect(
    subject: Model,
    kind: Kind[P],
    amount: int = 0,
    payload: P | None = None,
    /,
    *,
    throws: Iterable[Throw] = (),
    result_typed: bool = False,
    mentions: Model | None = None,
) -> Entry:
    """Make an entry that is not posted yet, and so can be previewed."""
    subject_type, subject_id = reference(subject)
    data = (payload or kind.payload()).as_data()
    if mentions is not None:
        data["mentions"] = list(reference(mentions))
    return Entry(
        subject_type=subject_type,
        subject_id=subject_id,
        kind=str(kind),
        amount=amount,
        data=data,
        dice=[asdict(throw) for throw in throws],
        result_typed=result_typed,
    )


def reversal(entry: Entry) -> Entry:
    """The entry that cancels another. It repeats its kind and data, so that it can say what it cancels."""
    return Entry(
        subject_type=entry.subject_type,
        subject_id=entry.subject_id,
        kind=entry.kind,
        amount=-entry.amount,
        data=entry.data,
        step=entry.step,
        happened_at=entry.happened_at if entry.revision_id else clock.now(),
        reverses=entry,
    )


def post(
    league_id: int, effects: Sequence[Entry], cause: Cause, author_id: int | None, *, reason: str = "", batch: str = ""
) -> None:
    """Store the effects and recompute their subjects' cached columns. The caller holds the league's lock."""
    if not connection.in_atomic_block:
        raise RuntimeError("Entries are posted inside a league's write transaction.")
    touched: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    now = clock.now()  # One time for all, so that no date falls in the middle of a posting.
    for entry in effects:
        entry.league_id, entry.cause, entry.author_id, entry.reason = league_id, cause, author_id, reason
        entry.batch, entry.posted_at = batch, now
        touched[entry.subject_type][entry.subject_id].add(entry.kind)
    for some in in_batches(effects, BATCH, _("Posting the entries")):
        Entry.objects.bulk_create(some)
    for key, kinds in touched.items():
        _store(subject_types[key], _stale_after(subject_types[key], league_id, kinds))


def recompute(subject_type: SubjectType, league_id: int) -> None:
    _store(subject_type, stale_rows(subject_type, league_id))


def _store(subject_type: SubjectType, stale: Iterable[Stale]) -> None:
    """Write only the columns that are wrong: `bulk_update` builds a CASE for every row and column."""
    by_columns: dict[tuple[str, ...], list[Model]] = defaultdict(list)
    for row, figures in stale:
        for column, value in figures.items():
            setattr(row, column, value)
        by_columns[tuple(figures)].append(row)
    for columns, rows in by_columns.items():
        subject_type.model._default_manager.bulk_update(rows, columns, batch_size=AT_ONCE)


def stale_rows(subject_type: SubjectType, league_id: int) -> Iterator[Stale]:
    """Every entry is read whole, so `verify` also checks the shorter way that a posting takes."""
    for some in in_batches(list(subject_type.rows(league_id)), AT_ONCE, _("Adding up the figures")):
        yield from _stale_among(subject_type, some, histories(some))


def _stale_after(subject_type: SubjectType, league_id: int, posted: Mapping[int, set[str]]) -> Iterator[Stale]:
    """Find the rows with wrong figures, among subjects that have new entries of these kinds."""
    folded, total = [], subject_type.total
    for row in subject_type.with_sums(league_id, posted.keys()):
        if not posted[row.pk] <= subject_type.summed:
            folded.append(row)
        elif getattr(row, total) != row.sum_of_all:
            yield row, {total: row.sum_of_all}
    for some in in_batches(folded, AT_ONCE, _("Adding up the figures")):
        yield from _stale_among(subject_type, some, digests(subject_type, some))


def _stale_among(
    subject_type: SubjectType, rows: Sequence[Model], history: Mapping[int, list[Entry]]
) -> Iterator[Stale]:
    for row in rows:
        figures = asdict(subject_type.tally(history[row.pk]))
        if wrong := {column: value for column, value in figures.items() if getattr(row, column) != value}:
            yield row, wrong

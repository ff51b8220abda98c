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
from ledger.models import Cause, Entry
from ledger.progress import in_batches
from ledger.registry import SubjectType, reference, subject_types
from ledger.rows import save_columns

BATCH = 2000  # Entries in one insert.
AT_ONCE = 64  # Subjects whose entries are in memory together.


def effect(
    subject: Model,
    kind: str,
    amount: int = 0,
    /,
    *,
    throws: Iterable[Throw] = (),
    result_typed: bool = False,
    mentions: Model | None = None,
    **data: Any,
) -> Entry:
    """An entry that is not posted yet, and so can be previewed."""
    subject_type, subject_id = reference(subject)
    if mentions is not None:
        data["mentions"] = list(reference(mentions))
    return Entry(
        subject_type=subject_type,
        subject_id=subject_id,
        kind=kind,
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
    touched: dict[str, set[int]] = defaultdict(set)
    for entry in effects:
        entry.league_id, entry.cause, entry.author_id, entry.reason = league_id, cause, author_id, reason
        entry.batch = batch
        touched[entry.subject_type].add(entry.subject_id)
    for some in in_batches(effects, BATCH, _("Posting the entries")):
        Entry.objects.bulk_create(some)
    for key, ids in touched.items():
        recompute(subject_types[key], league_id, ids)


def recompute(subject_type: SubjectType, league_id: int, ids: set[int] | None = None) -> None:
    changed, columns = [], set[str]()
    for row, figures in stale_rows(subject_type, league_id, ids):
        for column, value in figures.items():
            setattr(row, column, value)
        changed.append(row)
        columns.update(figures)
    if changed:
        save_columns(changed, sorted(columns))


def stale_rows(
    subject_type: SubjectType, league_id: int, ids: set[int] | None = None
) -> Iterator[tuple[Model, dict[str, Any]]]:
    """Each row whose cached columns differ from its entries, with the right values of those columns.

    Without `ids` every entry is read whole, so `verify` also checks the shorter way that a posting takes.
    """
    rows = list(subject_type.rows(league_id)) if ids is None else subject_type.some_with_sums(league_id, list(ids))
    for some in in_batches(rows, AT_ONCE, _("Adding up the figures")):
        yield from _stale_among(subject_type, some, histories(some) if ids is None else digests(subject_type, some))


def _stale_among(
    subject_type: SubjectType, rows: Sequence[Model], history: Mapping[int, list[Entry]]
) -> Iterator[tuple[Model, dict[str, Any]]]:
    for row in rows:
        figures = asdict(subject_type.tally(history[row.pk]))
        if wrong := {column: value for column, value in figures.items() if getattr(row, column) != value}:
            yield row, wrong

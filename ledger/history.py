"""Subjects' standing entries, and their figures at any point of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from operator import attrgetter
from typing import Any

from django.db.models import Model

from ledger.models import Entry
from ledger.registry import SubjectType, reference, subject_types


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    """The order of posting, but with each amendment where the match that it amends was settled."""
    return sorted(entries, key=lambda entry: entry.position)


def standing_among(entries: Sequence[Entry]) -> list[Entry]:
    """As `Entry.objects.standing`, for entries that have been read with their reversals, whole or in outline."""
    cancelled = {entry.reverses_id for entry in entries}
    return [entry for entry in entries if not (entry.reverses_id or entry.id in cancelled)]


def standing_entries(subject_type: str, ids: list[int]) -> list[Entry]:
    return list(Entry.objects.standing().filter(subject_type=subject_type, subject_id__in=ids))


def _by_subject(rows: Sequence[Model], entries: Iterable[Entry]) -> dict[int, list[Entry]]:
    found: dict[int, list[Entry]] = {row.pk: [] for row in rows}
    for entry in in_order(entries):
        found[entry.subject_id].append(entry)
    return found


def histories(rows: Iterable[Model]) -> dict[int, list[Entry]]:
    """Load the standing entries of some rows of one type, by row id."""
    rows = list(rows)
    return _by_subject(rows, standing_entries(reference(rows[0])[0], [row.pk for row in rows])) if rows else {}


def digests(subject_type: SubjectType, rows: Sequence[Any]) -> dict[int, list[Entry]]:
    """As `histories`, for a tally of rows from `with_sums`. Blank entries stand for those summed or counted."""
    entries = sorted(subject_type.unsummed([row.pk for row in rows]), key=attrgetter("id"))
    found = _by_subject(rows, standing_among(entries))
    for row in rows:
        digest, kinds = found[row.pk], subject_type.counted
        blanks = [kind for nth, kind in enumerate(kinds) for _nth in range(getattr(row, f"count_{nth}") or 0)]
        rest = (row.sum_of_all or 0) - sum(entry.amount for entry in digest)
        if blanks or subject_type.summed:
            digest.append(Entry(kind=blanks.pop() if blanks else min(subject_type.summed), amount=rest))
            digest += map({kind: Entry(kind=kind) for kind in kinds}.__getitem__, blanks)
    return found


def history(row: Model) -> list[Entry]:
    return histories([row])[row.pk]


def refold(row: Model, entries: Sequence[Entry]) -> None:
    """Give a row, in memory only, the figures that these entries would leave."""
    for column, value in asdict(subject_types[reference(row)[0]].tally(entries)).items():
        setattr(row, column, value)


def rewind(rows: Iterable[Model], keep: Callable[[Entry], bool]) -> None:
    rows = list(rows)
    found = histories(rows)
    for row in rows:
        refold(row, list(filter(keep, found[row.pk])))


def rewind_to(rows: Iterable[Model], place: int | None) -> None:
    """Give rows, in memory, the figures that they had before a place in the ledger. With none, do nothing."""
    if place is not None:
        rewind(rows, lambda entry: entry.position < place)

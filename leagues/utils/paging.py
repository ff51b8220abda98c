"""Pages that end between two runs of rows, not in the middle of one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

Key = TypeVar("Key")
Row = TypeVar("Row")


@dataclass(frozen=True)
class Leaf(Generic[Key, Row]):
    """A page's rows, and whether a long run had to be cut at either end."""

    page: Page[Key]
    rows: list[Row]
    starts_midway: bool
    ends_midway: bool


def in_whole_runs(
    ids: Sequence[Key] | QuerySet[Any, Key],
    size: int,
    number: str | None,
    read: Callable[[list[Key]], Mapping[Key, Row]],
    run_of: Callable[[Row], object],
) -> Leaf[Key, Row]:
    """A cut moves back to the start of its run, if that is less than half a page away.

    So a run of up to half a page is never cut, and the first page, which is the one most read, never grows. Only the
    rows near the page are read, however long the list.
    """
    reach = (size - 1) // 2
    page = Paginator[Key](ids, size).get_page(number)
    start, end = (page.number - 1) * size, page.end_index()
    offset = max(start - reach - 1, 0)
    near = list(ids[offset : end + 1 if page.has_next() else end])
    found = read(near)
    rows = [found[pk] for pk in near]

    def is_midway(cut: int) -> bool:
        return 0 < cut < len(rows) and run_of(rows[cut - 1]) == run_of(rows[cut])

    def moved(cut: int) -> int:
        return next((at for at in range(cut, cut - reach - 1, -1) if not is_midway(at)), cut)

    first = moved(start - offset) if page.has_previous() else 0
    last = moved(end - offset) if page.has_next() else len(rows)
    return Leaf(page, rows[first:last], is_midway(first), is_midway(last))

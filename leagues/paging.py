"""Pages that end between two runs of rows, not in the middle of one."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

Row = TypeVar("Row")


def in_whole_runs(
    ids: Sequence[int] | QuerySet[Row, int],  # type: ignore[type-var]
    size: int,
    number: str | None,
    read: Callable[[list[int]], Mapping[int, Row]],
    run_of: Callable[[Row], object],
) -> tuple[Page[int], list[Row]]:
    """One page and its rows. A cut moves back to the start of its run, if that is less than half a page away.

    So a run of up to half a page is never cut, and the first page, which is the one most read, never grows. Only the
    rows near the page are read, however long the list.
    """
    reach = (size - 1) // 2
    page = Paginator[int](ids, size).get_page(number)
    start, end = (page.number - 1) * size, page.end_index()
    offset = max(start - reach - 1, 0)
    near = list(ids[offset : end + 1 if page.has_next() else end])
    found = read(near)
    rows = [found[pk] for pk in near]

    def moved(cut: int) -> int:
        places = range(cut, cut - reach - 1, -1)
        return next((each for each in places if run_of(rows[each - 1]) != run_of(rows[each])), cut)

    first = moved(start - offset) if page.has_previous() else 0
    return page, rows[first : moved(end - offset) if page.has_next() else None]

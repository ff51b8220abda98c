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
    """One page and its rows. Each cut moves to the nearest end of a run, by less than half a page.

    So a run that is shorter than a page is never cut, and no page is empty or twice as long as `size`. Only the rows
    near the page are read, however long the list.
    """
    reach = (size - 1) // 2
    page = Paginator[int](ids, size, orphans=reach).get_page(number)
    start, end = (page.number - 1) * size, page.end_index()
    offset = max(start - reach - 1, 0)
    near = list(ids[offset : end + reach + 1])
    found = read(near)
    rows = [found[pk] for pk in near]
    runs = list(map(run_of, rows))

    def moved(cut: int) -> int:
        places = sorted(range(cut - reach, cut + reach + 1), key=lambda each: abs(each - cut))
        return next((each for each in places if runs[each - 1] != runs[each]), cut)

    first = moved(start - offset) if page.has_previous() else 0
    return page, rows[first : moved(end - offset) if page.has_next() else None]

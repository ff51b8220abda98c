"""Where a list of runs is cut into pages."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from leagues.paging import in_whole_runs


def paged(lengths, size, number, asked=None):
    """A row is its own rank, and its run's."""
    rows = list(enumerate(run for run, length in enumerate(lengths) for _each in range(length)))

    def read(ids):
        (asked if asked is not None else []).extend(ids)
        return {pk: rows[pk] for pk in ids}

    return in_whole_runs(range(len(rows)), size, str(number), read, lambda row: row[1])


def every_page(lengths, size):
    return [paged(lengths, size, number)[1] for number in paged(lengths, size, 1)[0].paginator.page_range]


def test_a_cut_moves_to_the_nearer_end_of_its_run():
    assert list(map(len, every_page([12, 10, 10, 10], 15))) == [12, 20, 10]


def test_a_run_that_is_too_long_is_cut_at_the_usual_place():
    assert list(map(len, every_page([45], 15))) == [15, 15, 15]


@given(st.lists(st.integers(1, 40), min_size=1, max_size=20), st.integers(1, 30))
def test_every_row_comes_once_and_a_run_shorter_than_a_page_is_whole(lengths, size):
    pages = every_page(lengths, size)
    assert [rank for page in pages for rank, _run in page] == list(range(sum(lengths)))
    assert all(0 < len(page) < 2 * size for page in pages)
    spread = Counter(run for page in pages for run in {run for _rank, run in page})
    assert [run for run, length in enumerate(lengths) if length <= size - 1 + size % 2 and spread[run] > 1] == []


def test_a_long_list_is_read_only_near_the_page():
    paged([3] * 1000, 15, 100, asked := [])
    assert asked == list(range(1485 - 8, 1500 + 8))


def test_an_empty_list_and_a_page_that_does_not_exist():
    assert paged([], 15, 1)[1] == []
    assert [paged([10] * 3, 10, number)[0].number for number in ("x", 99)] == [1, 3]

"""Where a list of runs is cut into pages."""

from collections import Counter
from itertools import pairwise

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from leagues import limits
from leagues.utils.paging import in_whole_runs
from ledger.models import Entry
from tests.support.world import browser_of, text


def paged(lengths, size, number, asked=None):
    """A row is its own rank, and its run's."""
    rows = list(enumerate(run for run, length in enumerate(lengths) for _nth in range(length)))

    def read(ids):
        (asked if asked is not None else []).extend(ids)
        return {pk: rows[pk] for pk in ids}

    return in_whole_runs(range(len(rows)), size, str(number), read, lambda row: row[1])


def every_page(lengths, size):
    return [paged(lengths, size, number).rows for number in paged(lengths, size, 1).page.paginator.page_range]


@pytest.mark.database
def test_a_cut_moves_back_to_the_start_of_its_run():
    assert list(map(len, every_page([8, 8, 14, 3], 15))) == [8, 22, 3]


@pytest.mark.database
def test_a_run_that_is_too_long_is_cut_at_the_usual_place():
    assert list(map(len, every_page([45], 15))) == [15, 15, 15]


@pytest.mark.database
@given(st.lists(st.integers(1, 40), min_size=1, max_size=8), st.integers(1, 30))
def test_both_pages_say_when_a_run_is_cut_between_them(lengths, size):
    leaves = [paged(lengths, size, number) for number in paged(lengths, size, 1).page.paginator.page_range]
    assert (leaves[0].starts_midway, leaves[-1].ends_midway) == (False, False)
    for one, following in pairwise(leaves):
        assert one.ends_midway == following.starts_midway == (one.rows[-1][1] == following.rows[0][1])


@pytest.mark.database
@given(st.lists(st.integers(1, 40), min_size=1, max_size=20), st.integers(1, 30))
def test_every_row_comes_once_and_a_run_of_half_a_page_is_whole(lengths, size):
    pages = every_page(lengths, size)
    assert [rank for page in pages for rank, _run in page] == list(range(sum(lengths)))
    assert len(pages[0]) <= size
    assert all(0 < len(page) < 1.5 * size for page in pages)
    spread = Counter(run for page in pages for run in {run for _rank, run in page})
    assert [run for run, length in enumerate(lengths) if length <= (size + 1) // 2 and spread[run] > 1] == []


@pytest.mark.database
def test_a_long_list_is_read_only_near_the_page():
    paged([3] * 1000, 15, 100, asked := [])
    assert asked == list(range(1485 - 8, 1500 + 1))


@pytest.mark.database
def test_an_empty_list_and_a_page_that_does_not_exist():
    assert paged([], 15, 1).rows == []
    assert [paged([10] * 3, 10, number).page.number for number in ("x", 99)] == [1, 3]


def runs_by_page(client, url):
    first = client.get(url).context["trail"]
    others = (client.get(url, {"page": number}).context["trail"] for number in first.page.paginator.page_range[1:])
    return [[[line.entry for line in run] for run in trail.runs] for trail in (first, *others)]


@pytest.mark.database
def test_a_players_page_keeps_the_entries_of_a_match_together(world, monkeypatch):
    monkeypatch.setattr(limits, "TRAIL_SIZE", 5)
    for days_ago, teams in [(9, "AB"), (6, "AC"), (3, "AD")]:
        match = world.match(teams).scores("A9").scores("A9").play(days_ago=days_ago)
    player = match.id_of("A9")
    pages = runs_by_page(browser_of(None), reverse("player", args=[world.league.slug, player]))
    assert [[len(run) for run in page if run[0].revision_id] for page in pages] == [[2, 2], [2]]
    shown = [entry.pk for page in pages for run in page for entry in run]
    assert sorted(shown) == sorted(
        Entry.objects.filter(subject_type="player", subject_id=player).values_list("pk", flat=True)
    )


@pytest.mark.database
def test_a_match_that_is_cut_in_two_says_where_the_rest_is(world, monkeypatch):
    monkeypatch.setattr(limits, "TRAIL_SIZE", 2)
    match = world.match("AB").scores("A9").scores("A9").scores("A9").play()
    url = reverse("player", args=[world.league.slug, match.id_of("A9")])
    pages = [text(browser_of(None).get(url, {"page": number})) for number in (1, 2)]
    assert [("on the next page" in page, "on the previous page" in page) for page in pages] == [(1, 0), (0, 1)]

from collections import Counter

import pytest

from ledger.dice import D6, D68
from ledger.spread import Spread, chi_squared_tail, die_named
from tests.support.world import browser_of, text


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(5.991, 2, 0.05), (11.070, 5, 0.05), (15.086, 5, 0.01), (30.578, 15, 0.01), (64.001, 47, 0.05), (0, 5, 1)],
)
def test_the_tail_matches_the_printed_tables(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, abs=1e-4)


def test_a_spread_is_judged_from_five_rolls_a_face():
    assert Spread(D6, Counter({6: 29})).chance is None
    assert Spread(D6, Counter({6: 30})).chance < 1e-9
    assert Spread(D6, Counter(dict.fromkeys(range(1, 7), 5))).chance == 1
    assert Spread(die_named(D68.name), Counter()).needed == 240


def test_the_page_counts_typed_dice_apart_from_the_servers_and_each_once(world, loaded):
    loaded(9)
    match = world.match("AB").hurt("A1").hurt("B1", casualty=3).hurt("B2", casualty=3).play(days_ago=3)
    match.correcting().type(days_ago=4).correct()
    page = browser_of(None).get(world.url("dice"))
    counts = {
        (source, chart.spread.die.name): chart.spread.counts
        for source, charts in page.context["sources"]
        for chart in charts
    }
    assert counts["server", "D16"] == {9: 1}
    assert {key: value for key, value in counts.items() if key[0] == "typed"} == {("typed", "D16"): {3: 2}}
    assert "Too few rolls to judge: that takes 80." in text(page)

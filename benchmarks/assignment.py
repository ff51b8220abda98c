"""One round of 64 fixtures and 100 referees, against the `munkres` package on the same matrix."""

import random
from collections.abc import Iterator
from datetime import date, timedelta
from importlib.metadata import version

from munkres import DISALLOWED, Munkres

from benchmarks.figures import Figure, seconds
from leagues.rules.schedule import round_robin
from referees.rules.board import Engagement, Merits, Official, Situation, Stakes
from referees.rules.catalogue import RACES
from referees.rules.matching import fill

FIXTURES, REFEREES, ROUNDS_PLAYED = 64, 100, 8
TARGET = 20
SEEDS = (1, 2, 3)


def mid_season(seed: int) -> Situation:
    """Earlier rounds were refereed at random. One referee in five has days away, and one in five a conflict."""
    luck, start, teams = random.Random(seed), date(2030, 1, 1), range(1, 2 * FIXTURES + 1)
    officials = {}
    for key in range(1, REFEREES + 1):
        leaves = start + timedelta(days=luck.randrange(7))
        officials[key] = Official(
            key,
            race=luck.choice(list(RACES)),
            level=luck.randrange(7),
            away=((leaves, leaves + timedelta(days=2)),) if luck.random() < 0.2 else (),
            interests=frozenset(luck.sample(teams, 2) if luck.random() < 0.2 else ()),
        )
    races = {team: luck.choice(list(RACES)) for team in teams}
    fixtures = [
        Engagement(
            key=number * FIXTURES + index,
            round=number,
            day=start + timedelta(days=luck.randrange(7)),
            teams=pair,
            races=tuple(races[team] for team in pair),
            stakes=luck.choices(list(Stakes), [10, 3, 2, 1])[0],
            referee=referee if number < ROUNDS_PLAYED else None,
        )
        for number, pairs in enumerate(round_robin(teams)[: ROUNDS_PLAYED + 1])
        for index, (pair, referee) in enumerate(zip(pairs, luck.sample(list(officials), FIXTURES), strict=True))
    ]
    return Situation(officials, tuple(fixtures))


def _compare(seed: int) -> Figure:
    situation = mid_season(seed)
    fixtures, officials = situation.fixtures[-FIXTURES:], situation.officials.values()
    workload = situation.workload()
    prices = {
        fixture.key: {
            each.key: Merits.of(each, fixture, workload).cost(situation.weights)
            for each in officials
            if not situation.bar(each, fixture, workload)
        }
        for fixture in fixtures
    }
    matrix = [[row.get(each.key, DISALLOWED) for each in officials] for row in prices.values()]
    our_total = sum(prices[key][referee] for key, referee in fill(situation, fixtures, workload).items())
    their_total = sum(matrix[row][column] for row, column in Munkres().compute(matrix))
    ours = seconds(lambda: fill(situation, fixtures, workload), 151)
    theirs = seconds(lambda: Munkres().compute(matrix), 5)
    return Figure(
        f"assignment, {FIXTURES} x {REFEREES}, seed {seed}: {1000 * ours:.1f} ms with its costs, total {our_total}; "
        f"munkres {version('munkres')}: {1000 * theirs:.1f} ms without, total {their_total}; "
        f"ratio {theirs / ours:.1f}, target {TARGET}",
        theirs / ours >= TARGET and our_total == their_total,
    )


def measure() -> Iterator[Figure]:
    return map(_compare, SEEDS)

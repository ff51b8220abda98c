"""One round of 64 fixtures and 100 referees, whose total cost must equal that of the `munkres` package."""

import random
from collections.abc import Iterator
from datetime import date, timedelta

from munkres import DISALLOWED, Munkres

from benchmarks.figures import Figure, seconds
from leagues.rules.schedule import round_robin
from referees.rules.board import BoardSituation, Engagement, Merits, Official, Stakes
from referees.rules.catalogue import packaged
from referees.rules.matching import fill

FIXTURES, REFEREES, ROUNDS_PLAYED = 64, 100, 8
SEEDS = (1, 2, 3)


def mid_season(seed: int) -> BoardSituation:
    """Earlier rounds were refereed at random. One referee in five has days away, and one in five a conflict."""
    luck, start, teams = random.Random(seed), date(2030, 1, 1), range(1, 2 * FIXTURES + 1)
    officials = {}
    for key in range(1, REFEREES + 1):
        leaves = start + timedelta(days=luck.randrange(7))
        officials[key] = Official(
            key,
            race=luck.choice(list(packaged().races)),
            level=luck.randrange(7),
            away=((leaves, leaves + timedelta(days=2)),) if luck.random() < 0.2 else (),
            interests=frozenset(luck.sample(teams, 2) if luck.random() < 0.2 else ()),
        )
    races = {team: luck.choice(list(packaged().races)) for team in teams}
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
    return BoardSituation(officials, tuple(fixtures))


def _compare(seed: int) -> Figure:
    situation = mid_season(seed)
    fixtures, officials = situation.fixtures[-FIXTURES:], situation.officials.values()
    workload = situation.workload()
    prices = {
        fixture.key: {
            official.key: Merits.of(official, fixture, workload).cost(situation.weights)
            for official in officials
            if not situation.bar(official, fixture, workload)
        }
        for fixture in fixtures
    }
    matrix = [[row.get(official.key, DISALLOWED) for official in officials] for row in prices.values()]
    our_total = sum(prices[key][referee] for key, referee in fill(situation, fixtures, workload).items())
    their_total = sum(matrix[row][column] for row, column in Munkres().compute(matrix))
    ours = seconds(lambda: fill(situation, fixtures, workload), 151)
    return Figure(
        f"assignment, {FIXTURES} x {REFEREES}, seed {seed}: {1000 * ours:.1f} ms with its costs, total {our_total}; "
        f"munkres finds {their_total}",
        our_total == their_total,
    )


def measure() -> Iterator[Figure]:
    return map(_compare, SEEDS)

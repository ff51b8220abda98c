"""Whatever a commissioner does to a season, in whatever order, is done or refused, and the season still adds up."""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from leagues.conflicts.outlook import Outlook
from leagues.conflicts.search import find
from leagues.errors import Refused
from leagues.models import Format, Stage, Status, Tie
from leagues.rules.scoring import Scoring
from leagues.services import calendar, closing, conflicts, entrants, fixtures, playoffs, swiss
from leagues.services.audit import verify_league
from leagues.services.scoring import set_scoring
from ledger.dice import seeded
from tests.support.world import World, browser_of, fresh

STEPS = 45


class Commissioner:
    def __init__(self, world, luck):
        self.world, self.luck, self.boss = world, luck, world.boss

    def pick(self, rows):
        if not (rows := list(rows)):
            raise Refused("Nothing to pick from.")
        return self.luck.choice(rows)

    def match(self, status):
        fixture = self.pick(self.world.league.fixtures.filter(report__status=status))
        return self.world.match("".join(team.name[-1] for team in fixture.competitors), pk=fixture.pk)

    def score(self, match):
        return match.score(self.luck.randrange(3), self.luck.randrange(3), winner=self.pick(match.pair))

    def steps(self):
        world, boss, luck, season = self.world, self.boss, self.luck, self.world.season

        def entrant():
            return self.pick(season.entrants.order_by("pk"))

        def a_round():
            return self.pick(season.rounds.all())

        def forfeit():
            match = self.match(Status.OPEN)
            match.forfeited_by(self.pick([match.pair, *match.pair]))

        def play_offs():
            apart = luck.random() < 0.3
            seeds = playoffs.qualifiers(world.table(), luck.randint(2, 4), apart=apart)
            third = luck.random() < 0.5
            playoffs.draw(boss, season, seeds, world.league.today(), third_place=third, apart=apart, anyway=True)

        return [
            *[lambda: self.score(self.match(Status.OPEN)).play()] * 7,
            *[lambda: conflicts.reverse(boss, self.pick(world.league.conflicts.open()))] * 2,
            lambda: conflicts.accept(boss, self.pick(world.league.conflicts.open())),
            forfeit,
            play_offs,
            lambda: self.score(self.match(Status.SETTLED).correcting()).correct(),
            lambda: self.match(Status.SETTLED).void(),
            lambda: swiss.pair_next(boss, season, fresh(season).paired + 1, anyway=True),
            lambda: swiss.unpair(boss, season, fresh(season).paired),
            lambda: playoffs.undo(boss, season),
            lambda: entrants.drop_out(boss, entrant(), "Gone.", forfeits=luck.random() < 0.5),
            lambda: entrants.come_back(boss, self.pick(season.entrants.filter(withdrawn=True).order_by("pk"))),
            lambda: entrants.join_late(boss, season, world.teams["Z"], season.divisions.first()),
            lambda: fixtures.arrange(boss, a_round(), [entrant().competitor, entrant().competitor], self.pick(Stage)),
            lambda: fixtures.move(boss, self.match(Status.OPEN).fixture, a_round()),
            lambda: fixtures.remove(boss, self.match(Status.OPEN).fixture),
            lambda: fixtures.restore(boss, self.match(Status.CANCELLED).fixture),
            lambda: set_scoring(boss, season, Scoring(win=luck.randint(2, 4), bye=luck.randint(0, 3))),
            lambda: closing.close(boss, season, despite_conflicts=True),
            *[lambda: closing.reopen(boss, season)] * 2,
        ]


def check(world):
    season = fresh(world.season)
    assert [row.points for row in world.table().rows] == [row.entrant.points for row in world.table().rows]
    assert list(season.rounds.values_list("number", flat=True)) == list(range(1, season.rounds.count() + 1))
    listed = world.league.conflicts.filter(holds=True).values_list("key", flat=True)
    assert set(listed) == set(find(Outlook(world.league, [season.owner])))
    for tie in Tie.objects.all():
        assert (None in tie.places) == (tie.walkover is None and tie.fixture is None)
        if tie.fixture:
            seated = [season.entrants.get(pk=place).competitor for place in tie.places]
            assert (tie.fixture.competitors, tie.fixture.report.is_cancelled) == (seated, False)
    if season.format == Format.SWISS:
        assert set(
            Counter(frozenset(fixture.competitors) for fixture in calendar.league_fixtures(season)).values()
        ) <= {1}


@pytest.mark.sweep
@pytest.mark.database
@pytest.mark.parametrize("seed", range(int(os.environ.get("EXAMPLES", "1"))))
@pytest.mark.parametrize("format", Format.values)
def test_a_season_holds_together(loaded, format, seed):
    luck = random.Random(f"{format}{seed}")
    with seeded(seed):
        world = World.of_scores(luck.randint(4, 7), format=format, divisions=["N", "S"] * (luck.random() < 0.3))
        world.enter("Z")
        steps = Commissioner(world, luck).steps()
        for _step in range(STEPS):
            with suppress(Refused):
                luck.choice(steps)()
            check(world)
    assert verify_league(world.league) == []
    urls = [world.url(route) for route in ("league", "table", "conflicts", "audit")] + [
        world.url("season", world.season)
    ]
    for round_ in world.season.rounds.all():
        urls += [f"{world.url('fixtures')}?round={round_.number}", world.url("board", round_)]
    client = browser_of(world.boss)
    assert {client.get(url).status_code for url in urls} == {200}

"""Whatever is done afterwards, a day as known then stays what its pages showed."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest

from leagues.services import seasons
from leagues.services.scoring import adjust_points, set_scoring
from referees.services import corps
from teams.services.rosters import name_team
from tests.referees.thresholds import set_thresholds
from tests.support.world import browser_of, fresh
from tests.warbands.campaign import Campaign


def figures(rows, team, players, referee):
    return (
        [(row.place, str(row.entrant), row.entrant.points, row.entrant.played, row.ahead_on) for row in rows],
        (team.name, team.treasury, team.fans, team.value),
        [(player.label, player.spp, player.injured, player.niggling) for player in players],
        (referee.name, referee.xp, referee.level, referee.matches),
    )


def today(world):
    team = world.team("A")
    return figures(world.table().rows, team, team.on_books, fresh(world.referee))


def on(world, day, reading):
    client = browser_of(world.boss)
    table, roster, career = (
        client.get(world.url(f"past_{key}", row), {"on": day, "reading": reading}).context
        for key, row in (("season", world.season), ("team", world.teams["A"]), ("referee", world.referee))
    )
    return figures(table["groups"][0].rows, roster["team"], roster["players"], career["referee"])


def play_correct_or_void(world, luck):
    match = world.match(luck.choice(["AB", "AC", "AD", "BC"]))
    scorer = f"{luck.choice(match.pair)}1"
    if match.status != "settled":
        match.scores(scorer).play(days_ago=luck.randint(0, 2), referee=world.referee, turns_near=luck.choice([16, 30]))
    elif luck.random() < 0.7:
        match.correcting("touchdown").scores(scorer, scorer).type(turns_near=luck.randint(9, 32)).correct()
    else:
        match.void()


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
def test_each_day_is_found_again(world, clock, seed):
    luck, days = random.Random(seed), {}
    others = [
        lambda: set_scoring(world.boss, world.season, replace(fresh(world.season).scoring, win=luck.randint(2, 6))),
        lambda: adjust_points(world.boss, world.entrant("A"), -1, "Late."),
        lambda: set_thresholds(world, luck.choice(["crp", "third-edition"])),
        lambda: corps.rename(world.boss, world.referee, f"Referee {len(days)}"),
        lambda: seasons.rename(world.boss, world.season, f"Season {len(days)}"),
        lambda: name_team(world.boss, world.team("A"), f"Team {len(days)}", {world.player("A1").pk: f"No {len(days)}"}),
        lambda: world.set("A", treasury=luck.randint(1, 9) * 10_000),
    ]
    for _day in range(8):
        clock.shift(timedelta(days=1))
        play_correct_or_void(world, luck)
        for act in luck.sample(others, 2):
            act()
        days[world.league.today()] = today(world)
    assert {day: on(world, day, "known") for day in days} == days
    assert on(world, world.league.today(), "corrected") == today(world)


def test_a_battle_dated_before_its_warbands_founding_has_no_roster_to_show(site):
    camp = Campaign()
    camp.fight(A1=11)
    day = camp.league.today() - timedelta(days=1)
    assert not browser_of(camp.boss).get(camp.url("past_warband", camp.teams["A"]), {"on": day}).context["existed"]

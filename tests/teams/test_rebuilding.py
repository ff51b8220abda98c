"""A league may reprice a roster between a team's building and its first match."""

from dataclasses import replace
from datetime import timedelta

import pytest

from leagues.services.content import amend
from teams.services.rosters import present_plan, rebuild


@pytest.fixture
def reprice(world, clock):
    def set_prices(lineman, reroll):
        clock.shift(timedelta(minutes=1))
        positions = {"human_lineman": {"cost": lineman}}
        amend(world.boss, {"rosters": {"human": {"reroll_cost": reroll, "positions": positions}}})
        clock.shift(timedelta(minutes=1))

    return set_prices


def gain(world, linemen=0, rerolls=0, **changes):
    """Rebuild team A with so many more or fewer, and return what its treasury gains."""
    team = world.team("A")
    before, plan = team.treasury, present_plan(team)
    lineman = team.roster.positions["human_lineman"]
    hires = (*(hire for hire in plan.hires if hire != lineman), *[lineman] * (plan.hires.count(lineman) + linemen))
    staff = replace(plan.staff, rerolls=plan.staff.rerolls + rerolls)
    rebuild(world.coaches["A"], team, replace(plan, hires=hires, staff=staff, **changes))
    return team.treasury - before


@pytest.mark.parametrize(("lineman", "reroll"), [(90_000, 100_000), (20_000, 10_000)])
def test_what_is_traded_back_brings_what_it_cost_and_what_is_added_costs_todays_price(world, reprice, lineman, reroll):
    world.rules(fewest_players=7).set("A", treasury=500_000)
    reprice(lineman, reroll)
    assert gain(world) == 0
    assert (gain(world, linemen=-1), gain(world, rerolls=-1)) == (50_000, 50_000)
    assert (gain(world, linemen=1), gain(world, rerolls=1)) == (-lineman, -reroll)
    reprice(60_000, 70_000)
    assert gain(world, rerolls=-2) == reroll + 50_000
    linemen = world.team("A").players.on_books().filter(position_key="human_lineman").count()
    world.rules(fewest_players=3)
    assert gain(world, linemen=-linemen, captain=None) == lineman + 50_000 * (linemen - 1)


def test_a_new_captain_keeps_the_price_that_he_was_hired_at(world, reprice):
    world.rules(fewest_players=3)
    reprice(90_000, 50_000)
    assert gain(world, captain="human_lineman") == 0
    linemen = world.team("A").players.on_books().filter(position_key="human_lineman").count()
    assert gain(world, linemen=-linemen, captain=None) == 50_000 * linemen

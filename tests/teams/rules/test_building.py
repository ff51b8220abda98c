"""Rosters, their value, and the money for inducements."""

import pytest

from teams.rules.building import Brief, Kept, Plan, RosterFault, Staff, cost, problems
from teams.rules.catalogue import packaged
from teams.rules.editions import EDITIONS
from teams.rules.inducements import Wallet, allowance
from teams.rules.starters import starter
from teams.rules.values import Asset, current_value, team_value


def faults(edition, race, players, captain=None, budget=1_000_000, **staff):
    roster = packaged(edition).rosters[race]
    hires = tuple(roster.positions[key] for key, count in players.items() for _ in range(count))
    plan = Plan(hires, Staff(**{"fans": EDITIONS[edition].fans, **staff}), captain=captain)
    return [(problem.fault, problem.figure) for problem in problems(Brief(packaged(edition), roster, budget), plan)]


@pytest.mark.parametrize(
    ("edition", "race", "players", "more", "found"),
    [
        ("bb2025", "human", {"human_lineman": 16}, {"rerolls": 4}, []),
        ("bb2025", "human", {"human_lineman": 16}, {"rerolls": 4, "fans": 2}, [(RosterFault.OVER_BUDGET, 5_000)]),
        ("bb2025", "human", {"human_lineman": 10}, {}, [(RosterFault.TOO_FEW, 11)]),
        ("bb2025", "human", {"human_lineman": 16, "ogre": 1}, {}, [(RosterFault.TOO_MANY, 16)]),
        ("bb2025", "human", {"human_lineman": 9, "ogre": 2}, {}, [(RosterFault.POSITION, 1)]),
        ("bb2025", "human", {"human_lineman": 11}, {"fans": 4}, [(RosterFault.FANS, 3)]),
        ("bb2020", "human", {"human_lineman": 11}, {"fans": 6, "cheerleaders": 12}, []),
        ("bb2025", "human", {"human_lineman": 11}, {"cheerleaders": 7}, [(RosterFault.STAFF, 6)]),
        ("crp", "human", {"lineman": 11}, {"fans": 9, "assistants": 20}, []),
        ("crp", "human", {"lineman": 11}, {"fans": 10}, [(RosterFault.FANS, 9)]),
        ("crp", "human", {"lineman": 11}, {"rerolls": 9}, [(RosterFault.STAFF, 8)]),
        ("crp", "undead", {"zombie": 11}, {"apothecary": 1}, [(RosterFault.STAFF, 0)]),
        ("bb2025", "chaos_chosen", {"beastman_lineman": 9, "troll": 1, "ogre": 1}, {}, [(RosterFault.BIG_GUYS, 1)]),
        ("bb2025", "snotling", {"snotling_lineman": 11}, {}, [(RosterFault.INSIGNIFICANT, 0)]),
        ("bb2025", "human", {"human_lineman": 10, "ogre": 1}, {"captain": "ogre"}, [(RosterFault.CAPTAIN, 0)]),
        ("bb2025", "human", {"human_lineman": 11}, {"captain": "human_blitzer"}, [(RosterFault.CAPTAIN, 0)]),
        ("bb2025", "skaven", {"skaven_clanrat": 11}, {"captain": "skaven_clanrat"}, [(RosterFault.CAPTAIN, 0)]),
    ],
)
def test_the_limits_on_a_new_team(edition, race, players, more, found):
    assert faults(edition, race, players, **more) == found


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("budget", "fewest", "most"), [(1_000_000, 11, 16), (1_300_000, 11, 14), (600_000, 7, 11)])
def test_every_roster_has_a_legal_start_and_journeymen(edition, budget, fewest, most):
    for key, roster in packaged(edition).rosters.items():
        brief = Brief(packaged(edition), roster, budget, fewest, most)
        assert list(problems(brief, starter(brief).plan(brief.edition))) == [], key
        assert roster.linemen, key


def test_a_redraft_neither_buys_nor_limits_fans():
    roster = packaged("bb2025").rosters["human"]
    plan = Plan((), Staff(rerolls=1, fans=7), (Kept(roster.linemen[0], 70_000),) * 11)
    brief = Brief(packaged("bb2025"), roster, 1_000_000, buys_fans=False)
    assert (cost(brief, plan), list(problems(brief, plan))) == (820_000, [])


@pytest.mark.parametrize(("edition", "full", "current"), [("crp", 240_000, 240_000), ("bb2020", 260_000, 190_000)])
def test_who_counts_in_the_values(edition, full, current):
    roster = packaged(edition).rosters["human"]
    players = [Asset(roster.linemen[0], added=20_000), Asset(roster.linemen[0], added=20_000, available=False)]
    team = (EDITIONS[edition], roster, Staff(rerolls=1, assistants=1, cheerleaders=1, apothecary=1, fans=5), players)
    assert (team_value(*team), current_value(*team)) == (full, current)


def test_low_cost_linemen_count_for_their_advancements_alone_and_so_do_their_journeymen():
    roster = packaged("bb2020").rosters["snotling"]
    team = (EDITIONS["bb2020"], roster, Staff())
    assert current_value(*team, [Asset(roster.linemen[0], added=20_000)]) == 20_000
    assert current_value(*team, [Asset(roster.linemen[0], journeyman=True)]) == 0
    assert team_value(*team, [Asset(roster.linemen[0], added=20_000)]) == 35_000


@pytest.mark.parametrize(
    ("edition", "mine", "theirs", "free", "own", "prayers"),
    [
        ("bb2020", (1000, 80), (1120, 90, 30), 150, 0, 3),
        ("bb2020", (1120, 90), (1000, 80), 0, 90, 0),
        ("bb2020", (1000, 80), (1000, 80), 0, 0, 0),
        ("bb2025", (1000, 80), (1120, 90, 30), 150, 50, 0),
        ("bb2025", (1000, 20), (1120, 90), 120, 20, 0),
        ("bb2025", (1000, -20), (1120, 90), 120, 0, 0),
        ("bb2025", (1000, 80), (1000, 80), 0, 0, 0),
        ("crp", (1000, 80), (1120, 90, 0, 50), 170, 0, 0),
        ("crp", (1000, 200, 0, 150), (1120, 90), 0, 150, 0),
        ("crp", (1120, 90), (1000, 200, 0, 150), 30, 0, 0),
    ],
)
def test_inducement_money(edition, mine, theirs, free, own, prayers):
    found = allowance(
        EDITIONS[edition], *(Wallet(*(1000 * thousands for thousands in team)) for team in (mine, theirs))
    )
    assert (found.free, found.own, found.prayers) == (1000 * free, 1000 * own, prayers)
    assert (found.paid(found.free), found.paid(found.total)) == (0, found.own)

from collections import Counter

import pytest

from teams.rules.building import Brief
from teams.rules.catalogue import packaged
from teams.rules.editions import EDITIONS, Deed
from teams.rules.starters import starter


@pytest.mark.parametrize(("edition", "count"), [("crp", 24), ("bb2020", 30), ("bb2025", 30)])
def test_every_ready_made_roster_is_legal(edition, count):
    assert len(packaged(edition).rosters) == count
    for key, roster in packaged(edition).rosters.items():
        team = starter(Brief(packaged(edition), roster, 1_000_000))
        spent = (
            sum(player.cost for player in team.players) + team.rerolls * roster.reroll_cost + 50_000 * team.apothecary
        )
        assert 850_000 <= spent == team.cost <= 1_000_000, key
        assert 11 <= len(team.players) <= 16, key
        assert 2 <= team.rerolls <= 8, key
        assert roster.apothecary or not team.apothecary, key
        for position, hired in Counter(player.key for player in team.players).items():
            assert hired <= roster.positions[position].most, key
        assert sum(player.big_guy for player in team.players) <= (roster.most_big_guys or 16), key
        assert 2 * sum("insignificant" in player.skills for player in team.players) <= len(team.players), key


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_skill_on_a_roster_has_a_name(edition):
    used = {
        skill
        for roster in packaged(edition).rosters.values()
        for position in roster.positions.values()
        for skill in position.skills
    }
    assert used <= set(packaged(edition).skills)


def test_the_captain_is_never_the_big_guy():
    captains = {}
    for key, roster in packaged("bb2025").rosters.items():
        team = starter(Brief(packaged("bb2025"), roster, 1_000_000))
        if team.captain is not None:
            captains[key] = team.players[team.captain].key
    assert captains == {"human": "human_blitzer", "orc": "big_un_blocker"}


@pytest.mark.parametrize(
    ("edition", "race", "points"),
    [
        ("crp", "orc", [3, 1, 2, 2, 5, 0, 0, 0]),
        ("bb2020", "orc", [3, 1, 2, 2, 4, 1, 1, 0]),
        ("bb2025", "human", [3, 1, 2, 2, 4, 0, 1, 1]),
        ("bb2025", "orc", [2, 1, 2, 3, 4, 0, 1, 1]),
    ],
)
def test_star_player_points(edition, race, points):
    assert [
        EDITIONS[edition].spp_for(deed, packaged(edition).rosters[race].special_rules)
        for deed in Deed
        if deed is not Deed.CATCH
    ] == points

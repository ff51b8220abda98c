"""A mercenary counts towards his roster's limits."""

import pytest

from teams.rules import shop
from tests.teams.rules.test_shop import shopper


@pytest.mark.parametrize("edition", ["bb2020", "bb2025"])
def test_a_mercenary_cannot_take_a_team_past_its_big_guys(edition):
    team = shopper(edition, "chaos_chosen")
    big_guys = [key for key, position in team.roster.positions.items() if position.big_guy]
    first, second = (shop.mercenary(team, key, key) for key in big_guys[:2])
    assert shop.objection(team, first) is None
    assert shop.objection(team.having(*first), second) == shop.Objection(shop.HireFault.BIG_GUYS, second[0], 1)

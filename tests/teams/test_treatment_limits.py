"""Who is no medic, and whom the 2020 medics do not treat."""

import pytest

from leagues.errors import Refused
from teams.rules.events import HireRole
from tests.support.world import text
from tests.teams.test_hiring import other, underdog
from tests.teams.test_medics import ASSISTANT, fall, give, guest_falls, hire, match_of, send


@pytest.mark.parametrize("edition", ["crp", "bb2020", "bb2025"])
def test_an_inducement_that_is_only_a_name_is_no_apothecary(site, edition):
    world, match = underdog(edition)
    world.set("A", apothecary=0)
    other(match, "A", "inducement", "Wanderer")
    event = fall(match, "A1")
    with pytest.raises(Refused, match="no apothecary left"):
        give(match, event, apothecary=True)
    assert give(match.hires("A", "wandering_apothecary"), event, apothecary=True).apothecary


def test_in_2020_the_teams_own_apothecary_treats_no_mercenary(site):
    match = match_of("human", "bb2020", own=1)
    hire(match, match.squad("A").team.roster.linemen[0].key, role=HireRole.MERCENARY)
    answer = send(match, guest_falls(match, HireRole.MERCENARY), injury="out", apothecary="on")
    assert not match.events[0].happening.injury.apothecary
    assert "own apothecary does not treat a mercenary" in text(answer)


@pytest.mark.parametrize(
    ("item", "role"), [("zombie_lineman", HireRole.MERCENARY), ("count_luthor_von_drakenborg", HireRole.STAR)]
)
def test_in_2020_no_regeneration_is_rolled_again_for_a_mercenary_or_a_star(site, item, role):
    match = match_of("shambling_undead", "bb2020", ASSISTANT)
    hire(match, item, role=role)
    with pytest.raises(Refused, match=f"cannot be rolled again for a {role}"):
        give(match, guest_falls(match, role), reroll_regeneration=True)
    assert give(match, fall(match, "A1"), reroll_regeneration=True).reroll_regeneration

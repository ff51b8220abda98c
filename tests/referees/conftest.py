import pytest

from referees.services import players
from referees.services.assignments import assign
from referees.services.corps import appoint


@pytest.fixture
def club(world):
    """Pat, who has no team, plays Whistler, who is assigned to A–B. Nobody plays Other."""
    world.pat = world.joins("Pat")
    players.link(world.boss, world.referee, world.pat.member)
    world.other = appoint(world.boss, "Other", "orc")
    world.ab = world.match("AB")
    assign(world.boss, world.ab.fixture, world.referee)
    return world

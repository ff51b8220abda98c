"""Plague Ridden brings one player a match."""

import pytest

from leagues.errors import Refused
from teams.services.aftermath import hire_infected
from tests.teams.test_after_match import decide
from tests.teams.test_plague import infected, outbreak


def test_in_2025_two_kills_by_a_block_bring_one_lineman(site):
    world = outbreak("bb2025").set("A", treasury=90_000)
    match = world.match("AB").hurt("B9", "block", "A2", result="dead").hurt("B10", "block", "A3", result="dead").play()
    assert infected(match) == [9, 10]
    decide(hire_infected, match, world.player("B9"), "rotter")
    with pytest.raises(Refused, match="already done"):
        decide(hire_infected, match, world.player("B10"), "rotter")

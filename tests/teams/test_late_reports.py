"""Where a late report says that a player whom it puts out has played since."""

import pytest

from leagues.display.trail import by_step
from leagues.reports.match import effects_of
from leagues.reports.planner import difference
from leagues.reports.sheets import Sheet
from leagues.services import corrections
from teams.entries import kinds
from teams.services.aftermath import call_apothecary
from teams.settlement.players import note_later_matches
from tests.support.world import World, browser_of, text
from whistlebook.blood_bowl import SETTLEMENT


@pytest.fixture
def world(site):
    world = World(ban_after=1).set("A", apothecary=1)
    world.match("AC").play(days_ago=2)
    return world


def banning(world):
    late = world.match("AB")
    late.tap("send-off", "A3", "referee")
    return late


def notes(world, match):
    steps = by_step(world.league, effects_of(match.fixture))
    return [step.key for step, lines in steps for line in lines if line.entry.kind == kinds.PLAYED_SINCE]


def test_a_late_ban_is_not_noted_as_an_injury(world):
    late = banning(world).type(days_ago=9).file()
    preview = text(browser_of(late.opponent).get(late.url()))
    assert "Matches played since #3 (Team A) Has already played a later match" in preview
    assert "Injuries" not in preview


def test_a_player_both_banned_and_injured_is_noted_once(world):
    late = banning(world).hurt("A3", result="miss-next-game").play(days_ago=9)
    assert notes(world, late) == ["later"]


def test_a_note_stored_with_the_injuries_makes_no_difference_to_a_correction(world, loaded, monkeypatch):
    with monkeypatch.context() as earlier_release:
        injuries = SETTLEMENT.step("injuries")
        earlier_release.setitem(vars(injuries), "planners", [*injuries.planners, note_later_matches])
        earlier_release.setitem(vars(SETTLEMENT.step("later")), "planners", [])
        late = banning(world).play(days_ago=9)
    assert notes(world, late) == ["injuries"]
    assert difference(late.fixture, Sheet.of(late.revision)).entries == []


def test_the_apothecary_takes_the_note_away_with_the_injury(world, loaded):
    loaded(16)
    late = world.match("AB").hurt("A1").play(days_ago=9)
    assert notes(world, late) == ["later"]
    corrections.void(world.boss, world.match("AC").fixture, "It never happened.")
    loaded(1)
    call_apothecary(world.coaches["A"], late.fixture, world.team("A"), world.player("A1"))
    assert (world.player("A1").dead, notes(world, late)) == (False, [])

"""What is in use can be retired, not deleted."""

from functools import partial

import pytest

from leagues.content import edits
from leagues.content.books import BadContent, keeper_of
from leagues.errors import Refused
from leagues.services import content
from teams.services import hiring
from tests.support.world import World, browser_of, fresh, text
from tests.teams.content.examples import CLUB, GILES, KNIGHT, PEASANT, catalogue, own, position

pytestmark = pytest.mark.database


@pytest.fixture
def world(site):
    world = World().set("C", rerolls=20)
    content.amend(world.boss, CLUB)
    return world


def delete(world, *place):
    content.save(world.boss, partial(edits.deleted, place=place))


def user(world, *place):
    """What is said to use the row. Deleting it must be refused."""
    with pytest.raises(BadContent):
        delete(world, *place)
    return content.use_of(keeper_of(fresh(world.league)), place)


def test_what_nothing_uses_is_deleted(world):
    world.match("AC").scores("A1").play()
    for table, rows in CLUB.items():
        delete(world, table, *rows)
    assert (own(world).own, "farmers" in catalogue(world).rosters) == ({}, False)
    assert "Own content deleted" in text(browser_of(world.boss).get(world.url("audit"), {"source": "journal"}))


def test_a_team_and_its_players_use_their_roster_and_positions_even_once_gone(world):
    team = world.enter("F", "farmers")
    assert "(Team F)" in user(world, "rosters", "farmers")
    for knight in team.players.filter(position_key="knight"):
        world.set(f"F{knight.number}", dead=True)
    assert "#1 (Team F)" in user(world, "rosters", "farmers", "positions", "knight")
    content.amend(world.boss, {"rosters": {"farmers": {"retired": True}}})
    assert browser_of(None).get(world.url("team", team)).status_code == 200
    with pytest.raises(Refused, match="not allowed"):
        world.enter("G", "farmers")


def test_a_skill_is_used_by_whoever_has_or_had_it(world):
    world.set("A1", learnt=["pitchfork"])
    assert "#1 (Team A)" in user(world, "skills", "pitchfork")
    world.set("A1", learnt=[])
    assert "a player’s history" in user(world, "skills", "pitchfork")


def test_other_content_uses_what_it_names(world):
    content.amend(world.boss, {"stars": {"giles": {"skills": ["pitchfork"], "plays_for": ["farmers"]}}})
    assert "(Old Giles)" in user(world, "skills", "pitchfork")
    assert "(Old Giles)" in user(world, "rosters", "farmers")


def test_a_hire_is_used_by_a_draft_and_then_by_its_filed_report(world):
    match = world.match("AC").hires("A", "cider").hires("A", "giles")
    assert "a line-up" in user(world, "inducements", "cider")
    assert "Old Giles (Team A)" in user(world, "stars", "giles")
    match.play().correcting()
    hiring.drop(world.boss, match.fixture, match.side("A"), match.squad("A").hires[0].key)
    match.correct()
    assert "a filed report" in user(world, "inducements", "cider")


def test_a_correction_cannot_bring_into_use_what_has_been_deleted_since(world):
    content.amend(world.boss, {"stars": {"jim": GILES | {"name": "Young Jim"}}} | position("human", "knight", **KNIGHT))
    content.amend(world.boss, position("human", "peasant", **PEASANT, journeyman=True))
    match = world.match("AC").play()
    delete(world, "stars", "jim")
    delete(world, "rosters", "human", "positions", "knight")
    assert "a filed report" in user(world, "rosters", "human", "positions", "peasant")
    match.correcting().hires("A", "giles")
    with pytest.raises(Refused, match="cannot hire"):
        match.hires("A", "jim")
    assert "knight" not in match.squad("A").team.roster.offered


def test_an_own_skill_takes_a_banned_skills_place_on_the_random_table(world):
    assert "pitchfork" not in catalogue(world).dice_table("general")
    place = catalogue(world).dice_table("general").index("block")
    content.amend(world.boss, {"skills": {"block": {"retired": True}}})
    assert catalogue(world).dice_table("general")[place] == "pitchfork"

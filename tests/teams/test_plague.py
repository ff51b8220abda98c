"""Nurgle's Rot and Plague Ridden bring a player, on each edition's terms."""

import pytest

from leagues.errors import Refused
from leagues.services import conflicts
from leagues.services.audit import verify_league
from teams.conflicts import NOT_DEAD
from teams.report.suspects import suspects
from teams.rules.aftermath import can_be_infected, infected_positions
from teams.rules.catalogue import packaged
from teams.rules.events import By, HireRole
from teams.services import aftermath as decisions
from tests.support.world import World, browser_of, text
from tests.teams.test_after_match import after, decide, page_of
from tests.teams.test_medics import section, send


def outbreak(edition, race="nurgle"):
    return World(races=(race, "human"), edition=edition)


def infected(match):
    return [player.number for player in after(match).infected]


@pytest.mark.parametrize(
    ("edition", "position", "price", "victims", "left"),
    [
        ("crp", "rotter", 0, [9, 10], [10]),
        ("bb2020", "rotter_lineman", 35_000, [9, 10], []),
        ("bb2025", "rotter", 40_000, [9], []),
    ],
)
def test_a_kill_brings_a_rotter_from_the_after_match_page(site, edition, position, price, victims, left):
    world = outbreak(edition).set("A", treasury=50_000)
    match = world.match("AB").hurt("B9", "block", "A2", result="dead").hurt("B10", "foul", "A2", result="dead")
    match.hurt("B11", "block", result="dead").hurt("B8", result="dead").hurt("B7", "block", "A2", result="niggling")
    match.hurt("A11", "block", "B2", result="dead").play()
    assert (infected(match), after(match, "B").infected) == (victims, [])
    before, data = world.team("A"), {"do": f"infect-{world.player('B9').pk}", "position": position, "name": "Pus"}
    assert f'value="{data["do"]}"' in page_of(match).text
    browser_of(match.filer).post(match.url("after_match", before), data)
    rookie = before.players.get(name="Pus")
    assert (rookie.position_key, rookie.on_books, infected(match)) == (position, True, left)
    assert (before.treasury - world.team("A").treasury, world.player("B9").dead) == (price, True)
    assert "Pus (Team A), a victim of its plague" in text(page_of(match))
    with pytest.raises(Refused, match="already done"):
        decide(decisions.hire_infected, match, world.player("B9"), position)
    assert (world.set("A1", spp=1).conflicts(), verify_league(world.league)) == ([], [])


@pytest.mark.parametrize(
    ("edition", "race", "position", "strength", "caught"),
    [
        ("crp", "human", "ogre", 5, False),
        ("crp", "nurgle", "rotter", 3, False),
        ("bb2020", "human", "ogre", 4, True),
        ("bb2020", "human", "ogre", 5, False),
        ("bb2020", "shambling_undead", "zombie_lineman", 3, False),
        ("bb2025", "human", "ogre", 4, False),
        ("bb2025", "human", "human_lineman", 5, True),
        ("bb2025", "human", "halfling_hopeful", 2, False),
    ],
)
def test_who_can_catch_it(edition, race, position, strength, caught):
    victim = packaged(edition).rosters[race].positions[position]
    assert can_be_infected(packaged(edition).edition, victim, strength, victim.skills) == caught


@pytest.mark.parametrize(("edition", "brought"), [("bb2020", []), ("bb2025", ["beastman_lineman"])])
def test_what_it_brings_to_another_team_than_nurgles(edition, brought):
    catalogue = packaged(edition)
    assert [one.key for one in infected_positions(catalogue.edition, catalogue.rosters["chaos_chosen"])] == brought


def test_a_star_spreads_it_too(site):
    world = outbreak("bb2025").set("A", treasury=300_000, rerolls=8)
    match = world.match("AB")
    match.hires("A", "guffle_pusmaw")
    star = world.team("A").players.get(profile_key="guffle_pusmaw")
    assert infected(match.hurt("B9", "block", f"A{star.number}", result="dead").play()) == [9]


@pytest.mark.parametrize(
    ("by", "culprit", "result", "words"),
    [
        ("block", "A3", "dead", None),
        ("foul", "A2", "niggling", "who did not die in this match"),
        ("foul", None, "dead", "did not come from the plague"),
        ("crowd", None, "dead", "did not come from the plague"),
    ],
)
def test_a_correction_that_takes_away_the_death_or_its_culprit(site, by, culprit, result, words):
    world = outbreak("crp")
    match = world.match("AB").hurt("B9", "foul", "A2", result="dead").play()
    rookie = decide(decisions.hire_infected, match, world.player("B9"), "rotter")
    match.correcting("casualty").hurt("B9", by, culprit, result=result).correct()
    assert world.conflicts() == ["team.not-infected"] * bool(words)
    if words:
        assert words in text(browser_of(world.boss).get(world.url("conflicts")))
        conflicts.reverse(world.boss, world.league.conflicts.get())
    assert (rookie in world.team("A").on_books, world.conflicts()) == (not words, [])


def with_mercenary(edition, race):
    """Team B hires a lineman. Returns the match, and his shirt."""
    match = outbreak(edition, race).set("A", treasury=50_000).set("B", treasury=300_000, rerolls=8).match("AB")
    match.hires("B", match.squad("B").team.roster.linemen[0].key, role=HireRole.MERCENARY)
    return match, f"B{match.squad('B').guests[0].number}"


@pytest.mark.parametrize(
    ("edition", "race", "action", "position", "conflict"),
    [
        ("bb2020", "nurgle", "infect", "rotter_lineman", "team.not-infected"),
        ("bb2020", "shambling_undead", "raise", "zombie_lineman", NOT_DEAD),
        ("bb2025", "nurgle", "infect", "rotter", "team.not-infected"),
    ],
)
def test_a_dead_mercenary_brings_a_player_like_any_other(site, edition, race, action, position, conflict):
    match, guest = with_mercenary(edition, race)
    world, event = match.world, match.tap("casualty", guest, "block", "A2")
    assert [logged.injury for logged in section(match).log] == ["Out of the match"]
    send(match, event, injury="dead")
    assert [logged.injury for logged in section(match).log] == ["Dead"]
    data = {"do": f"{action}-{match.play().id_of(guest)}", "position": position, "name": "Pus"}
    assert ">Dead</span>" in browser_of(match.filer).get(match.url("match")).text
    assert f'value="{data["do"]}"' in page_of(match).text
    browser_of(match.filer).post(match.url("after_match", world.team("A")), data)
    assert world.team("A").players.get(name="Pus").on_books
    assert f'value="{data["do"]}"' not in page_of(match).text
    assert (world.set("A1", spp=1).conflicts(), verify_league(world.league)) == ([], [])
    match.correcting("casualty").hurt(guest, "block", "A2").correct()
    assert world.conflicts() == [conflict]


def test_nobody_is_asked_whether_a_mercenary_died_when_it_brings_nothing(site):
    match, guest = with_mercenary("bb2025", "orc")
    match.tap("casualty", guest, "block", "A2")
    assert [logged.injury for logged in section(match).log] == [""]


@pytest.mark.parametrize(("edition", "is_asked"), [("crp", True), ("bb2020", True), ("bb2025", False)])
def test_the_pad_asks_who_fouled_only_where_a_foul_infects(site, edition, is_asked):
    squad = outbreak(edition).match("AB").squad("A")
    assert bool(suspects(squad, By.FOUL, squad.playing, [])) == is_asked

"""Skills say what they do on every page and on paper, and values say why they differ."""

import html
import re

import pytest
from django.test import Client

from leagues.display.explanations import Explained
from leagues.models.league import new_token
from ledger.wording import pieces
from teams.display.values import valuation_words
from teams.rules.catalogue import packaged
from teams.rules.events import HireRole
from teams.services import captains, hiring, prayers, redraft
from teams.templatetags.blood_bowl import squad_valuation
from tests.support.pageforms import form_on
from tests.support.world import World, browser_of, program_of, text

CATALOGUE = packaged("bb2025")


def line(key):
    return CATALOGUE.skills[key].effect.en


def explained(response):
    """What a tap on each name shows."""
    page = response.content.decode()
    popovers = re.findall(r'<span popover [^>]* id="([^"]+)">.*?</span> <span>(.*?)</span>', page)
    assert len(dict(popovers)) == len(popovers)
    names = re.findall(r'class="term[^"]*" popovertarget="([^"]+)">(.*?)</button>', page)
    return {html.unescape(name): html.unescape(dict(popovers)[key]) for key, name in names}


def underdogs():
    """Team A has hired a star, a mercenary, two bribes and something that is only a name."""
    world = World(races=("human", "human"))
    match = world.set("B", rerolls=8, assistants=6, cheerleaders=6).set("A", rerolls=0).match("AB")
    side = match.side("A")
    hiring.hire(match.filer, match.fixture, side, "akhorne_the_squirrel", new_token(), role=HireRole.STAR)
    lineman = world.team("A").roster.linemen[0].key
    hiring.hire(match.filer, match.fixture, side, lineman, new_token(), role=HireRole.MERCENARY)
    for _twice in range(2):
        hiring.hire(match.filer, match.fixture, side, "bribe", new_token(), role=HireRole.INDUCEMENT)
    hiring.hire_other(match.filer, match.fixture, side, HireRole.STAR, "Nobody Knows", 10_000, new_token())
    return world, match


def test_every_page_that_names_a_skill_explains_it(world):
    coach = browser_of(world.coaches["A"])
    catcher = next(player for player in world.team("A").on_books if "catch" in player.skill_keys)
    urls = [world.url(route, world.teams["A"]) for route in ("team", "rebuild_team")]
    for url in [*urls, world.url("player", catcher), world.match("AB").url("line_ups")]:
        assert explained(coach.get(url))["Catch"] == line("catch"), url
    match = world.match("AB").play()
    assert explained(coach.get(world.url("market", world.teams["A"])))["Right Stuff"] == line("right_stuff")
    assert explained(coach.get(match.url()))["Catch"] == line("catch")
    past = browser_of(world.boss).get(world.url("past_team", world.teams["A"]), {"day": world.league.today()})
    assert explained(past)["Catch"] == line("catch")


def test_a_line_up_shows_the_profiles_of_stars_and_mercenaries(site):
    _world, match = underdogs()
    drafted = Client().get(match.url("line_ups"))
    for page in (drafted, Client().get(match.play().url())):
        assert (explained(page)["Claws"], explained(page)["Loner (4+)"]) == (line("claws"), line("loner"))
        assert "Akhorne the Squirrel Star player MA 7 ST 1 AG 2+" in text(page)
        assert "Special rule: Blind Rage" in text(page)


def test_an_advancement_is_picked_among_skills_with_their_lines(world):
    coach, url = browser_of(world.coaches["A"]), world.url("player", world.set("A9", spp=6).player("A9"))
    page = coach.get(url)
    assert f"General 12 Block Elite +30k {line('block')} Dauntless +20k {line('dauntless')}" in text(page)
    form = form_on(page, "player take")
    assert "Pick one." in text(form.send(coach))
    assert "He cannot take that." in text(form.send(coach, {"gain": "claws"}))
    form.send(coach, {"gain": "block"})
    assert world.player("A9").learnt == ["block"]


def test_each_way_to_advance_has_its_price_on_its_button(world):
    page = text(browser_of(world.coaches["A"]).get(world.url("player", world.set("A9", spp=10).player("A9"))))
    assert (page.count("Take it for 6 SPP"), page.count("Take it for 10 SPP"), page.count("MA 6")) == (1, 1, 1)


def test_a_printed_roster_ends_with_each_of_its_skills_once(world):
    page = text(Client().get(world.url("print_roster", world.teams["A"])))
    held = {key for player in world.team("A").on_books for key in player.skill_keys}
    assert {key: page.count(line(key)) for key in CATALOGUE.skills if line(key) in page} == dict.fromkeys(held, 1)
    assert "Team Captain One player who is not a Big Guy" in page


def test_a_match_sheet_ends_with_what_was_hired(site):
    _world, match = underdogs()
    match.hires("A", "prayer_to_nuffle")
    prayers.pray(match.filer, match.fixture, match.side("A"), {"prayer-1": 3})
    bribe = CATALOGUE.inducements["bribe"].effect.en
    page = text(Client().get(match.url("print_match")))
    assert "Akhorne the Squirrel Star player 7 1 2+" in page
    assert [page.count(words) for words in (bribe, line("claws"), line("dodge"), "Special rule: Blind Rage")] == [1] * 4
    assert f"Stiletto (Prayer to Nuffle) {CATALOGUE.prayer('stiletto').effect.en}" in page
    assert bribe not in text(Client().get(match.url("print_match"), {"reminders": "no"}))


def test_low_cost_linemen_say_what_they_take_off(site):
    world = World(races=("ogre", "human"))
    team = world.team("A")
    waived = (team.value - team.current_value) // 1000
    assert waived == 15 * sum(player.position.lineman for player in team.on_books)
    coach = browser_of(world.coaches["A"])
    world.match("AB").play()
    for route in ("team", "print_roster", "market"):
        page = text(coach.get(world.url(route, team)))
        assert f"The current value leaves out {waived}k for Low Cost Linemen." in page, route


@pytest.mark.parametrize(("edition", "figure", "lost"), [("bb2025", "current", 100), ("crp", "team", 120)])
def test_players_who_are_out_and_journeymen_say_what_they_change(site, edition, figure, lost):
    world = World(edition=edition)
    assert valuation_words(world.team("A").valuation) == ""
    world.match("AB").hurt("A10", result="miss-next-game").hurt("A11", result="miss-next-game").play()
    words = f"The {figure} value leaves out {lost}k for 2 players who are out. 2 journeymen add 100k."
    assert words in text(Client().get(world.url("team", world.teams["A"])))
    assert valuation_words(squad_valuation(world.match("AC").squad("A"))) == words


def test_a_roster_and_the_builder_name_its_leagues_and_special_rules(site):
    world = World(races=("orc", "norse"))
    coach = browser_of(world.coaches["A"])
    for url in (world.url("team", world.teams["A"]), world.url("build_team") + "?race=orc"):
        page = text(coach.get(url))
        assert "League: Badlands Brawl" in page
        assert "Brawlin’ Brutes · A casualty from a block earns 1 SPP more" in page
    assert "League or god, to pick: Old World Classic / Chaos Clash" in text(
        coach.get(world.url("build_team") + "?race=norse")
    )


def in_lines(page):
    """The names that explain themselves in a page's ledger lines, with their lines."""
    entries = "".join(re.findall(r'<li class="entry.*?</li>', page.text, re.DOTALL))
    return {name: words for name, words in explained(page).items() if f'">{name}</button>' in entries}


def test_a_text_is_cut_around_whole_names_only():
    pro, leader, big = Explained("Pro", "1"), Explained("Pro Leader", "2"), Explained("Big (+1)", "3")
    cut = [("Protest, ", None), ("Pro Leader", leader), (" · ", None), ("Pro", pro), (" ", None), ("Big (+1)", big)]
    assert pieces("Protest, Pro Leader · Pro Big (+1)", [pro, leader, big]) == cut
    assert pieces("Pro", []) == [("Pro", None)]


def test_a_ledger_line_explains_its_skill_on_a_page_and_is_plain_for_a_program(world):
    match = world.match("AB").scores("A9", "A9").play()
    world.learn("A9", "block")
    boss, team = browser_of(world.boss), world.teams["A"]
    after = match.url("after_match", team)
    for url in (after, world.url("player", world.player("A9")), world.url("audit")):
        page = boss.get(url)
        assert (in_lines(page)["Block"], "Advancement 1: Block" in text(page)) == (line("block"), True), url
    undo = boss.get(after).text.partition('id="undo"')[2].partition("</form>")[0]
    assert ('">Block</button>' in undo, '"unseen"> Advancement 1: Block</span>' in undo) == (True, True)
    listed = program_of(world.boss).get(f"/api/v1/leagues/{world.league.slug}/entries?limit=200").text
    assert ('"Advancement 1: Block"' in listed, "popover" in listed) == (True, False)


def test_an_adjustment_explains_the_skill_or_the_hatred_that_it_names(world):
    world.set("A9", learnt=["tackle"], hatreds=["human"], MA=7).set("A9", learnt=[])
    page = Client().get(world.url("player", world.player("A9")))
    assert in_lines(page) == {"Tackle": line("tackle"), "Hatred": line("hatred")}
    assert ("Loses Tackle" in text(page), "Gains Hatred (Human)" in text(page)) == (True, True)


def test_the_captains_free_skill_explains_itself(world):
    def says(url, words):
        page = coach.get(url)
        assert explained(page)["Pro"] == line("pro")
        return re.search(rf"{words} <button[^>]+>Pro</button>", page.text)

    coach, team = browser_of(world.coaches["A"]), world.teams["A"]
    first = next(player for player in world.team("A").on_books if player.captain)
    assert says(world.url("team", team), "is the captain, and gets")
    assert says(world.url("rebuild_team", team), "of this position gets")
    assert "a kept player" not in text(coach.get(world.url("rebuild_team", team)))
    world.match("AB").hurt(f"A{first.number}", result="dead").play()
    assert says(world.url("market", team), "He gains")
    captains.name_captain(world.boss, world.team("A"), world.player("A9"))
    assert says(world.url("player", first), "He has")
    assert says(world.url("player", world.player("A9")), "He has")


def test_a_redraft_says_that_a_kept_player_can_be_named_captain(world):
    world.rules(losses=False)
    world.match("AB").play()
    redraft.open_break(world.boss, [world.team("A")])
    redraft.heal(world.boss, world.team("A"), {})
    page = text(browser_of(world.coaches["A"]).get(world.url("redraft_team", world.teams["A"])))
    assert "you can name a kept player afterwards, on “Hire and fire”." in page


def test_the_skills_that_mercenaries_may_buy_have_their_lines_once(site):
    world = World(races=("human", "human")).set("B", rerolls=20).set("A2", injured=True)
    page = browser_of(world.coaches["A"]).get(world.match("AB").url("line_ups"))
    offered = re.findall(
        r'<option value="(\w+)"', "".join(re.findall(r'name="skill".*?</select>', page.text, re.DOTALL))
    )
    told = re.findall(r'<dd data-skill="(\w+)">(.*?)</dd>', page.text)
    assert len(offered) > len(set(offered))
    assert sorted((key, html.unescape(words)) for key, words in told) == [
        (key, line(key)) for key in sorted(set(offered))
    ]


def test_journeymen_who_add_nothing_say_why(site):
    world = World(races=("ogre", "human"))
    team = world.team("A")
    for player in team.on_books[9:]:
        world.set(f"A{player.number}", injured=True)
    assert valuation_words(world.team("A").valuation).endswith("2 journeymen add nothing, because of Low Cost Linemen.")


def test_a_casualty_with_no_culprit_has_a_cause(world):
    page = text(Client().get(world.match("AB").hurt("B9", "foul").hurt("B8", "foul", "A2").play().url()))
    assert ("Cause: A foul" in page, "Culprit: #2, Team A · A foul" in page, "Culprit: A" in page) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize(("race", "heading"), [("nurgle", "Plague Ridden"), ("shambling_undead", "Raise the dead")])
def test_a_card_that_brings_a_player_says_who_died(site, race, heading):
    world = World(races=(race, "human"))
    match = world.match("AB").hurt("B9", "block", "A2", result="dead").play()
    page = browser_of(world.coaches["A"]).get(match.url("after_match", world.teams["A"]))
    assert f"{heading} An opponent died in this match: #9 (Team B)." in text(page)

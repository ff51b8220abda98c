"""A skill explains itself on a tap or a key, and the glossary narrows as one types."""

import re
from itertools import cycle, islice

import pytest
from playwright.sync_api import expect

from teams.models import Player
from teams.rules.catalogue import packaged
from teams.services import market
from tests.browser.conftest import DESKTOP, PHONE, check
from tests.support.world import World

CATCH = "Re-rolls a failed catch."


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_tap_on_a_skill_says_what_it_does(world, live_server, open_page, has_scripts):
    page = open_page(live_server.url, PHONE, java_script_enabled=has_scripts)
    page.goto(world.url("team", world.teams["A"]))
    expect(page.get_by_text(CATCH)).to_be_hidden()
    page.get_by_role("button", name="Catch", exact=True).last.tap()
    expect(page.get_by_text(CATCH)).to_be_in_viewport(ratio=1)
    if has_scripts:
        check(page)
    page.get_by_role("button", name="Close").tap()
    expect(page.get_by_text(CATCH)).to_be_hidden()


def test_a_skill_opens_by_keyboard_and_buys_nothing(world, live_server, open_page):
    world.match("AB").play()
    page = open_page(live_server.url, DESKTOP, world.set("A", treasury=200_000).coaches["A"])
    page.goto(world.url("market", world.teams["A"]))
    page.get_by_role("button", name="Dodge", exact=True).first.press("Enter")
    expect(page.locator(":popover-open")).to_contain_text("Re-rolls one dodge a turn")
    page.keyboard.press("Escape")
    expect(page.locator(":popover-open")).to_have_count(0)
    expect(page.locator("[name=position]:checked")).to_have_count(0)


@pytest.mark.parametrize("learnt", [1, 3])
def test_a_veteran_roster_and_its_reminders_print_on_one_page(site, live_server, open_page, learnt):
    world = World(races=("snotling", "human"))
    team = world.set("A", treasury=900_000).team("A")
    while len(team.on_books) < 16:
        market.hire(world.boss, team, team.roster.linemen[0].key, "Tancrède Brisefer")
    skills = cycle(key for key, skill in packaged("bb2025").skills.items() if skill.category != "trait")
    for player in team.on_books:
        Player.objects.filter(pk=player.pk).update(learnt=list(islice(skills, learnt)))
    page = open_page(live_server.url, DESKTOP, locale="fr")
    for paper in ("a4", "letter"):
        page.goto(f"{world.url('print_roster', team)}?paper={paper}")
        assert len(re.findall(rb"/MediaBox", page.pdf(prefer_css_page_size=True))) == 1, paper


def test_an_advancement_is_taken_with_no_scrolling_past_its_category(world, live_server, open_page):
    page = open_page(live_server.url, PHONE, world.set("A9", spp=10).coaches["A"])
    page.goto(world.url("player", world.player("A9")))
    page.locator("summary", has_text="General").tap()
    page.get_by_role("radio", name="Block Elite +30k").check()
    take = page.get_by_role("button", name="Take it for 6 SPP")
    expect(take).to_be_in_viewport()
    check(page)
    take.tap()
    expect(page.get_by_role("button", name="Block", exact=True).first).to_be_visible()
    assert world.player("A9").learnt == ["block"]


def test_the_skill_picked_for_a_mercenary_shows_its_line(site, live_server, open_page):
    world = World(races=("human", "human")).set("B", rerolls=20)
    page = open_page(live_server.url, PHONE, world.coaches["A"])
    page.goto(world.match("AB").url("line_ups"))
    page.locator("details:has(select[name=skill]) > summary", has_text="Hire a mercenary").tap()
    offer = page.locator("form", has_text="Human Lineman").filter(has_text="With a skill")
    offer.locator("summary").tap()
    words = packaged("bb2025").skills["block"].effect.en
    offer.get_by_label("One more skill").select_option("block")
    expect(offer.get_by_text(words)).to_be_visible()
    check(page)
    offer.get_by_label("One more skill").select_option("")
    expect(offer.get_by_text(words)).to_have_count(0)

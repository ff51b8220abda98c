"""A commissioner runs a Swiss season into its play-offs, and fills the assignment board."""

import re

import pytest
from playwright.sync_api import expect

from leagues.models import Entrant
from leagues.services.audit import verify_league
from referees.models import Assignment
from referees.rules.board import Weights
from referees.services import availability
from referees.services.corps import appoint
from referees.services.proposals import Proposal, accept
from tests.browser.conftest import DESKTOP, PHONE, check
from tests.browser.test_main_job import press, says
from tests.support.world import World


def test_a_swiss_season_runs_into_play_offs_and_closes_with_its_honours(site, live_server, open_page):
    world = World.of_scores(5)
    page = open_page(live_server.url, PHONE, world.boss)
    page.goto(world.url("fixtures"))
    press(page, "Draw another season")
    expect(page.get_by_label("Number of rounds")).to_be_hidden()
    page.get_by_label("Swiss rounds").first.check()
    page.get_by_label("Number of rounds").fill("2")
    press(page, "Draw the season")
    says(page, "Bye: Team")
    world.season = world.league.seasons.first()
    first_round = set(map(frozenset, world.to_play()))

    page.locator(".fixture .sides").first.click()
    press(page, "Move, forfeit or delete")
    page.get_by_role("radio").nth(1).check()
    page.get_by_label("Reason").fill("Snowed in.")
    press(page, "Record the forfeit")
    says(page, "forfeited: Snowed in.")
    world.play_out()

    page.goto(world.url("league"))
    press(page, "Pair the round")
    says(page, "What comes next")
    press(page, "Pair the round")
    says(page, "The round is paired.")
    assert len(first_round | set(map(frozenset, world.to_play()))) == 4
    world.play_out()

    page.goto(world.url("league"))
    press(page, "Run the season")
    press(page, "Draw the play-offs")
    page.get_by_label("Play a match for third place").check()
    check(page)
    press(page, "Draw the play-offs")
    expect(page.locator("a.tie")).to_have_count(2)
    first, _second, _third, fourth = (str(Entrant.objects.get(pk=pk))[-1] for pk in world.season.brackets.get().seeds)
    assert dict(world.points())[first] == 6
    expect(page.locator("a.tie").first).to_contain_text(re.compile(rf"1\s+Team {first}\s+4\s+Team {fourth}"))

    page.locator("a.tie").first.click()
    press(page, "Report the match")
    says(page, "a knock-out match needs a winner")
    page.get_by_label("Who won the decider?").select_option(label=f"Team {fourth}")
    says(page, "after a decider")
    press(page, "File the report")
    press(page, "Confirm the report")
    expect(page.locator("#status")).to_contain_text("Settled")
    world.play_out()
    (final,) = (pair for pair in world.to_play() if fourth in pair)
    world.match(fourth + final.replace(fourth, ""), stage="knock-out").ends(2, 1)
    world.play_out()

    page.goto(world.url("league"))
    press(page, "Close the season")
    says(page, "You can reopen it")
    press(page, "Close the season")
    says(page, "The season is closed.")
    expect(page.locator(".honours .first")).to_contain_text(f"Team {fourth}")
    expect(page.locator(".positions polyline")).to_have_count(5)
    check(page)
    assert verify_league(world.league) == []


@pytest.fixture
def corps(site):
    world = World.of_scores(6, format="round-robin")
    availability.set_aims(world.boss, Weights(), 1)
    for name in ("Xan", "Yor", "Zed"):
        appoint(world.boss, name, "orc")
    availability.declare_absence(world.boss, world.referee, world.league.today())
    return world


def holders(page, *names):
    expect(page.locator(".post .holder > :first-child")).to_have_text(list(names))


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_the_board_by_tap(corps, live_server, open_page, script):
    page = open_page(live_server.url, PHONE, corps.boss, java_script_enabled=script)
    page.goto(corps.url("league"))
    press(page, "Assign referees")
    posts = page.locator(".post")
    for index, name in enumerate(("Xan", "Yor")):
        posts.nth(index).tap()
        expect(posts.nth(index)).to_have_attribute("aria-current", "true")
        page.get_by_role("button", name=f"Assign {name}").tap()
        expect(posts.nth(index)).to_contain_text(name)
    expect(page.locator(".candidate", has_text="Whistler")).to_contain_text("Unavailable that day")
    expect(page.locator(".candidate", has_text="Whistler").get_by_role("button")).to_have_count(0)
    page.get_by_role("button", name="Swap Xan").tap()
    holders(page, "Yor", "Xan", "No referee")

    availability.declare_absence(corps.boss, corps.league.referees.get(name="Zed"), corps.league.today())
    page.get_by_role("button", name="Assign Zed").tap()
    expect(page.get_by_role("alert").filter(has_text="Zed is unavailable on")).to_be_visible()
    page.get_by_role("button", name="Clear").tap()
    holders(page, "Yor", "No referee", "No referee")

    press(page, "Propose this round")
    says(page, "1 fixture stays without a referee.")
    assert Assignment.objects.count() == 1
    press(page, "Accept the proposal")
    says(page, "The proposal is accepted.")
    assert sorted(Assignment.objects.values_list("referee__name", "pinned")) == [("Xan", False), ("Yor", True)]


def test_the_board_by_keyboard(corps, live_server, open_page):
    page = open_page(live_server.url, DESKTOP, corps.boss)
    page.goto(corps.url("board", corps.season.rounds.first()))
    posts = page.locator(".post")

    def keys(*names, lands_on):
        for name in names:
            page.keyboard.press(name)
        expect(lands_on).to_be_focused()

    posts.first.focus()
    keys("ArrowRight", lands_on=page.get_by_role("button", name="Assign Xan"))
    keys("ArrowDown", "Enter", lands_on=page.get_by_text("Assigned"))
    keys("ArrowLeft", "ArrowDown", "ArrowRight", lands_on=page.get_by_role("button", name="Assign Xan"))
    keys("Enter", lands_on=page.get_by_text("Assigned"))
    holders(page, "Yor", "Xan", "No referee")
    keys("ArrowDown", "ArrowDown", lands_on=page.get_by_role("button", name="Swap Yor"))
    keys("Enter", lands_on=page.get_by_text("Assigned"))
    holders(page, "Xan", "Yor", "No referee")
    check(page)
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Delete")
    holders(page, "No referee", "Yor", "No referee")
    expect(posts.first).to_be_focused()


def test_the_board_keeps_every_tap_and_its_fixture_on_a_bad_connection(corps, live_server, open_page):
    round_ = corps.season.rounds.first()
    accept(corps.boss, round_, Proposal(corps.league, round_).fingerprint)
    page = open_page(live_server.url, DESKTOP, corps.boss)
    page.goto(corps.url("board", round_))
    first, second, third = page.locator(".post .holder > :first-child").all_inner_texts()
    box = page.get_by_role("button", name=f"Swap {second}").bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9, click_count=2, delay=60)
    holders(page, second, first, third)

    page.context.set_offline(True)
    page.locator(".post").first.focus()
    for key in ("Delete", "ArrowDown", "Delete", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(".post").last).to_have_attribute("aria-current", "true")
    holders(page, "No referee", "No referee", third)
    page.reload()
    expect(page.locator(".post").last).to_have_attribute("aria-current", "true")
    open_page.errors.clear()  # The lost requests.

"""A team is built, plays, spends its winnings, and has its match corrected: on a phone, through the pages alone."""

import re

import pytest
from playwright.sync_api import expect

from leagues.services.audit import verify_league
from teams.models import Team
from teams.services import market
from tests.browser.conftest import DESKTOP, PHONE, check
from tests.browser.test_main_job import Thumb, press, says
from tests.support.world import World


def unfold(page, title):
    page.locator("summary", has_text=title).first.click()


def test_a_team_is_built_plays_spends_and_has_its_match_corrected(world, live_server, open_page):
    coach = open_page(live_server.url, PHONE, world.joins("Builder"))
    coach.goto("/")
    press(coach, "Enter a team")
    coach.get_by_label("Team name").fill("Herons")
    coach.get_by_label("Race").select_option(label="Human")
    press(coach, "Build the roster")
    summary = coach.locator("#summary")
    expect(summary).to_contain_text("40k left")
    press(coach, "One more: Re-rolls")
    expect(summary).to_contain_text("This is 10k over the budget.")
    check(coach)
    press(coach, "One less: Ogre")
    expect(summary).to_contain_text("A team needs at least 11 players.")
    press(coach, "One more: Human Lineman")
    coach.get_by_label("Fans", exact=True).fill("3")
    expect(summary).to_have_text(re.compile(r"70k\s+left\s+11 players\s*$"))
    press(coach, "Enter the team")
    coach.get_by_label("#7 ").fill("Łukasz")
    press(coach, "Save the names")
    says(coach, "920k")

    world.teams = {"A": world.teams["A"], "H": Team.objects.get(name="Herons")}
    world.coaches["H"] = world.boss
    world.draw("Two")
    match = world.match("AH")
    coach.goto(match.url())
    press(coach, "Line-ups and inducements")
    herons = coach.locator(f"#side-{match.side('H')}")
    herons.get_by_text("Other", exact=True).click()
    herons.get_by_label("Kind").select_option(label="Mercenary")
    herons.get_by_label("Name", exact=True).fill("Sellsword")
    herons.get_by_label("Price").fill("95")
    herons.get_by_role("button", name="Add", exact=True).click()
    says(coach, "This team has 90k left for inducements.")
    herons.get_by_label("Price").fill("40")
    herons.get_by_role("button", name="Add", exact=True).click()
    check(coach)
    press(coach, "Report the match")
    thumb = Thumb(coach)
    for number in (7, 7, 80):
        thumb.event("Touchdown", ("Herons", number))
    unfold(coach, "Winnings and fans")
    for team, die in (("Herons", "1"), ("Team A", "3")):
        coach.get_by_role("group", name=team).get_by_label("Crowd").fill(die)
    expect(coach.locator("#preview")).to_contain_text("+80k")
    check(coach)
    press(coach, "File the report")
    expect(coach.get_by_role("img", name="QR code")).to_be_visible()

    opponent = open_page(live_server.url, PHONE, world.coaches["A"])
    opponent.goto(match.url())
    press(opponent, "Confirm the report")
    press(coach, "After the match Herons")
    expect(coach.locator("#treasury")).to_have_text("150k")
    unfold(coach, "#7 Łukasz")
    unfold(coach, "General")
    coach.get_by_role("radio", name="Block Elite +30k").check()
    check(coach)
    press(coach, "Take it for 6 SPP")
    says(coach, "Advancement 1: Block")
    press(coach, "Buy Cheerleaders")
    press(coach, "Undo Cheerleaders +1")
    unfold(coach, "Hire a player")
    coach.get_by_role("radio", name="Ogre").check()
    press(coach, "Hire")
    expect(coach.locator("#treasury")).to_have_text("10k")
    press(coach, "Finish")
    says(coach, "No expensive mistake")
    check(coach)

    boss = open_page(live_server.url, PHONE, world.boss)
    boss.goto(match.url())
    press(boss, "Correct the report")
    for left in (2, 1):
        boss.get_by_role("button", name="Remove: Touchdown, #7").first.click()
        expect(boss.locator("#log li")).to_have_count(left)
    press(boss, "Review the correction")
    for words in ("Score: ", "Cancelled: Winnings", "Its treasury is at −10k.", "He is 6 SPP short"):
        says(boss, words)
    check(boss)
    boss.get_by_label("Reason").fill("Only the mercenary scored.")
    press(boss, "Apply the correction")
    check(boss)
    boss.locator("form", has_text="treasury is at").get_by_role("button", name="Accept").click()
    press(boss, "Reverse")
    says(boss, "No conflict is waiting.")
    boss.goto(match.url())
    press(boss, "Revision 1")
    says(boss, "Touchdown · #7 Łukasz")
    check(boss)

    team = world.team("H")
    assert (team.treasury, len(team.on_books), world.player("H7").learnt, world.player("H7").spp) == (
        -10_000,
        12,
        [],
        0,
    )
    assert verify_league(world.league) == []


def test_a_casualty_is_rolled_at_the_table_and_the_apothecary_called(world, live_server, open_page, loaded):
    match = world.set("A", apothecary=1).match("AB").hurt("A9")
    page = open_page(live_server.url, PHONE, match.filer)
    page.goto(match.url("draft"))
    press(page, "To be rolled")
    loaded(16, 2)
    press(page, "Roll it now")
    expect(page.locator("#pad [role=status]")).to_contain_text("Dead")
    check(page)
    press(page, "Call the apothecary")
    expect(page.locator("#pad [role=status]")).to_contain_text("Badly hurt")
    expect(page.locator("#log")).to_contain_text("Badly hurt")


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_full_teams_print_on_one_page_each(site, live_server, open_page, paper, size):
    world = World(races=("dwarf", "tomb_kings", "goblin", "nurgle"))
    for letter in "ABCD":
        team = world.set(letter, treasury=900_000).team(letter)
        while len(team.on_books) < 16:
            market.hire(world.boss, team, team.roster.linemen[0].key, "Tancrède Brisefer")
    page = open_page(live_server.url, DESKTOP, locale="fr")

    def pages(url):
        page.goto(f"{url}?paper={paper}")
        boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", page.pdf(prefer_css_page_size=True))
        return [(round(float(width)), round(float(height))) for width, height in boxes]

    # Two matches a round, each with a page of reminders.
    assert [pages(world.url("print_round", round_)) for round_ in world.season.rounds.all()] == [[size] * 4] * 3
    assert pages(world.url("print_roster", world.teams["A"])) == [size[::-1]]

"""A home-made roster is made, played and edited, and its first match is then corrected: on a phone."""

from playwright.sync_api import expect

from leagues.models import Revision
from leagues.services.audit import verify_league
from teams.models import Team
from teams.report.sheet import PART
from tests.browser.conftest import PHONE, check
from tests.browser.test_main_job import Thumb, press, says
from tests.support.world import fresh


def fill(page, **values):
    for label, value in values.items():
        page.get_by_label(label, exact=True).fill(value)


def test_a_home_made_roster_keeps_the_values_of_its_day_in_a_corrected_match(world, live_server, open_page):
    page = open_page(live_server.url, PHONE, world.boss)
    page.goto(world.url("settings"))
    for step in ("Rosters and rules", "Rosters", "Add a roster"):
        press(page, step)
        check(page)
    page.get_by_label("Name in English").fill("Farmers")
    page.locator("summary", has_text="Leagues").click()
    page.get_by_role("group", name="Leagues").get_by_label("Old World Classic").check()
    press(page, "Save")
    press(page, "Add a position")
    fill(page, **{"Name in English": "Reaper", "Most on a team": "2", "Price (k)": "90"})
    fill(page, MA="6", ST="9", AG="3+", PA="-", AV="9+")
    page.get_by_label("Skill 1", exact=True).select_option(label="Block")
    press(page, "Save")
    expect(page.locator("#id_ST_error")).to_have_text("ST · Give a whole number from 1 to 8.")
    bad, good, name = (page.locator(f"#id_{key}") for key in ("ST", "AG", "en"))
    expect(good).to_have_css("border-color", name.evaluate("box => getComputedStyle(box).borderColor"))
    assert good.bounding_box()["width"] == bad.bounding_box()["width"]
    check(page)
    fill(page, ST="4")
    press(page, "Save")
    press(page, "Block")
    says(page, "Both Down")
    check(page)

    page.goto(world.url("new_team"))
    page.get_by_label("Team name").fill("Turnips")
    page.get_by_label("Race").select_option(label="Farmers")
    page.get_by_label("Coach").select_option(label="boss")
    press(page, "Build the roster")
    expect(page.get_by_label("Reaper", exact=True)).to_have_value("2")
    press(page, "Enter the team")
    press(page, "Save the names")
    turnips = Team.objects.get(name="Turnips")
    world.teams, world.coaches["T"] = {"A": world.teams["A"], "T": turnips}, world.boss
    world.draw("Two")
    match, value = world.match("TA"), turnips.current_value
    page.goto(match.url("draft"))
    for _ in range(2):
        Thumb(page).event("Touchdown", ("Turnips", 1))
    press(page, "File the report")
    opponent = open_page(live_server.url, PHONE, world.coaches["A"])
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    opponent.goto(match.url())
    press(opponent, "Confirm the report")
    says(opponent, "After the match")

    page.goto(world.url("content_row", "rosters.farmers"))
    press(page, "Reaper")
    press(page, "Retire or delete…")
    says(page, "it can be retired but not deleted")
    page.go_back()
    press(page, "Edit")
    fill(page, **{"Price (k)": "150", "ST": "5"})
    page.get_by_label("Skill 2", exact=True).select_option(label="Regeneration")
    press(page, "Save")
    says(page, "150k")
    assert (fresh(turnips).current_value, fresh(world.player("T1")).position.stats["ST"]) == (value + 120_000, 5)

    page.goto(match.url())
    press(page, "Correct the report")
    page.get_by_role("button", name="Remove: Touchdown, #1").first.click()
    expect(page.locator("#log li")).to_have_count(1)
    reaper = match.squad("T").playing[0]
    assert (reaper.position.cost, reaper.position.stats["ST"], reaper.skill_keys) == (90_000, 4, {"block"})
    press(page, "Review the correction")
    page.get_by_label("Reason").fill("He scored once.")
    press(page, "Apply the correction")
    expect(page.get_by_role("button", name="Apply the correction")).to_have_count(0)

    first, corrected = (revision.parts[PART] for revision in Revision.objects.filter(fixture=match.pk))
    assert corrected["lineups"][match.side("T")]["value"] == value
    assert corrected["content"] == first["content"] != fresh(world.league).content_version
    assert (world.player("T1").spp, verify_league(world.league)) == (3, [])

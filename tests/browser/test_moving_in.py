"""A commissioner moves a league in from its files, through the pages alone."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE, check
from tests.browser.test_main_job import press, says
from tests.exchange.files import DATA
from tests.support.world import found


def test_teams_and_results_are_previewed_mended_and_imported(site, live_server, open_page):
    boss = found()
    page = open_page(live_server.url, PHONE, boss)
    page.goto(boss.league.get_absolute_url())
    page.locator("main").get_by_role("link", name="Import").click()
    page.get_by_label("Files").set_input_files([DATA / name for name in ("teams.csv", "naflm.xml", "results.csv")])
    press(page, "See the preview")
    says(page, "New: 3 teams.")
    page.get_by_role("button", name="Import").click()
    page.get_by_label("Which skill is “Piling On”?").select_option(label="Pile Driver")
    check(page)
    press(page, "Update the preview")
    expect(page.locator(".understood")).to_contain_text("Pile Driver")
    page.get_by_role("button", name="Import").click()
    says(page, "The table that results")
    check(page)
    page.get_by_role("button", name="Import").click()
    says(page, "Imported: results.csv.")
    page.get_by_role("status").get_by_role("link").first.click()
    expect(page.locator(".standings tbody tr").first).to_contain_text("Blåbär Ödlor")


def test_the_apis_page_is_drawn_from_this_site_alone(site, live_server, open_page):
    page, asked = open_page(live_server.url, PHONE, None), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs")
    expect(page.locator("body")).to_contain_text("File Report")
    assert [question for question in asked if not question.startswith((live_server.url, "data:"))] == []

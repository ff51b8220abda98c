from playwright.sync_api import expect

from tests.browser.conftest import PHONE, check


def test_the_glossary_narrows_as_one_types(site, live_server, open_page):
    page = open_page(live_server.url, PHONE)
    page.goto("/rules/")
    page.get_by_role("link", name="Blood Bowl skills").tap()
    page.get_by_label("Search the skills").press_sequentially("SABOTEUR")
    expect(page.locator("#found")).to_have_text("1 skill")
    expect(page.get_by_label("Search the skills")).to_be_focused()
    page.get_by_role("button", name="Secret Weapon").tap()
    expect(page.locator(":popover-open")).to_contain_text("Secret Weapon")
    check(page)


def test_the_stars_narrow_as_one_types(world, live_server, open_page):
    page = open_page(live_server.url, PHONE)
    page.goto(world.url("stars"))
    page.get_by_label("Search the stars").press_sequentially("crumble")
    expect(page.locator("#found")).to_have_text("2 stars")
    expect(page.locator("#results a")).to_have_count(2)
    check(page)

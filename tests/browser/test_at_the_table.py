"""The report page with two phones, a bad connection, or no JavaScript."""

import pytest
from playwright.sync_api import expect

from referees.services.assignments import assign
from tests.browser.conftest import PHONE, check


@pytest.fixture
def match(world):
    match = world.match("AB")
    assign(world.boss, match.fixture, world.referee)
    return match


@pytest.fixture
def phone(live_server, match, open_page):
    def report_page(who, **options):
        page = open_page(live_server.url, PHONE, who, **options)
        page.goto(match.url("draft"))
        return page

    return report_page


def shirt(page):
    return page.locator(".shirts button").first


def test_each_phone_follows_the_other(match, phone):
    one, two = phone(match.filer), phone(match.opponent)
    one.get_by_role("link", name="Touchdown").tap()
    two.get_by_role("link", name="Completion").tap()
    shirt(one).dblclick()
    shirt(two).tap()
    one.get_by_label("Turns near the ball").fill("20")
    for page in (one, two):
        expect(page.locator("#log li")).to_have_count(2)
        expect(page.get_by_label("Turns near the ball")).to_have_value("20")
    one.get_by_role("button", name="File the report").tap()
    expect(two.get_by_role("button", name="Confirm the report")).to_be_visible()


def test_a_stale_edit_keeps_both_values_on_screen(match, phone):
    one, two = phone(match.filer), phone(match.opponent)
    two.get_by_label("Turns near the ball").tap()
    one.get_by_label("Turns near the ball").fill("20")
    expect(two.locator("#preview")).to_contain_text("20 of 32")
    two.keyboard.type("25")
    expect(two.locator(".conflict")).to_contain_text("set this to “20”")
    expect(two.get_by_label("Turns near the ball")).to_have_value("25")
    check(two)
    two.get_by_role("button", name="Use “25”").tap()
    expect(one.locator("#preview")).to_contain_text("25 of 32")


@pytest.mark.parametrize("reaches_the_server", [False, True])
def test_a_tap_on_a_lost_connection_is_shown_retried_and_counted_once(match, phone, open_page, reaches_the_server):
    page = phone(match.filer)
    page.get_by_role("link", name="Touchdown").tap()
    expect(shirt(page)).to_be_visible()

    def lose(route):
        if reaches_the_server:
            route.fetch()
        route.abort()

    page.route("**/report/**", lose)
    shirt(page).tap()
    expect(page.locator("#offline")).to_be_visible()
    page.unroute_all(behavior="wait")
    expect(page.get_by_role("link", name="Touchdown")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()
    assert match.fixture.report.events.count() == 1
    open_page.errors[:] = [each for each in open_page.errors if "ERR_FAILED" not in each and "htmx:" not in each]


def test_enter_in_a_field_saves_and_does_not_file(match, phone):
    page = phone(match.filer)
    page.get_by_label("Turns near the ball").fill("12")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert (match.status, match.fixture.report.values["turns_near"]) == ("draft", "12")


def test_a_report_is_filed_without_javascript(match, phone):
    page = phone(match.filer, java_script_enabled=False)
    for name in ("Touchdown", "Casualty"):
        page.get_by_role("link", name=name).click()
        shirt(page).click()
    page.get_by_role("button", name="The crowd").click()
    page.get_by_label("Turns near the ball").fill("25")
    page.get_by_role("button", name="File the report").click()
    expect(page.get_by_role("heading", name="Waiting for confirmation")).to_be_visible()
    filed = match.fixture.report.filed
    assert (filed.score, len(filed.parts["blood-bowl"]["events"]), filed.parts["referee"]["duty"]["turns_near"]) == (
        [1, 0],
        2,
        25,
    )

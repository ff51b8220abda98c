"""A form that the Back button brings back, after it was sent."""

from playwright.sync_api import expect

from rig import servers
from tests.browser.conftest import DESKTOP, WHOLE_BROWSERS
from tests.support.world import browser_of


def test_a_value_that_is_put_back_is_saved(world, live_server, chromium):
    program = servers.need(*WHOLE_BROWSERS)
    # Playwright turns off the cache from which real browsers take that page.
    with chromium.browser_type.launch(
        executable_path=program, ignore_default_args=["--disable-back-forward-cache"]
    ) as browser:
        context = browser.new_context(base_url=live_server.url, viewport={"width": DESKTOP, "height": 844})
        session = browser_of(world.boss).session.session_key
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.goto(world.url("scoring", world.season))
        win = page.locator("[name=win]")
        win.fill("30")
        win.press("Enter")
        expect(page.locator("main")).to_contain_text("The scoring is saved")
        with page.expect_response(live_server.url + world.url("scoring", world.season)):  # The old copy is replaced.
            page.evaluate("setTimeout(() => history.back())")
        expect(page.locator("main:not(:has-text('The scoring is saved')) [name=win][value='30']")).to_be_visible()
        win.fill("3")
        with page.expect_response(lambda response: response.request.method == "POST"):
            win.press("Enter")
        page.goto(world.url("scoring", world.season))
        expect(win).to_have_value("3")

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from rig import servers
from tests.world import browser_of

PHONE, DESKTOP = 390, 1280
expect.set_options(timeout=20_000)


def check(page):
    """No serious accessibility finding, and no sideways scroll."""
    findings = Axe().run(page).response["violations"]
    serious = [(each["id"], each["nodes"][0]["html"]) for each in findings if each["impact"] in ("serious", "critical")]
    assert serious == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url


@pytest.fixture
def open_page(monkeypatch):
    """Opens pages, each in a browser profile of its own. The test fails if any of them logs an error."""
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop on this thread.
    chromium = servers.need("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)

        def new_page(base_url, width, who=None, **options):
            size = {"width": width, "height": 844}
            context = browser.new_context(base_url=base_url, viewport=size, has_touch=width == PHONE, **options)
            if who:
                context.add_cookies(
                    [{"name": "sessionid", "value": browser_of(who).session.session_key, "url": base_url}]
                )
            page = context.new_page()
            page.on("console", lambda message: message.type == "error" and new_page.errors.append(message.text))
            page.on("pageerror", lambda error: new_page.errors.append(str(error)))
            return page

        new_page.errors = []
        yield new_page
        browser.close()
        connections.close_all()  # Django keeps a separate connection for code that runs beside an event loop.
    assert new_page.errors == []

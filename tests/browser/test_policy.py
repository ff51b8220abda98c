"""Pages that libraries draw work under the content security policy. The browser logs an error for each breach."""

from playwright.sync_api import expect

from accounts.models import User
from tests.browser.conftest import DESKTOP


def test_the_django_admin_and_the_apis_page_need_nothing_inline(world, live_server, open_page):
    page = open_page(live_server.url, DESKTOP, User.objects.create_superuser("admin"))
    user = f"accounts/user/{world.boss.user.pk}"
    for path in ("", "accounts/user/", "accounts/user/add/", f"{user}/change/", f"{user}/password/", "ledger/entry/"):
        assert page.goto(f"/admin/{path}").ok
    page.goto("/api/v1/docs")
    page.get_by_text("List Leagues").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Test League")
    page.get_by_role("button", name="Authorize", exact=True).click()
    expect(page.locator(".modal-ux")).to_contain_text("Bearer")
    open_page.errors[:] = [error for error in open_page.errors if "404" not in error]  # The API's page has no icon.

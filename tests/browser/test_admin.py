"""The Django admin looks like the site, and leads back to it."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from accounts.models import User
from tests.browser.conftest import DESKTOP, PHONE, check


def test_its_tokens_are_those_of_the_site():
    site, admin = ((settings.SITE_FILES / "static" / name).read_text() for name in ("css/site.css", "css/admin.css"))
    tokens = {name: pair for name, *pair in re.findall(r"(--[\w-]+): light-dark\((#\w+), (#\w+)\)", admin)}
    assert len(tokens) == 12
    assert tokens == {name: re.findall(rf"{name}: (#\w+)", site) for name in tokens}


@pytest.mark.parametrize(
    ("width", "scheme", "paper"), [(PHONE, "dark", "rgb(23, 21, 17)"), (DESKTOP, "light", "rgb(246, 241, 229)")]
)
def test_it_is_on_the_sites_paper_and_leads_back(world, live_server, open_page, width, scheme, paper):
    # axe itself inlines the styles that Django's import. test_policy.py opens these pages under the policy.
    admin = User.objects.create_superuser("admin")
    page = open_page(live_server.url, width, admin, color_scheme=scheme, bypass_csp=True)
    for path in ("", "accounts/user/", f"accounts/user/{world.boss.user.pk}/change/", "ledger/entry/"):
        page.goto(f"/admin/{path}")
        expect(page.locator("body")).to_have_css("background-color", paper)
        expect(page.locator("#site-name a")).to_have_css("color", "rgb(246, 241, 229)")  # axe cannot judge a stripe.
        check(page)
    expect(page.locator(".current-app .section")).to_have_css(
        "color", page.evaluate("getComputedStyle(document.body).color")
    )
    page.get_by_role("link", name="Back to the site").click()
    expect(page).to_have_url(f"{live_server.url}/")


def test_its_lists_fit_a_phone_under_french_titles(world, live_server, open_page):
    page = open_page(live_server.url, PHONE, User.objects.create_superuser("admin"), locale="fr")
    for path in ("accounts/user/", "ledger/entry/"):
        page.goto(f"/admin/{path}")
        box = page.locator("#result_list").bounding_box()
        assert box["x"] + box["width"] <= PHONE, path
    expect(page.locator("#content h1")).to_have_text("Écritures")
    page.locator("#result_list tbody a").first.click()
    expect(page.locator("#content h1")).to_have_text("Écritures")
    expect(page.locator(".field-posted_at label")).to_contain_text("Date d’écriture")


def test_an_account_is_added_in_good_french(world, live_server, open_page):
    page = open_page(live_server.url, PHONE, User.objects.create_superuser("admin"), locale="fr")
    page.goto("/admin/accounts/user/")
    page.get_by_role("link", name="Ajouter un compte").click()
    expect(page.locator(".breadcrumbs")).to_have_text("Comptes › Ajouter un compte")

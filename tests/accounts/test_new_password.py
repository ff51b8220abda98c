"""A new password ends the other ways into an account, and a private calendar's key stays off plain HTTP."""

import re
from io import StringIO

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.urls import reverse

from accounts.models import User
from accounts.tokens import issue
from news.calendars import key_for
from news.subscribing import subscriber_of
from tests.support.world import browser_of, found, fresh, text

OLD, NEW = "the old pass phrase", "the new pass phrase"
TWICE = {"password1": NEW, "password2": NEW}
WARNING = "also revokes"


@pytest.fixture
def boss(site):
    boss = found(is_public=False)
    boss.user.set_password(OLD)
    boss.user.save()
    return boss


def keys_of(user, league):
    """A function that tries an API token and a calendar key made now, and gives their statuses."""
    bearer, key = {"Authorization": f"Bearer {issue(user, 'Bot')}"}, {"key": key_for(subscriber_of(user), league)}
    return lambda: (
        browser_of(None).get(f"/api/v1/leagues/{league.slug}/fixtures", headers=bearer).status_code,
        browser_of(None).get(reverse("league_calendar", args=[league.slug]), key).status_code,
    )


def send(client, url, data):
    assert WARNING in text(client.get(url))
    return text(client.post(url, data, follow=True))


def on_own_page(user, admin, monkeypatch):
    return send(browser_of(user), reverse("account_change_password"), {"oldpassword": OLD, **TWICE})


def by_reset_link(user, admin, monkeypatch):
    path, client = (
        admin.post(reverse("issue_reset_link"), {"username": user.username}).context["path"],
        browser_of(None),
    )
    return send(client, client.get(path).url, {"new_password1": NEW, "new_password2": NEW})


def in_the_admin(user, admin, monkeypatch):
    return send(admin, reverse("admin:auth_user_password_change", args=[user.pk]), TWICE)


def disabled_in_the_admin(user, admin, monkeypatch):
    url = reverse("admin:auth_user_password_change", args=[user.pk])
    return send(admin, url, {"usable_password": "false", "unset-password": "1"})


def by_command(user, admin, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
    call_command("changepassword", user.username, stdout=(output := StringIO()))
    return output.getvalue()


@pytest.mark.database
@pytest.mark.parametrize("change", [on_own_page, by_reset_link, in_the_admin, disabled_in_the_admin, by_command])
def test_a_new_password_revokes_the_accounts_tokens_and_calendar_keys_and_says_so(boss, monkeypatch, change):
    admin = User.objects.create_superuser("admin")
    own, others = keys_of(boss.user, boss.league), keys_of(admin, boss.league)
    assert own() == (200, 200)
    assert re.search("API tokens and .*calendar .* no longer work", change(boss.user, browser_of(admin), monkeypatch))
    assert (own(), others(), keys_of(boss.user, boss.league)()) == ((401, 404), (200, 200), (200, 200))


def test_a_first_password_does_too(site):
    boss = found(is_public=False)
    boss.user.set_unusable_password()
    boss.user.save()
    own = keys_of(boss.user, boss.league)
    assert "no longer work" in send(browser_of(boss), reverse("account_set_password"), TWICE)
    assert own() == (401, 404)


@pytest.mark.database
def test_a_rehash_at_sign_in_a_refused_change_and_a_new_name_revoke_nothing(boss):
    weak = make_password(OLD, salt="short")
    User.objects.update(password=weak)
    own, client = keys_of(boss.user, boss.league), browser_of(None)
    client.post(reverse("account_login"), {"login": "boss", "password": OLD})
    assert "current password" in text(client.post(reverse("account_change_password"), {"oldpassword": "no", **TWICE}))
    user = fresh(boss.user)
    user.username = "renamed"
    user.save()
    assert (user.password != weak, user.check_password(OLD), own()) == (True, True, (200, 200))


@pytest.mark.parametrize("public_url", ["", "https://league.example"])
@pytest.mark.parametrize("is_public", [True, False])
def test_webcal_is_offered_only_for_feeds_without_a_key(site, settings, is_public, public_url):
    settings.PUBLIC_URL = public_url
    boss = found(is_public=is_public)
    page = browser_of(boss).get(reverse("calendars", args=[boss.league.slug])).content.decode()
    assert ("webcal:" in page, "key=" in page) == (is_public, not is_public)

"""Passwords are hashed one at a time, and those that wait leave threads for other pages."""

import threading
from contextlib import contextmanager

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher, check_password, get_hasher, make_password
from django.test import Client
from django.urls import reverse

from accounts import hashing
from accounts.models import User
from accounts.setup import first_admin_path, reset_path
from rig.servers import wait_for
from tests.support.world import at_once, browser_of, text
from whistlebook import settings as real_settings

PASSWORD = "a long enough password"
NEW = "another one that is long"


@pytest.fixture(autouse=True)
def _real_hasher(settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS


@pytest.fixture
def cheap(monkeypatch):
    monkeypatch.setattr(Argon2PasswordHasher, "memory_cost", 64)


@contextmanager
def queued(count):
    """So many threads hold a place in the queue."""
    release = threading.Event()

    def hold():
        with hashing.queue.turn():
            release.wait()

    threads = [threading.Thread(target=hold) for _place in range(count)]
    try:
        for thread in threads:
            thread.start()
        wait_for(lambda: hashing.queue.length == count, "the queue")
        yield
    finally:
        release.set()
        for thread in threads:
            thread.join()


def sign_in(name="ann"):
    return Client().post(reverse("account_login"), {"login": name, "password": PASSWORD})


def test_hashes_are_djangos_own_at_full_strength():
    earlier = Argon2PasswordHasher().encode(PASSWORD, "a" * 22)
    assert make_password(PASSWORD, "a" * 22) == earlier
    assert (check_password(PASSWORD, earlier), get_hasher().must_update(earlier)) == (True, False)


def test_hashes_that_are_asked_for_together_are_made_and_checked_in_turn(monkeypatch):
    running, seen = [], []

    def slow_hash(self, password, other):
        running.append(password)
        if not seen:  # The first lasts until all the others have come.
            wait_for(lambda: hashing.queue.length == 14 or len(running) > 1, "the others")
        seen.append(len(running))
        running.pop()

    monkeypatch.setattr(Argon2PasswordHasher, "encode", slow_hash)
    monkeypatch.setattr(Argon2PasswordHasher, "verify", slow_hash)
    at_once(*[lambda: make_password(PASSWORD), lambda: get_hasher().verify(PASSWORD, "")] * 7)
    assert seen == [1] * 14


def test_a_hash_that_fails_gives_up_its_turn(cheap):
    with pytest.raises(UnicodeEncodeError):
        get_hasher().encode("\ud800", "a" * 22)
    assert (hashing.queue.length, check_password(PASSWORD, make_password(PASSWORD))) == (0, True)


def test_a_short_rush_turns_nobody_away_and_nor_does_a_short_queue(monkeypatch):
    monkeypatch.setattr(hashing, "RUSH_SECONDS", 3600)
    with queued(8):
        assert not hashing.queue.is_full
    monkeypatch.setattr(hashing, "RUSH_SECONDS", 0)
    with queued(hashing.MOST_IN_QUEUE - 1):
        assert not hashing.queue.is_full


def test_a_long_rush_turns_away_each_form_with_a_password_and_no_other_page(site, cheap, monkeypatch):
    setup = first_admin_path()
    ann = User.objects.create_superuser("ann", password=PASSWORD)
    client, pair = browser_of(ann), {"password1": NEW, "password2": NEW}
    forms = {
        reverse("account_login"): {"login": "ann", "password": PASSWORD},
        reverse("account_signup"): {"username": "bob", **pair},
        setup: {"username": "bob", **pair},
        reverse("account_change_password"): {"oldpassword": PASSWORD, **pair},
        reset_path(ann, ann): {"new_password1": NEW, "new_password2": NEW},
        reverse("erase_account"): {"password": PASSWORD},
        reverse("admin:accounts_user_add"): {"username": "bob", **pair},
        reverse("admin:auth_user_password_change", args=[ann.pk]): pair,
    }
    monkeypatch.setattr(hashing, "RUSH_SECONDS", 0)
    with queued(hashing.MOST_IN_QUEUE):
        for url, fields in forms.items():
            page = client.post(url, fields)
            assert (page.status_code, "too many passwords" in text(page), "Retry-After" in page) == (503, True, True)
        assert client.get(reverse("account_change_password")).status_code == 200
        assert client.post(reverse("set_language"), {"language": "en"}).status_code == 302
        assert [sign_in().status_code for _try in range(11)] == [503] * 11
    assert sign_in().status_code == 302  # None of those counted as a failure.

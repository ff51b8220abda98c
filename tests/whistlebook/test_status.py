"""The site admins' status page."""

import signal
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from accounts.models import User
from leagues import tasks
from leagues.models import Settlement
from leagues.models.reports import INTERRUPTED
from leagues.utils.heartbeat import Heartbeat
from rig import servers
from tests.support.world import browser_of, text


@pytest.fixture
def admin(no_dispatch, settings):
    """The site has no Redis, and a cache that the suite's own worker does not write to."""
    settings.REDIS_URL = ""
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    cache.clear()
    return browser_of(User.objects.create_superuser("admin"))


@pytest.fixture
def broker(admin, settings):
    with servers.redis(servers.free_port()) as redis:
        settings.REDIS_URL = redis.url
        yield redis
        settings.REDIS_URL = ""


def says(admin, *phrases):
    page = text(admin.get("/status/"))
    return [phrase in page for phrase in phrases]


def ago(**span):
    return timezone.now() - timedelta(**span)


def test_only_an_admins_account_page_links_to_it(admin, world):
    assert [b'href="/status/"' in client.get("/accounts/").content for client in (admin, browser_of(world.boss))] == [
        True,
        False,
    ]


@pytest.mark.database
def test_without_redis_it_asks_for_no_worker_and_watches_the_sweep(admin):
    tasks.sweep()
    assert all(says(admin, "Everything is running", "the web process settles", "No settlement is waiting"))
    cache.set(Heartbeat.SWEEP.value, ago(minutes=10))
    assert says(admin, "Everything is running", "celery", "10 minutes ago", "restart the site") == [
        False,
        False,
        True,
        True,
    ]


def test_it_names_the_oldest_waiting_settlement_and_why_it_waits(admin, world):
    Heartbeat.SWEEP.record()
    newer, older = world.match("CD").play(), world.match("AB").play(days_ago=1)
    Settlement.objects.filter(revision__fixture=older.pk).update(confirmed_at=ago(hours=3))
    assert all(says(admin, str(older.fixture), "Confirmed 3 hours ago", "2 settlements are", "should have settled"))
    assert not any(says(admin, str(newer.fixture), "Everything is running"))
    earlier = world.match("AC").type(days_ago=8).file()
    assert says(admin, f"settle first: {earlier.fixture}", "Everything is running", "should have") == [
        True,
        True,
        False,
    ]


def test_one_that_waits_for_people_does_not_hide_a_later_one_that_is_stuck(admin, world):
    Heartbeat.SWEEP.record()
    world.match("AB").type(days_ago=8).file()
    held, stuck = world.match("AC").play(days_ago=1), world.match("CD").play(days_ago=2)
    for match, hours in ((held, 3), (stuck, 1)):
        Settlement.objects.filter(revision__fixture=match.pk).update(confirmed_at=ago(hours=hours))
    assert all(says(admin, "Confirmed 3 hours ago", "needs your attention", f"{stuck.fixture} It should have settled"))


def test_it_lists_parked_settlements_with_their_causes(admin, world):
    Heartbeat.SWEEP.record()
    for pair, error in (("AB", "ValueError: broken step"), ("CD", INTERRUPTED)):
        match = world.match(pair).play()
        Settlement.objects.filter(revision__fixture=match.pk).update(state="parked", error=error)
    assert all(says(admin, "needs your attention", "Parked settlements 2", "broken step", "It is still tried"))


@pytest.mark.server
def test_with_redis_it_tells_a_dead_worker_from_a_dead_beat_and_a_frozen_redis(admin, broker):
    phrases = (
        "Restart Redis",
        "whistlebook worker",
        "whistlebook beat",
        "not being settled",
        "Everything is running",
    )
    assert says(admin, *phrases) == [False, True, False, True, False]
    Heartbeat.WORKER.record()
    assert says(admin, *phrases) == [False, False, True, False, False]
    tasks.sweep()
    assert says(admin, *phrases) == [False, False, False, False, True]
    broker.send_signal(signal.SIGSTOP)
    assert says(admin, *phrases) == [True, False, False, True, False]
    cache.clear()
    assert says(admin, "Worker Needs Redis", "Sweep Needs Redis", "Silent", "Late") == [True, True, False, False]
    Heartbeat.SWEEP.record()
    broker.send_signal(signal.SIGCONT)
    cache.set(Heartbeat.WORKER.value, ago(minutes=1))
    assert says(admin, *phrases) == [False, True, False, True, False]

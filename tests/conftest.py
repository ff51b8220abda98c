import gc
import os
import random

import pytest
import time_machine
from django.core.cache import cache, caches
from django.core.management.commands import flush
from django.db import connection
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from leagues import tasks
from ledger import seal
from rig import servers
from tests.support.barrier import drain
from tests.support.commits import pretend_to_commit
from tests.support.defaults import NOW, SEED
from tests.support.journal_guard import guarding
from tests.support.world import World

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
hypothesis_settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Give the marks that follow from others, before `-m` and pytest-django read them."""
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker("browser")
        if item.get_closest_marker("commits") and not item.get_closest_marker("browser"):
            item.add_marker("database")
        if "site" in item.fixturenames:
            commits = "live_server" in item.fixturenames or bool(item.get_closest_marker("commits"))
            item.add_marker(pytest.mark.django_db(transaction=commits))


def pytest_collection_finish():
    """As the web process does: the collector would go through everything imported again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def clock(request):
    """The clock stands still until a test calls `clock.shift(delta)`. In a browser test it runs from the same moment.

    A server in another process reads the real clock, so its test does too.
    """
    if request.node.get_closest_marker("server"):
        yield None
        return
    with time_machine.travel(NOW, tick=bool(request.node.get_closest_marker("browser"))) as traveller:
        yield traveller


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr("ledger.dice.system_random", random.Random(SEED))


@pytest.fixture(scope="session")
def _unsealed_flush():
    """Let the teardown of a test that commits empty the ledger."""
    empty_tables = flush.Command.handle

    def unsealed(self, **options):
        with seal.lifted():
            empty_tables(self, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush.Command, "handle", unsealed)
        yield


@pytest.fixture(scope="session")
def _worker(django_db_setup):
    database = f"{os.environ['TEST_DATABASE_URL'].rpartition('/')[0]}/{connection.settings_dict['NAME']}"
    env = servers.site_env(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL=database)
    with servers.worker(env, "--include", "tests.support.barrier"):
        yield


@pytest.fixture
def site(request, _unsealed_flush, db, settings):
    """An empty site. What the test writes is rolled back, and reports settle in process.

    With the mark `commits`, or a live server, transactions are real; and if this run has a Redis, a worker settles.
    """
    if connection.in_atomic_block:
        settings.REDIS_URL = ""
        with pytest.MonkeyPatch.context() as patch, guarding(patch) as guard:
            pretend_to_commit(patch)
            yield guard
        return
    if settings.REDIS_URL:
        request.getfixturevalue("_worker")
    with pytest.MonkeyPatch.context() as patch, guarding(patch) as guard:
        yield guard
    drain()
    cache.clear()


@pytest.fixture
def world(site):
    return World()


@pytest.fixture
def no_dispatch(site, monkeypatch):
    """Lose every message to the worker, so that a test runs settlements itself."""
    monkeypatch.setattr("leagues.services.reports.dispatch_settlements", lambda league_id: None)
    monkeypatch.setattr("leagues.services.settlement.dispatch_settlements", lambda league_id: None)


@pytest.fixture
def loaded(no_dispatch, monkeypatch):
    """`loaded(5, 2)` sets the server's next dice; the rest show their lowest face. Reports settle in process."""
    faces = []

    class Loaded:
        def choice(self, options):
            return faces.pop(0) if faces else options[0]

    monkeypatch.setattr("ledger.rolls.chance", Loaded)
    monkeypatch.setattr("leagues.services.corrections.dispatch_settlements", lambda league_id: None)
    monkeypatch.setattr("tests.support.world.drain", tasks.sweep)
    return lambda *values: faces.extend(values)


@pytest.fixture(autouse=True)
def _no_kept_page():
    caches["pages"].clear()


@pytest.fixture(autouse=True)
def _in_english():
    """A request in French would otherwise leave French active for the next test."""
    with translation.override("en"):
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A test that lacks a browser or a server is skipped; in CI it fails."""
    try:
        return (yield)
    except servers.NotInstalled as missing:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(missing))


pytest_runtest_setup = pytest_runtest_call

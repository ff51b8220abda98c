import os

import pytest
from django.conf import settings as django_settings
from django.core.cache import cache
from django.core.management.commands import flush
from django.db import connection
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from leagues import kept, tasks
from ledger import memory, seal
from rig import servers
from tests.barrier import drain
from tests.world import World

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def _backend(django_db_setup):
    """Let the teardown between tests empty the ledger, and start the worker if this run has a Redis."""
    empty_tables = flush.Command.handle

    def unsealed(self, **options):
        with seal.lifted():
            empty_tables(self, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush.Command, "handle", unsealed)
        if not django_settings.REDIS_URL:
            yield
            return
        database = f"{os.environ['TEST_DATABASE_URL'].rpartition('/')[0]}/{connection.settings_dict['NAME']}"
        env = servers.site_env(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL=database)
        with servers.worker(env, "--include", "tests.barrier"):
            yield


@pytest.fixture
def site(_backend, transactional_db):
    """An empty site. Transactions really commit, so that tasks run as they do in production."""
    yield
    drain()
    cache.clear()


@pytest.fixture
def world(site):
    return World()


@pytest.fixture
def no_bell(site, monkeypatch):
    """Lose every message to the worker, so that a test runs settlements itself."""
    monkeypatch.setattr("leagues.services.reports.ring", lambda league_id: None)
    monkeypatch.setattr("leagues.services.settlement.ring", lambda league_id: None)


@pytest.fixture
def loaded(no_bell, monkeypatch):
    """`loaded(5, 2)` sets the server's next dice; the rest show their lowest face. Reports settle in process."""
    faces = []

    class Loaded:
        def choice(self, options):
            return faces.pop(0) if faces else options[0]

    monkeypatch.setattr("ledger.rolls.chance", Loaded)
    monkeypatch.setattr("leagues.services.corrections.ring", lambda league_id: None)
    monkeypatch.setattr("tests.world.drain", tasks.sweep)
    return lambda *values: faces.extend(values)


@pytest.fixture(autouse=True)
def _no_kept_page():
    kept.pages.clear()
    memory.rows_at.cache_clear()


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

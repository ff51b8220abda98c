"""A league stored in the first format opens whole, and can be corrected."""

import json
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY

from rig import servers
from tests.support.world import browser_of
from tests.whistlebook.test_running import run

pytestmark = pytest.mark.database


@pytest.mark.server
def test_a_league_in_the_first_format(tmp_path):
    env = servers.site_env(WHISTLEBOOK_DATA=tmp_path, PYTHONPATH=servers.ROOT)
    with ExitStack() as stack:
        if settings.REDIS_URL:
            env["DATABASE_URL"] = stack.enter_context(servers.postgres(servers.free_port()))

        def call(function):
            code = f"import json; from tests.whistlebook import upgrading; print(json.dumps(upgrading.{function}()))"
            done = run(env, "shell", "--verbosity", "0", "-c", code)
            assert done.returncode == 0, done.stderr
            assert run(env, "verify").returncode == 0
            return json.loads(done.stdout)

        call("load_and_migrate")
        assert call("use") == {
            "statuses": [200],
            "points kept": True,
            "on_books": [11, 10, 11, 11],
            "changed by an empty correction": 0,
            "corrected": ["player.injured"],
            "struck_off": False,
        }


@pytest.mark.server
def test_three_games_with_open_drafts_and_undone_taps(tmp_path):
    """The backup holds example leagues. It was made by e977b54, through its own services and pages."""
    env = servers.site_env(WHISTLEBOOK_DATA=tmp_path, PYTHONPATH=servers.ROOT)
    with ExitStack() as stack:
        if settings.REDIS_URL:
            env["DATABASE_URL"] = stack.enter_context(servers.postgres(servers.free_port()))
        for command in (
            ["restore", Path(__file__).parent / "data" / "three_games.backup"],
            ["shell", "--verbosity", "0", "-c", "from tests.whistlebook.three_games import use; use()"],
            ["verify"],
        ):
            done = run(env, *command)
            assert done.returncode == 0, done.stderr


def test_whoever_was_signed_in_stays_so(world):
    client = browser_of(world.boss)
    session = client.session
    session[BACKEND_SESSION_KEY] = "whistlebook.sessions.Backend"
    session.save()
    import_module("accounts.migrations.0005_session_backend").rename_backend(apps, None)
    assert client.get(world.url("settings")).status_code == 200

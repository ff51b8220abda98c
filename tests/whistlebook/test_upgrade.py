"""A league stored in the first format opens whole, and can be corrected."""

import json
from contextlib import ExitStack

import pytest
from django.conf import settings

from rig import servers
from tests.whistlebook.test_running import run

pytestmark = [pytest.mark.database, pytest.mark.server]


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

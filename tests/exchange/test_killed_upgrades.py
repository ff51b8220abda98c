"""An upgrade is whole or not begun, wherever it is killed, and a new release recomputes."""

import gzip
import signal
from contextlib import ExitStack

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from rig import servers
from teams.models import Team
from tests.exchange.commands import automatic_backups, done, python, refused, run, site_in, sql

HISTORY = "SELECT app, name FROM django_migrations ORDER BY id"


@pytest.fixture
def old_site(tmp_path):
    """A league in the first format, with figures that an upgrade must mend, on the database that this run tests."""
    with ExitStack() as stack:
        env = site_in(tmp_path)
        if connection.vendor == "postgresql":
            env["DATABASE_URL"] = stack.enter_context(servers.postgres(servers.free_port()))
        python(env, "from tests.whistlebook.upgrading import load; load()")
        sql(env, "UPDATE teams_team SET treasury = 7")
        yield env


def kill(env, point):
    killed = run(env, "shell", "--verbosity", "0", "-c", f"from tests.exchange import kills; kills.{point}()")
    assert killed.returncode == -signal.SIGKILL, killed.stderr[-800:]


@pytest.mark.server
@pytest.mark.database
def test_an_upgrade_saves_the_site_first_and_heals_after_every_kill(old_site, tmp_path):
    before = sql(old_site, HISTORY)
    (tmp_path / "backups").write_text("In the folder's way.")
    assert "a backup could not be made first" in refused(old_site, "migrate")
    (tmp_path / "backups").unlink()
    for point in ("before_a_record", "during_the_recompute"):
        kill(old_site, point)
        assert sql(old_site, HISTORY) == before
    saved = gzip.decompress(automatic_backups(old_site, "before-migration")[0].read_bytes())
    assert (b"Team A" in saved, b"0002_corrections" in saved) == (True, False)

    kill(old_site, "before_a_record_by_djangos_own_command")
    assert sql(old_site, "SELECT COUNT(*) FROM leagues_conflict") == [(0,)]
    assert ("leagues", "0002_corrections") not in sql(old_site, HISTORY)
    with servers.serving(old_site):
        assert "All agrees" in done(old_site, "verify")

    sql(old_site, "UPDATE teams_team SET treasury = 7")
    sql(old_site, "DELETE FROM whistlebook_cache")  # As a release that kept no note of its recompute left it.
    kill(old_site, "during_the_recompute")
    done(old_site, "migrate")
    assert sql(old_site, "SELECT COUNT(*) FROM teams_team WHERE treasury = 7") == [(0,)]


@pytest.mark.database
@pytest.mark.parametrize("changed", ["records.py", "rules/data/rosters.toml"])
def test_a_release_with_the_same_number_and_no_migration_recomputes_once(world, tmp_path, monkeypatch, changed):
    def treasuries_after_a_start():
        Team.objects.update(treasury=7)
        call_command("migrate", verbosity=0)
        return set(Team.objects.values_list("treasury", flat=True))

    right = set(Team.objects.values_list("treasury", flat=True))
    for app in ("whistlebook", "teams"):
        monkeypatch.setattr(apps.get_app_config(app), "path", str(tmp_path / app))
    source = tmp_path / "teams" / changed
    source.parent.mkdir(parents=True)
    source.write_text("fee = 1")
    assert [treasuries_after_a_start(), treasuries_after_a_start()] == [right, {7}]
    source.write_text("fee = 2")
    assert treasuries_after_a_start() == right

"""`backup` and `restore`, run as an admin runs them, each site in a database of its own."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from rig import servers
from tests.exchange.commands import automatic_backups, done, python, run, site_in

pytestmark = pytest.mark.server


def rows(env):
    return json.loads(python(env, "from tests.exchange.sites import show; show()"))


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    """A site's environment, its backup and its rows."""
    folder = tmp_path_factory.mktemp("full")
    env = site_in(folder)
    done(env, "migrate")
    python(env, "from tests.exchange.sites import fill; fill()")
    done(env, "backup", folder / "site.backup")
    return env, folder / "site.backup", rows(env)


def test_the_example_site_has_a_row_in_every_table(full):
    """So that the round trips below prove something of every model, a new app's included."""
    assert [label for label, rows in full[2].items() if not rows] == []


def test_a_site_moves_from_sqlite_to_postgresql_and_back(full, tmp_path):
    _env, backup, before = full
    assert backup.stat().st_mode & 0o077 == 0
    with servers.postgres(servers.free_port()) as url:
        there = site_in(tmp_path / "there", DATABASE_URL=url)
        assert "All agrees" in done(there, "restore", backup)
        assert rows(there) == before
        with servers.serving(there) as site:
            done(there, "restore", backup, "--overwrite")
            assert "Team A" in servers.get(f"{site.url}/leagues/test-league/teams/")
    back = site_in(tmp_path / "there")
    done(back, "restore", automatic_backups(there, "before-restore")[0], "--overwrite")
    assert rows(back) == before
    deleted = max(league["id"] for league in before["leagues.league"]) + 1
    assert python(back, "from tests.support.world import found; print(found('New').league.pk)") == f"{deleted + 1}\n"


def test_a_restore_overwrites_nothing_unasked_and_a_damaged_backup_changes_nothing(full, tmp_path):
    env, backup, before = full
    lines = gzip.decompress(backup.read_bytes()).splitlines(keepends=True)
    later = lines[0].replace(b'"migrations": [', b'"migrations": [["leagues", "9999_later"], ')
    faults = {
        "cut short": backup.read_bytes()[:-200],
        "cut short, so nothing was changed.\n": gzip.compress(b"".join(lines[:-30])),
        "a later release": gzip.compress(b"".join([later, *lines[1:]])),
        "not a backup": b"Hello",
    }
    assert "Add --overwrite" in run(env, "restore", backup).stderr
    for cause, content in faults.items():
        (tmp_path / "faulty").write_bytes(content)
        refusal = run(env, "restore", tmp_path / "faulty", "--overwrite")
        assert (refusal.returncode, cause in refusal.stderr) == (1, True), refusal.stderr
    assert automatic_backups(env) == []
    assert "exists and is not a backup" in run(env, "backup", tmp_path / "faulty").stderr
    assert (rows(env), "All agrees" in done(env, "verify")) == (before, True)


def test_a_backup_waits_for_no_writer_and_holds_nothing_that_is_not_committed(full, tmp_path):
    env, backup, _before = full
    with closing(sqlite3.connect(backup.parent / "whistlebook.sqlite3")) as writer:
        writer.execute("UPDATE leagues_league SET name = 'Half done'")
        done(env, "backup", tmp_path / "during")
    assert b"Half done" not in gzip.decompress((tmp_path / "during").read_bytes())


def test_a_backup_of_an_earlier_schema_is_migrated_as_it_is_restored(tmp_path):
    old, new = site_in(tmp_path / "old"), site_in(tmp_path / "new")
    python(old, "from tests.whistlebook.upgrading import load; load()")
    done(old, "backup", tmp_path / "backup")
    assert "All agrees" in done(new, "restore", tmp_path / "backup")
    done(old, "migrate")
    assert rows(new)["ledger.entry"] == rows(old)["ledger.entry"] != []

"""The commands over a database that is someone else's, damaged, lost or left behind."""

import gzip
import os
import shutil
from pathlib import Path

import pytest

from rig import servers
from tests.exchange.commands import (
    FIRST_RELEASE,
    automatic_backups,
    copy_of,
    done,
    refused,
    site_in,
    sql,
    sqlite_file,
)

pytestmark = pytest.mark.server

PAGE = 4096
ANOTHER_DJANGO_PROJECT = [
    "CREATE TABLE django_migrations (id integer, app text, name text, applied text)",
    "INSERT INTO django_migrations VALUES (1, 'shop', '0001_initial', '2020-01-01')",
    "CREATE TABLE shop_order (id integer)",
    "INSERT INTO shop_order VALUES (1)",
]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    env = site_in(tmp_path_factory.mktemp("original"))
    assert "All agrees: 288 entries in 5 league(s)" in done(env, "restore", FIRST_RELEASE)
    return env


@pytest.fixture
def env(original, tmp_path):
    return copy_of(original, tmp_path)


@pytest.fixture(scope="module")
def cluster():
    with servers.cluster(servers.free_port()) as start:
        yield start


def serve(env):
    return refused(env, "serve", "--port", servers.free_port())


def overwrite_bytes(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def test_another_projects_sqlite_file_is_left_as_it_is_to_the_byte(tmp_path):
    env = site_in(tmp_path)
    for statement in ANOTHER_DJANGO_PROJECT:
        sql(env, statement)
    before = sqlite_file(env).read_bytes()
    for said in (serve(env), refused(env, "restore", FIRST_RELEASE)):
        assert "has apps that this release of Whistlebook does not know (shop)" in said
    assert sqlite_file(env).read_bytes() == before


def test_another_projects_postgresql_database_is_left_alone(cluster, tmp_path):
    with cluster() as server:
        env = site_in(tmp_path, DATABASE_URL=servers.create_database(server.url, "shop"))
        for statement in ANOTHER_DJANGO_PROJECT:
            sql(env, statement)
        assert "(shop)" in refused(env, "restore", FIRST_RELEASE, "--overwrite")
        sql(env, "DROP TABLE django_migrations")
        assert "(shop_order)" in serve(env)
        assert sql(env, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [("shop_order",)]


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("INSERT INTO django_migrations VALUES (999, 'teams', '0099_later', '2040-01-01')", "teams.0099_later"),
        ("CREATE TABLE teams_mascot (id integer)", "(teams_mascot)"),
        ("ALTER TABLE accounts_user ADD shoe_size integer", "(accounts_user.shoe_size)"),
    ],
)
def test_a_later_releases_database_is_not_overwritten(env, statement, named):
    sql(env, "ANALYZE")  # The table that SQLite makes for it is nobody else's.
    sql(env, statement)
    before = sqlite_file(env).read_bytes()
    assert named in refused(env, "restore", FIRST_RELEASE, "--overwrite")
    assert sqlite_file(env).read_bytes() == before


def test_a_truncated_file_is_named_then_restored_over_and_kept(env, tmp_path):
    file = sqlite_file(env)
    os.truncate(file, file.stat().st_size // 2)
    remains = file.read_bytes()
    for said in (serve(env), refused(env, "restore", FIRST_RELEASE)):
        assert (f"damage in the SQLite file {file}" in said, "--overwrite" in said) == (True, True)

    header, _first_table, *rest = gzip.decompress(FIRST_RELEASE.read_bytes()).splitlines(keepends=True)
    (tmp_path / "faulty").write_bytes(gzip.compress(b"".join([header, b"{}\n", *rest])))
    assert "nothing was changed" in refused(env, "restore", tmp_path / "faulty", "--overwrite")
    assert (file.read_bytes(), list(tmp_path.glob("*damaged*"))) == (remains, [])

    said = done(env, "restore", FIRST_RELEASE, "--overwrite")
    (aside,) = tmp_path.glob("*.damaged-*Z")
    assert (aside.read_bytes() == remains, f"kept as {aside}" in said, "All agrees" in said) == (True, True, True)


def test_verify_notices_a_damaged_page_that_no_figure_is_read_from(env):
    [(page,)] = sql(
        env, "SELECT rootpage FROM sqlite_master WHERE tbl_name = 'django_admin_log' AND type = 'index' LIMIT 1"
    )
    overwrite_bytes(sqlite_file(env), (page - 1) * PAGE, bytes(PAGE))
    assert "There is damage" in refused(env, "verify")


def test_verify_notices_garbage_inside_a_value(env):
    sql(env, "UPDATE django_admin_log SET change_message = 'A long story'")
    overwrite_bytes(sqlite_file(env), sqlite_file(env).read_bytes().index(b"A long story"), b"\xff\xfe")
    assert "django_admin_log holds text that is not UTF-8" in refused(env, "verify")


def test_a_site_whose_file_was_emptied_is_not_started_anew(env, tmp_path):
    (tmp_path / "backups").mkdir()
    backup = shutil.copy(FIRST_RELEASE, tmp_path / "backups" / "2020-01-01T000000Z-daily.backup")
    os.truncate(sqlite_file(env), 0)
    assert f"whistlebook restore {backup}" in serve(env)


def test_the_move_to_postgresql_leaves_nothing_to_serve_by_mistake_and_damage_there_is_mended(env, cluster, tmp_path):
    backup = tmp_path / "site.backup"
    with cluster() as server:
        url = servers.create_database(server.url, "league")
        there = env | {"DATABASE_URL": url.replace("whistlebook@", "whistlebook:hunter2@")}
        name = f"the PostgreSQL database league on {url.split('@')[1].split('/')[0]}"
        with servers.redis(servers.free_port()) as redis, servers.serving(env | {"REDIS_URL": redis.url}):
            servers.wait_for(lambda: automatic_backups(env, "daily"), "the daily backup, which needs no worker")
            assert "Stop it first" in refused(there, "restore", FIRST_RELEASE)
        assert f"from the SQLite file {sqlite_file(env)}" in done(env, "backup", backup)
        assert "retired" in done(there, "restore", backup)
        assert len(list(tmp_path.glob("whistlebook.sqlite3.retired-*Z"))) == 1
        for said in (serve(env), refused(env, "restore", backup)):
            assert f"This site is in {name}, but DATABASE_URL" in said
        assert not sqlite_file(env).exists()
        said = done(there, "backup", backup)
        assert (name in said, "hunter2" in said) == (True, False)
        [(folder, table)] = sql(
            there, "SELECT current_setting('data_directory'), pg_relation_filepath('django_admin_log')"
        )

    overwrite_bytes(Path(folder, table), 0, b"\xff" * 100)
    with cluster():
        assert f"There is damage in {name}" in refused(there, "verify")
        assert "--no-backup" in refused(there, "restore", backup, "--overwrite")
        assert "All agrees" in done(there, "restore", backup, "--overwrite", "--no-backup")


def test_a_site_that_shares_its_database_can_be_saved_and_moved_to_its_own(env, tmp_path):
    sql(env, "INSERT INTO django_migrations VALUES (999, 'shop', '0001_initial', '2020-01-01')")
    sql(env, "CREATE TABLE shop_order (id integer)")
    done(env, "backup", tmp_path / "site.backup")
    assert "All agrees: 288 entries" in done(site_in(tmp_path / "own"), "restore", tmp_path / "site.backup")

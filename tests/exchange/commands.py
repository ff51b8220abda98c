"""Running the commands as a host does, each site in a data folder of its own."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg

from rig import servers

FIRST_RELEASE = Path(__file__).parent / "data" / "first_release.backup"


def site_in(folder, **more):
    return servers.site_env(WHISTLEBOOK_DATA=folder, PYTHONPATH=servers.ROOT, **more)


def run(env, *arguments):
    command = ["whistlebook", *map(str, arguments)]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False, timeout=300)


def done(env, *arguments):
    result = run(env, *arguments)
    assert result.returncode == 0, result.stderr[-800:]
    return result.stdout


def refused(env, *arguments):
    """What it said."""
    result = run(env, *arguments)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stdout + result.stderr[-800:]
    return result.stderr


def python(env, code):
    return done(env, "shell", "--verbosity", "0", "-c", code)


def sqlite_file(env):
    return Path(env["WHISTLEBOOK_DATA"], "whistlebook.sqlite3")


def copy_of(env, folder):
    """Of an SQLite site's database alone."""
    folder.mkdir(exist_ok=True)
    shutil.copy(sqlite_file(env), folder)
    return site_in(folder)


def sql(env, statement):
    url = env.get("DATABASE_URL")
    connection = (
        psycopg.connect(url, autocommit=True) if url else sqlite3.connect(sqlite_file(env), isolation_level=None)
    )
    with closing(connection):
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def automatic_backups(env, reason=""):
    return sorted(Path(env["WHISTLEBOOK_DATA"], "backups").glob(f"*{reason}.backup"))

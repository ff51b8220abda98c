"""With no room to write, the site says so, and goes on by itself once there is some."""

import errno
import resource
import sqlite3
import subprocess
from collections import namedtuple
from contextlib import closing
from unittest import mock

import psutil
import psycopg
import pytest
import requests
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.db.backends.utils import CursorWrapper
from django.test import Client
from django.urls import reverse

from accounts.models import User
from exchange.db.status import explained_errors
from leagues.utils.outages import is_disk_full, is_outage
from rig import servers
from tests.support.world import browser_of, program_of, text
from whistlebook import disk

FULL = "The server’s disk is full"


@pytest.fixture(autouse=True)
def _no_failure_remembered():
    yield
    disk.write_failed.clear()


def out_of_room():
    """The error of the database under test."""
    if connection.vendor == "postgresql":
        return psycopg.errors.DiskFull("could not extend file")
    with closing(sqlite3.connect(":memory:")) as tiny, pytest.raises(sqlite3.OperationalError) as full:
        tiny.executescript("PRAGMA max_page_count = 1; CREATE TABLE too_much (a)")
    return full.value


def full_disk(table=""):
    """An execute_wrapper would stand outside the site's own, which would then see no error."""
    execute = CursorWrapper._execute  # noqa: SLF001 - nothing public lies under the site's own wrapper

    def refuse_writes(cursor, sql, *args):
        if sql.startswith(("INSERT", "UPDATE", "CREATE")) and table in sql:
            raise OperationalError from out_of_room()
        return execute(cursor, sql, *args)

    return mock.patch.object(CursorWrapper, "_execute", refuse_writes)


@pytest.mark.commits
def test_whatever_must_write_gets_a_503_that_names_the_cause(world):
    User.objects.create_user("ann", password="wet-whistle-9")
    visitor, boss, program = Client(), browser_of(world.boss), program_of(world.boss)
    visitor.raise_request_exception = boss.raise_request_exception = program.raise_request_exception = False
    fixture = world.league.fixtures.first()
    route = f"/api/v1/leagues/{world.league.slug}/fixtures/{fixture.pk}/report"

    def send_all():
        return [
            visitor.post("/accounts/login/", {"login": "ann", "password": "wet-whistle-9"}),
            boss.post(reverse("tokens"), {"name": "Bot"}),
            boss.post(world.url("import"), {"files": SimpleUploadedFile("teams.csv", b"Team,Race\nOwls,Human\n")}),
            program.post(route, {}, "application/json"),
        ]

    with full_disk():
        *pages, api = send_all()
        health, front = visitor.get("/healthz"), boss.get("/")
    assert [(page.status_code, FULL in text(page)) for page in pages] == [(503, True)] * 3
    assert (api.status_code, FULL in api.json()["detail"]) == (503, True)
    assert (health.status_code, health.content, front.status_code) == (503, b"disk full\n", 200)
    assert visitor.get("/healthz").status_code == 200
    assert all(answer.status_code < 500 and answer.status_code != 429 for answer in send_all())


@pytest.mark.database
def test_a_session_that_cannot_be_saved_is_not_blamed_on_the_request(world, settings):
    settings.SESSION_SAVE_EVERY_REQUEST = True
    boss = browser_of(world.boss)
    with full_disk("django_session"):
        page = boss.get("/")
    assert (page.status_code, FULL in text(page)) == (503, True)


@pytest.mark.database
def test_the_health_check_fails_before_anyone_has_tried_to_write(site, monkeypatch):
    if connection.vendor == "postgresql":
        with full_disk():
            assert Client().get("/healthz").content == b"disk full\n"
    monkeypatch.setattr("shutil.disk_usage", lambda folder: namedtuple("Usage", "free")(4096))
    assert Client().get("/healthz").content == b"disk full\n"


def test_a_file_that_finds_no_room_is_an_outage_and_one_that_is_missing_is_not():
    errors = [OSError(code, "") for code in (errno.ENOSPC, errno.EDQUOT, errno.ENOENT)]
    assert list(map(is_disk_full, errors)) == list(map(is_outage, errors)) == [True, True, False]


@pytest.mark.server
@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="Only Linux can limit a running process's files.")
def test_a_real_server_that_may_not_write_says_so_and_recovers(tmp_path):
    """SQLite meets the limit as it commits, which no made-up error shows."""
    with servers.serving(servers.site_env(WHISTLEBOOK_DATA=tmp_path)) as site, requests.Session() as browser:

        def statuses():
            form = {"login": "ann", "password": "wrong", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            answers = [
                browser.post(f"{site.url}/accounts/login/", form),
                browser.post(f"{site.url}/accounts/login/", form, files={"file": bytes(4 * 2**20)}),
                browser.get(f"{site.url}/healthz"),
            ]
            return [(answer.status_code, "disk" in answer.text) for answer in answers]

        browser.get(f"{site.url}/accounts/login/")
        process, unlimited = psutil.Process(site.pid), resource.RLIM_INFINITY
        process.rlimit(psutil.RLIMIT_FSIZE, (0, unlimited))
        assert statuses() == [(503, True)] * 3
        process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
        assert statuses() == [(200, False)] * 3


@pytest.mark.server
def test_a_command_that_finds_no_room_says_so_without_a_traceback(tmp_path):
    env = servers.site_env(WHISTLEBOOK_DATA=tmp_path, WHISTLEBOOK_SECRET_KEY="test")
    command = ["sh", "-c", f"ulimit -f 0; exec whistlebook serve --port {servers.free_port()}"]
    result = subprocess.run(command, env=env, capture_output=True, text=True, check=False, timeout=servers.PATIENCE)
    assert (result.returncode, "disk is full" in result.stderr, "Traceback" in result.stderr) == (1, True, False)


def test_a_start_that_cannot_open_sqlites_log_names_the_disk(site):
    cause = sqlite3.OperationalError("disk I/O error")
    cause.sqlite_errorname = "SQLITE_IOERR_SHMOPEN"
    with pytest.raises(CommandError, match="The disk is full"), explained_errors():
        raise OperationalError(*cause.args) from cause

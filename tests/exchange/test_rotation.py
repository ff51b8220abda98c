"""The daily backups, their rotation, and what the status page says of them."""

import gzip
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
from django.db import DatabaseError, connections
from django.utils import timezone

from accounts.models import User
from exchange.backups import rotation
from exchange.backups.rotation import BackupReason
from exchange.db.snapshots import rows_of
from leagues.models import Settlement
from leagues.utils.heartbeat import Heartbeat
from rig import servers
from tests.support.world import browser_of, text
from whistlebook.daily_backup import DailyBackup


@pytest.fixture
def folder(site, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    settings.REDIS_URL = ""
    return tmp_path / "backups"


@pytest.fixture
def daily(folder, monkeypatch):
    job = DailyBackup()
    monkeypatch.setattr("whistlebook.health.daily_backup", job)
    return job


@pytest.fixture
def admin(site):
    return User.objects.create_superuser("admin")


def status(admin):
    Heartbeat.SWEEP.record()
    return text(browser_of(admin).get("/status/"))


def earlier(folder, reason, days):
    folder.mkdir(exist_ok=True)
    path = folder / f"{timezone.now() - timedelta(days=days):{rotation.MOMENT}}-{reason}.backup"
    path.touch()
    return path


@pytest.mark.database
def test_one_is_made_each_day_for_its_owner_alone(daily, folder, admin, clock):
    daily.make_if_due()
    clock.shift(timedelta(seconds=30))
    daily.make_if_due()
    (first,) = folder.iterdir()
    assert b'"admin"' in gzip.decompress(first.read_bytes())
    assert (first.stat().st_mode | folder.stat().st_mode) & 0o077 == 0
    clock.shift(timedelta(days=1))
    daily.make_if_due()
    assert len(list(folder.iterdir())) == 2


@pytest.mark.commits
def test_a_match_settles_while_one_is_being_made(daily, folder, world, monkeypatch):
    begun, settled = Event(), Event()

    def paused(*arguments):
        begun.set()
        assert settled.wait(servers.PATIENCE)
        return rows_of(*arguments)

    monkeypatch.setattr("exchange.backups.backup.rows_of", paused)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(daily.make_if_due)
        thread.submit(connections.close_all)
        assert begun.wait(servers.PATIENCE)
        world.match("AB").play()
        assert Settlement.objects.get().state == Settlement.State.DONE
        settled.set()
    assert (daily.failure, len(list(folder.iterdir()))) == ("", 1)


def test_neither_an_empty_site_nor_the_demo_is_saved(daily, folder, settings):
    daily.make_if_due()
    User.objects.create_user("coach")
    settings.DEMO = True
    daily.make_if_due()
    assert (folder.exists(), daily.failure) == (False, "")


def test_only_the_oldest_of_its_own_kind_go_with_what_a_kill_left(folder):
    dailies = [earlier(folder, BackupReason.DAILY, days) for days in range(1, 17)]
    others = [earlier(folder, BackupReason.MIGRATION, 300), folder / "mine.backup", folder / ".whistlebook-growing"]
    for path, hours in ((others[1], 9000), (others[2], 0), (folder / ".whistlebook-abandoned", 2)):
        path.touch()
        os.utime(path, (0, (timezone.now() - timedelta(hours=hours)).timestamp()))
    new = rotation.make(BackupReason.DAILY)
    assert set(folder.iterdir()) == {new, *dailies[:13], *others}


def test_the_one_being_restored_is_spared_and_so_is_a_new_one_when_the_clock_is_behind(folder):
    oldest, _next, *rest = [earlier(folder, BackupReason.RESTORE, days) for days in range(-1, -7, -1)]
    new = rotation.make(BackupReason.RESTORE, spare=oldest)
    assert set(folder.iterdir()) == {new, oldest, *rest}


def test_the_status_page_shows_the_last_one_and_warns_when_it_is_late(daily, folder, admin, clock):
    assert "None has been made yet" in status(admin)
    clock.shift(timedelta(hours=27))
    assert "needs your attention" in status(admin)
    daily.make_if_due()
    clock.shift(timedelta(hours=3))
    page = status(admin)
    for words in ("Everything is running", "Last backup On time Made 3 hours ago", str(next(folder.iterdir()))):
        assert words in page
    clock.shift(timedelta(days=1))
    page = status(admin)
    assert ("needs your attention" in page, "Last backup Late" in page) == (True, True)


def test_a_failure_deletes_nothing_is_shown_and_is_tried_again(daily, folder, admin, clock, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = {earlier(folder, BackupReason.DAILY, days) for days in range(1, 15)}
    with monkeypatch.context() as patch:
        patch.setattr("exchange.backups.backup.os.fsync", full)
        daily.make_if_due()
    daily.make_if_due()
    assert set(folder.iterdir()) == before
    page = status(admin)
    for words in ("needs your attention", "Daily backup Failed", "No space left on device"):
        assert words in page
    clock.shift(timedelta(minutes=10))
    daily.make_if_due()
    assert "Everything is running" in status(admin)


def test_the_status_page_names_a_full_disk_and_a_damaged_database(daily, admin, monkeypatch):
    def damaged(reason):
        cause = sqlite3.DatabaseError("database disk image is malformed")
        cause.sqlite_errorname = "SQLITE_CORRUPT"
        raise DatabaseError(*cause.args) from cause

    with monkeypatch.context() as patch:
        patch.setattr("whistlebook.disk.has_room", lambda: False)
        assert "The disk is full" in status(admin)
    monkeypatch.setattr(rotation, "make", damaged)
    daily.make_if_due()
    page = status(admin)
    assert ("restore FILE --overwrite" in page, "has room" in page) == (True, False)

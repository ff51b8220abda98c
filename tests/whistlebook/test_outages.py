"""What people get while the database or Redis is away. `make chaos` does the same to real servers."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import psycopg
import pytest
from django.db import OperationalError, connection
from psycopg_pool import PoolTimeout

from leagues import tasks
from leagues.services import dispatch
from leagues.utils.outages import is_outage
from rig import servers
from tests.support.world import account, at_once, browser_of, text
from whistlebook.upkeep import CHECK_SECONDS


def as_django_raises(cause):
    error = OperationalError(*cause.args)
    error.__cause__ = cause
    return error


def failing_with(cause):
    def fail(execute, sql, *args):
        raise as_django_raises(cause)

    return connection.execute_wrapper(fail)


@pytest.fixture
def client(site):
    client = browser_of(account("someone"))
    client.raise_request_exception = False
    return client


def test_without_its_database_the_site_says_so_with_a_503(client):
    with failing_with(psycopg.errors.AdminShutdown()):
        page, sent, api = client.get("/"), client.post("/accounts/logout/"), client.get("/api/v1/leagues")
    assert [(response.status_code, response["Retry-After"]) for response in (page, sent, api)] == [(503, "5")] * 3
    assert "cannot reach its database" in text(page)
    assert ("may not have been saved" in text(page), "may not have been saved" in text(sent)) == (False, True)
    assert "Send the same request again" in api.json()["detail"]
    assert "someone" in text(client.get("/"))


def test_any_other_failure_is_still_a_500(client):
    with failing_with(psycopg.errors.InternalError_()):
        page = client.get("/")
    assert (page.status_code, "The fault is the server’s" in text(page)) == (500, True)


def test_a_refused_connection_an_empty_pool_and_a_locked_file_are_outages(tmp_path):
    with pytest.raises(psycopg.OperationalError) as refused:
        psycopg.connect(host=str(tmp_path))
    file = tmp_path / "locked.sqlite3"
    with closing(sqlite3.connect(file)) as holder, closing(sqlite3.connect(file, timeout=0)) as other:
        with pytest.raises(sqlite3.OperationalError) as mistaken:
            other.execute("SELECT * FROM absent")
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError) as locked:
            other.execute("BEGIN IMMEDIATE")
    causes = (refused.value, PoolTimeout(), locked.value, mistaken.value)
    assert [is_outage(as_django_raises(cause)) for cause in causes] == [True, True, True, False]


@pytest.mark.server
def test_the_server_meets_a_restarted_postgresql_at_once(tmp_path):
    def answers():
        with suppress(OSError):
            return servers.get(f"{site.url}/healthz")

    with ExitStack() as stack:
        start = stack.enter_context(servers.cluster(servers.free_port()))
        with start() as server:
            url = servers.create_database(server.url, "whistlebook")
            site = stack.enter_context(servers.serving(servers.site_env(WHISTLEBOOK_DATA=tmp_path, DATABASE_URL=url)))
            # Six requests held at once leave six connections in the pool.
            with ThreadPoolExecutor(6) as threads, psycopg.connect(url) as holder:
                holder.execute("LOCK accounts_user")
                for _ in range(6):
                    threads.submit(answers)
                held = "SELECT count(*) >= 6 FROM pg_locks WHERE NOT granted"
                servers.wait_for(lambda: holder.execute(held).fetchone()[0], "the requests")
        next_check = time.monotonic() + CHECK_SECONDS
        with start():
            servers.wait_for(lambda: time.monotonic() > next_check, "the pool's next check to be due")
            assert answers() == "ok\n"


def test_a_frozen_broker_holds_one_request_and_its_return_is_noticed(monkeypatch):
    line, thawed, frozen, senders = dispatch.Publisher(), threading.Event(), threading.Event(), []

    def publish(league_id):
        senders.append(threading.current_thread().name)
        frozen.set()
        assert thawed.wait(60)
        if len(senders) == 1:
            raise TimeoutError

    monkeypatch.setattr(tasks.settle, "delay", publish)
    first = threading.Thread(target=line.send, args=[1], name="first")
    first.start()
    assert frozen.wait(60)
    assert (at_once(*[lambda: line.send(1)] * 8), senders) == ([None] * 8, ["first"])
    thawed.set()
    first.join()
    assert line.is_down
    line.send(1)
    servers.wait_for(lambda: not line.is_down, "the line")
    assert senders == ["first", "dispatch"]

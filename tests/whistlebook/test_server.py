"""What the real server does with connections that are cut, slow, many or too heavy."""

import re
import signal
import sqlite3
from contextlib import ExitStack, closing
from urllib.parse import urlencode

import pytest
import requests

from rig import servers, wire

pytestmark = pytest.mark.server

TOKEN = "a" * 32
FORM = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
JSON = {"Content-Type": "application/json"}
MEGABYTE = 2**20


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def server(folder):
    with servers.serving(servers.site_env(WHISTLEBOOK_DATA=folder)) as process:
        yield process


def test_a_cut_form_saves_nothing_and_a_chunked_one_is_saved_whole(server, folder):
    def accounts():
        with closing(sqlite3.connect(folder / "whistlebook.sqlite3")) as database:
            return database.execute("SELECT username FROM accounts_user").fetchall()

    url = re.search(r"http\S+/first-admin/\S+", server.output())[0]
    body = urlencode({"password1": "wet-whistle-9", "password2": "wet-whistle-9", "username": "margaret"}).encode()
    assert (wire.cut_post(url, FORM, body[:-4]), accounts()) == (b"", [])
    assert (wire.chunked_post(url, FORM, body), accounts()) == (302, [("margaret",)])


def test_the_site_answers_while_four_posts_from_each_of_150_phones_are_stalled(server):
    url = f"{server.url}/api/v1/rules/replacement"
    with ExitStack() as stack:
        stalled = [stack.enter_context(closing(wire.stalled_post(url, JSON, b"{", missing=1))) for _ in range(600)]
        assert servers.get(f"{server.url}/healthz") == "ok\n"
        stalled[0].send(b"}")
        assert stalled[0].getresponse().status == 200


def test_a_body_that_is_too_large_is_refused_with_the_limit_that_it_passed(server):
    api = requests.post(f"{server.url}/api/v1/rules/replacement", iter([b" " * MEGABYTE]), headers=JSON, timeout=30)
    assert (api.status_code, "256 KiB" in api.json()["detail"]) == (413, True)
    upload = requests.post(f"{server.url}/", files={"files": bytes(8 * MEGABYTE)}, timeout=30)
    assert (upload.status_code, "Send 5 MB at most" in upload.text) == (413, True)
    with closing(wire.stalled_post(f"{server.url}/", FORM, b"", missing=17 * MEGABYTE)) as never_sent:
        assert never_sent.getresponse().status == 413


def test_all_that_the_server_writes_is_its_owners_alone(server, folder):
    modes = {path.name: path.stat().st_mode & 0o077 for path in (folder, *folder.rglob("*"))}
    assert {"whistlebook.sqlite3", "secret-key"} < modes.keys()
    assert not any(modes.values()), modes


def test_sigterm_lets_a_request_under_way_finish(server, folder):
    with servers.serving(servers.site_env(WHISTLEBOOK_DATA=folder)) as stopping, ExitStack() as stack:
        writer = stack.enter_context(closing(sqlite3.connect(folder / "whistlebook.sqlite3")))
        writer.execute("BEGIN IMMEDIATE")  # Signing in counts the attempt, so it waits for this lock.
        url = f"{stopping.url}/accounts/login/"
        waiting = stack.enter_context(closing(wire.stalled_post(url, FORM, b"login=a&password=b", missing=0)))
        stack.enter_context(closing(wire.stalled_post(url, FORM, b"login=")))
        servers.get(f"{stopping.url}/healthz")  # Requests start in the order that they came.
        stopping.send_signal(signal.SIGTERM)
        writer.rollback()
        assert waiting.getresponse().status == 200
        assert (stopping.wait(servers.PATIENCE), "Traceback" in stopping.output()) == (0, False)

"""A real site, whose mail server takes the connection and then says nothing."""

import json
import select
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
import requests

from rig import servers

# With no timeout on mail, whatever waits for the server waits for good: the test needs no stopwatch.
SETTINGS = "from whistlebook.settings import *\nEMAIL_TIMEOUT = None\n"
# A report that waits for its confirmation, whose confirmer has mail due.
PREPARE = """
import json, django
django.setup()
from django.core.management import call_command
call_command("migrate", verbosity=0)
from news.subscribing import choose
from tests.support.world import World, browser_of
world = World.of_scores(2)
match = world.match("AB").score(1, 0).file()
choose(match.opponent.user, "b@example.org", "en", [])
print(json.dumps({"session": browser_of(match.opponent).session.session_key, "match": match.url(),
                  "confirm": match.url("confirm")}))
"""


@pytest.mark.server
@pytest.mark.parametrize("by_celery", [True, False], ids=["one-worker-process", "no-redis"])
def test_it_holds_up_no_settlement_and_no_page(tmp_path, by_celery):
    (tmp_path / "patient.py").write_text(SETTINGS)
    with ExitStack() as running:
        smtp = running.enter_context(socket.create_server(("127.0.0.1", 0)))
        port = servers.free_port()
        env = servers.site_env(
            DJANGO_SETTINGS_MODULE="patient",
            PYTHONPATH=f"{tmp_path}:{servers.ROOT}",
            WHISTLEBOOK_DATA=tmp_path / "data",
            WHISTLEBOOK_MAIL=f"smtp://127.0.0.1:{smtp.getsockname()[1]}",
            WHISTLEBOOK_URL=f"http://127.0.0.1:{port}",
            WHISTLEBOOK_SWEEP_SECONDS=1,
        )
        prepared = json.loads(subprocess.check_output([sys.executable, "-c", PREPARE], env=env))
        if by_celery:
            env["REDIS_URL"] = running.enter_context(servers.redis(servers.free_port())).url
            running.enter_context(servers.worker(env, "--beat"))
        site = running.enter_context(servers.serving(env, port=port))
        smtp.settimeout(servers.PATIENCE)
        hanging = running.enter_context(smtp.accept()[0])

        coach = running.enter_context(requests.Session())
        coach.cookies["sessionid"] = prepared["session"]

        def post(path, **fields):
            coach.get(f"{site.url}/accounts/mail/", timeout=servers.PATIENCE)
            fields["csrfmiddlewaretoken"] = coach.cookies["csrftoken"]
            return coach.post(site.url + path, fields, timeout=servers.PATIENCE)

        assert "Settings saved" in post("/accounts/mail/", address="c@example.org", language="en").text
        post(prepared["confirm"], revision=1).raise_for_status()
        servers.wait_for(lambda: "Settled" in coach.get(site.url + prepared["match"]).text, "the settlement")
        # The first connection still waits for its greeting, and nothing has opened another.
        assert select.select([hanging, smtp], [], [], 0)[0] == []
        hanging.close()
        smtp.accept()[0].close()  # The new address's link is tried next.

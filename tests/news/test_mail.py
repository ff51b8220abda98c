import email
import email.policy
import re
from contextlib import ExitStack
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from django.core import mail
from django.db.models import F
from django.test import Client
from django.urls import reverse

from exchange.personal import erase
from leagues.plugins import Topic
from leagues.services import reports
from news import subscribing
from news.models import Notice
from news.notices import collect
from news.tasks import send_news
from rig import servers
from teams.services.rosters import name_team
from tests.support.world import at_once, browser_of, fresh, text
from tests.warbands.campaign import Campaign
from tests.whistlebook.test_running import run

SITE = "https://league.example"


@pytest.fixture(autouse=True)
def _with_a_mail_server(settings):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, SITE


def subscribe(actor, language="en", topics=tuple(Topic)):
    subscriber = subscribing.choose(actor.user, f"{actor.user}@example.org", language, topics)
    subscriber.notices.all().delete()
    subscribing.confirm(subscriber)


def sent(minutes_later=0):
    Notice.objects.update(due_at=F("due_at") - timedelta(minutes=minutes_later))
    mail.outbox.clear()
    send_news()
    return list(mail.outbox)


def link(message, word):
    return re.search(rf"{SITE}(\S*{word}\S*)", message.body)[1]


def test_an_address_gets_nothing_but_its_link_until_that_is_followed(world):
    world.match("AB").file()
    browser_of(world.coaches["B"]).post(
        reverse("mail"), {"address": "b@example.org", "language": "en", "topics": list(Topic)}
    )
    (confirming,) = sent()
    Client().get(link(confirming, "confirm"))
    assert (confirming.to, sent()) == (["b@example.org"], [])
    assert "is confirmed" in text(Client().post(link(confirming, "confirm")))
    assert [message.subject for message in sent()] == ["Test League · A report to confirm"]
    subscribing.choose(world.coaches["B"].user, "other@example.org", "en", [])
    assert Client().post(link(confirming, "confirm")).status_code == 404


@pytest.mark.commits
def test_a_report_and_its_dispute_are_each_told_once_in_the_recipients_language(world):
    subscribe(world.coaches["A"]), subscribe(world.coaches["B"], "fr"), subscribe(world.coaches["C"])
    name_team(world.boss, world.teams["A"], "Grum's <Gitz> & Co", {})
    match = world.match("AB").file()
    at_once(send_news, send_news)
    (asking,) = mail.outbox
    assert (asking.to, asking.subject) == (["coach-B@example.org"], "Test League · Un rapport à confirmer")
    assert ("Grum's <Gitz> & Co" in asking.body, link(asking, "matches"), sent(60)) == (True, match.url(), [])
    reports.dispute(match.opponent, match.fixture, 1, "It was 2–1.\nBcc: x@example.org")
    (disputed,) = sent()
    assert (disputed.recipients(), "It was 2–1." in disputed.body) == (["coach-A@example.org"], True)
    match.file()
    assert [message.to for message in sent()] == [asking.to]


def test_decisions_come_in_one_mail_and_only_if_they_still_wait_after_a_while(loaded):
    camp = Campaign()
    subscribe(camp.coaches["A"])
    camp.fight(A1=65, B1=61).world.note("A2", xp=1)
    assert sent() == []
    camp.decide("A2", "advance", 3, 4, "stat:WS")
    (message,) = sent(10)
    assert [words in message.body for words in ("A pit fight for A1", "You hold B1", "advance for A2")] == [
        True,
        True,
        False,
    ]


def test_each_topic_can_be_turned_off_and_all_of_them_from_the_mail_itself(world):
    subscribe(world.coaches["B"], topics=[Topic.DISPUTE]), subscribe(world.coaches["C"])
    world.match("AB").file(), world.match("AC").file()
    (message,) = sent()
    assert (message.to, message.extra_headers["List-Unsubscribe"]) == (
        ["coach-C@example.org"],
        f"<{SITE}{link(message, 'stop')}>",
    )
    Client(enforce_csrf_checks=True).post(link(message, "stop"), {"List-Unsubscribe": "One-Click"})
    world.match("DC").file()
    assert sent() == []


def test_a_mail_server_that_is_down_loses_nothing(world, monkeypatch):
    def refuse(message):
        raise ConnectionRefusedError

    subscribe(world.coaches["B"])
    world.match("AB").file()
    with monkeypatch.context() as patch:
        patch.setattr(mail.EmailMessage, "send", refuse)
        send_news()
    assert [len(sent(minutes)) for minutes in (0, 2, 10_000)] == [0, 1, 0]


def test_the_site_will_not_write_to_a_stranger_without_end(world):
    client, choices = browser_of(world.boss), {"address": "x@example.org", "language": "en"}
    assert ["5 confirming links" in text(client.post(reverse("mail"), choices)) for _try in range(6)] == [False] * 5 + [
        True
    ]


def test_with_no_mail_server_nothing_is_kept_or_sent(world, settings):
    subscribe(world.coaches["B"])
    settings.SENDS_MAIL = False
    world.match("AB").file()
    assert (sent(), Notice.objects.count()) == ([], 0)
    assert "no mail server" in text(browser_of(world.boss).get(reverse("mail")))


@pytest.mark.server
@pytest.mark.parametrize("by_celery", [True, False], ids=["worker", "no-redis"])
def test_a_real_site_sends_through_its_mail_server(tmp_path, by_celery):
    received = []

    class Inbox:
        async def handle_DATA(self, server, session, envelope):
            received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    smtp = Controller(Inbox(), hostname="127.0.0.1", port=servers.free_port())
    env = servers.site_env(
        WHISTLEBOOK_DATA=tmp_path, WHISTLEBOOK_MAIL=f"smtp://127.0.0.1:{smtp.port}", WHISTLEBOOK_SWEEP_SECONDS=1
    )
    assert "needs WHISTLEBOOK_URL" in run(env, "check").stderr
    env["WHISTLEBOOK_URL"] = SITE
    asking = (
        "from news.subscribing import choose; choose(User.objects.create(username='Łukasz'), 'l@example.org', 'fr', [])"
    )
    with ExitStack() as running:
        smtp.start()
        running.callback(smtp.stop)
        if by_celery:
            env["REDIS_URL"] = running.enter_context(servers.redis(servers.free_port())).url
        running.enter_context(servers.serving(env))
        if by_celery:
            running.enter_context(servers.worker(env, "--beat"))
        run(env, "shell", "-c", asking)
        servers.wait_for(lambda: received, "the mail")
    assert (received[0]["Subject"], "Łukasz" in received[0].get_content()) == ("Confirmez votre adresse", True)


def test_a_waiting_notice_follows_its_readers_language_and_forgets_an_erased_name(world):
    subscribe(reader := world.coaches["B"])
    world.match("AB").file()
    collect(fresh(world.league))
    subscribing.choose(reader.user, f"{reader.user}@example.org", "fr", list(Topic))
    assert "Déposé par coach-A" in sent()[0].body
    erase(world.coaches["A"].user)
    assert (sent(), "coach-A" in Notice.objects.get().detail) == ([], False)


@pytest.mark.database
def test_a_link_outlives_the_sites_key(world, settings):
    subscribe(world.coaches["B"])
    world.match("AB").file()
    stop, settings.SECRET_KEY = link(sent()[0], "stop"), "another"
    assert "no more mail" in text(Client().post(stop))
    assert "no more mail" in text(Client().get(stop))


@pytest.mark.server
@pytest.mark.parametrize(
    ("server", "cause"),
    [("", "No mail server"), ("smtp://127.0.0.1:abc", "bad port"), ("x", "must start"), ("closed", "did not take")],
)
def test_a_mistake_in_the_mail_settings_is_told_in_one_line(tmp_path, server, cause):
    server = f"smtp://127.0.0.1:{servers.free_port()}" if server == "closed" else server
    env = servers.site_env(WHISTLEBOOK_DATA=tmp_path, WHISTLEBOOK_MAIL=server, WHISTLEBOOK_URL=SITE)
    (line,) = run(env, "sendtestemail", "a@example.org").stderr.splitlines()
    assert (cause in line, "WHISTLEBOOK_MAIL" in line) == (True, True)

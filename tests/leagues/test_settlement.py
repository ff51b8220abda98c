"""Exactly once, in the order of play, whatever goes wrong."""

from contextlib import suppress
from datetime import timedelta

import psycopg
import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from leagues import tasks
from leagues.models import Settlement
from leagues.services import dispatch, reports, settlement
from leagues.services.audit import verify_league
from ledger.clock import as_of
from tests.support.barrier import drain
from tests.support.world import at_once, browser_of, fresh, text
from tests.whistlebook.test_outages import as_django_raises
from whistlebook.blood_bowl import SETTLEMENT

pytestmark = pytest.mark.commits


@pytest.fixture
def sabotage():
    """Make the last step raise, for the fixtures put in the returned dict."""
    faults = {}

    def fail(match):
        if match.may_roll and match.fixture.pk in faults:
            raise faults[match.fixture.pk]
        return []

    SETTLEMENT.step("table").planners.append(fail)
    yield faults
    SETTLEMENT.step("table").planners.remove(fail)


def test_a_task_delivered_again_does_nothing(world):
    world.match("AB").hurt("B1").play(referee=world.referee, turns_near=30)
    before = (list(world.league.entries.values()), list(world.league.rolls.values()))
    tasks.settle(world.league.pk)
    tasks.sweep()
    assert (list(world.league.entries.values()), list(world.league.rolls.values())) == before


def test_eight_workers_at_once_settle_it_once(world, no_dispatch):
    match = world.match("AB").hurt("B1").play(referee=world.referee, turns_near=30)
    assert at_once(*[lambda: tasks.settle(world.league.pk)] * 8) == [None] * 8
    assert (match.status, fresh(world.referee).xp) == ("settled", 10)
    assert world.league.rolls.filter(question="casualty").count() == 1
    assert verify_league(world.league) == []


def test_the_sweep_picks_up_a_lost_message(world, no_dispatch):
    match = world.match("AB").play()
    assert "Its settlement is waiting" in text(browser_of(None).get(match.url()))
    tasks.sweep()
    assert match.status == "settled"


def test_a_broker_that_is_down_does_not_fail_the_confirmation(world, settings, monkeypatch):
    def refuse(league_id):
        raise ConnectionError

    match = world.match("AB").file()
    with monkeypatch.context() as patch:
        patch.setattr("leagues.services.dispatch.settings", type("Settings", (), {"REDIS_URL": "set"}))
        patch.setattr(dispatch, "publisher", dispatch.Publisher())
        patch.setattr(tasks.settle, "delay", refuse)
        assert browser_of(match.opponent).post(match.url("confirm"), {"revision": 1}).status_code == 302
    assert match.status == "confirmed"


def test_a_failure_leaves_nothing_half_done_and_five_park_it(world, no_dispatch, sabotage):
    match = world.match("AB").hurt("B1").play(referee=world.referee, turns_near=30)
    sabotage[match.pk] = ValueError("broken step")
    states = []
    for _ in range(6):
        tasks.sweep()
        states.append(Settlement.objects.values_list("state", "tries").get())
    assert states == [("waiting", 1), ("waiting", 2), ("waiting", 3), ("waiting", 4), ("parked", 5), ("parked", 5)]
    assert (world.kinds(cause="report"), world.league.rolls.count(), fresh(world.referee).xp) == ([], 0, 0)
    boss = browser_of(world.boss)
    assert "failed and is parked" in text(boss.get("/"))
    assert "broken step" in text(boss.get(match.url()))
    assert "broken step" not in text(browser_of(match.filer).get(match.url()))

    sabotage.clear()
    boss.post(match.url("retry"))
    tasks.sweep()
    assert (match.status, fresh(world.referee).xp) == ("settled", 10)


def test_a_try_that_kills_its_worker_still_counts(world, no_dispatch, sabotage):
    match = world.match("AB").play()
    sabotage[match.pk] = SystemExit()
    for _ in range(5):
        with pytest.raises(SystemExit):
            tasks.sweep()
    tasks.sweep()
    assert Settlement.objects.get().state == "parked"


@pytest.mark.parametrize(
    "stop", [SystemExit(), as_django_raises(psycopg.errors.AdminShutdown())], ids=["kill", "outage"]
)
def test_five_interrupted_tries_are_followed_by_rarer_ones_until_it_settles(world, no_dispatch, sabotage, stop):
    match = world.match("AB").hurt("B1").play(referee=world.referee, turns_near=30)
    sabotage[match.pk], confirmed_at = stop, Settlement.objects.get().confirmed_at

    def tries_after(seconds):
        with as_of(confirmed_at + timedelta(seconds=seconds)), suppress(SystemExit, OperationalError):
            tasks.sweep()
        return Settlement.objects.get().tries

    assert [tries_after(0) for _ in range(7)] == [1, 2, 3, 4, 5, 5, 5]
    assert "It is still tried" in text(browser_of(world.boss).get(match.url()))
    assert [tries_after(seconds) for seconds in (59, 60, 119, 120, 239)] == [5, 6, 6, 7, 7]
    sabotage.clear()
    assert (tries_after(240), match.status, fresh(world.referee).xp) == (8, "settled", 10)
    assert verify_league(world.league) == []


def test_a_report_that_fails_of_itself_is_not_tried_again_however_long_it_waits(world, no_dispatch, sabotage):
    match = world.match("AB").play()
    sabotage[match.pk] = ValueError("broken step")
    Settlement.objects.update(state="parked", tries=5, error=settlement.INTERRUPTED)
    with as_of(Settlement.objects.get().confirmed_at + timedelta(days=365)):
        for _ in range(3):
            tasks.sweep()
    assert Settlement.objects.values_list("state", "tries", "error").get() == ("parked", 6, "ValueError: broken step")


@pytest.mark.parametrize(
    ("pair", "same_referee", "status"),
    [("AC", False, "confirmed"), ("CD", True, "confirmed"), ("CD", False, "settled")],
)
def test_a_parked_report_holds_back_only_its_own_teams_and_referee(world, no_dispatch, pair, same_referee, status):
    world.match("AB").play(days_ago=5, referee=world.referee)
    Settlement.objects.update(state="parked")
    later = world.match(pair).play(days_ago=1, referee=world.referee if same_referee else None)
    tasks.sweep()
    assert later.status == status


@pytest.mark.parametrize("way_out", ["confirm", "dispute", "release"])
def test_a_report_waits_for_an_earlier_one_of_its_teams(world, way_out):
    earlier = world.match("AB").type(days_ago=8).file()
    later = world.match("AC")
    assert "An earlier match is not settled yet" in text(browser_of(later.filer).get(later.url("draft")))
    later.play(days_ago=1)
    assert f"have to settle first: {earlier.fixture}" in text(browser_of(None).get(later.url()))
    assert Settlement.objects.get().tries == 0
    if way_out == "confirm":
        earlier.confirm()
    elif way_out == "dispute":
        reports.dispute(earlier.opponent, earlier.fixture, 1, "Wrong.")
    else:
        settlement.release(world.boss, later.fixture)
    drain()
    assert later.status == "settled"
    assert ("out of order by boss" in text(browser_of(None).get(later.url()))) == (way_out == "release")


def test_the_order_of_play_is_the_date_played_not_the_order_of_entry(world, no_dispatch):
    later, earlier = world.match("AB").play(days_ago=1), world.match("AC").play(days_ago=8)
    tasks.sweep()
    settled = world.league.entries.filter(kind="table.result").values_list("revision__fixture", flat=True)
    assert list(settled) == [earlier.pk, earlier.pk, later.pk, later.pk]


def test_a_full_match_settles_in_under_eighty_queries(world, no_dispatch):
    match = world.match("AB").hurt("B1", "block", "A1").hurt("B2", "block", "A2").hurt("A3", "referee")
    for act, shirt in [("touchdown", "A4"), ("touchdown", "A5"), ("touchdown", "B5"), ("mvp", "A1"), ("mvp", "B9")]:
        match.tap(act, shirt)
    match.tap("send-off", "B7", "referee")
    match.play(referee=world.referee, turns_near=30, injury="roll")
    with CaptureQueriesContext(connection) as queries:
        tasks.settle(world.league.pk)
    assert match.status == "settled"
    assert len(queries) <= 80

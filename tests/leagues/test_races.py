"""Writes that meet. The races of confirmations and of purchases are with those services' tests."""

import threading

import pytest
from django.db import connection

from chaos.checks import audit
from leagues import tasks
from leagues.errors import Refused
from leagues.models import Settlement
from leagues.services import corrections
from tests.support.world import World, at_once, fresh
from whistlebook.blood_bowl import SETTLEMENT

pytestmark = pytest.mark.commits


@pytest.fixture
def mid_settlement():
    """`mid_settlement(job)` starts a job when a settlement has rolled its dice, and posted nothing yet."""
    rolled, writing = threading.Event(), threading.Event()

    def pause(match):
        if match.may_roll and not rolled.is_set():
            rolled.set()
            assert writing.wait(60)
        return []

    def announce(execute, sql, *args):
        if sql.startswith("BEGIN") or "FOR NO KEY UPDATE" in sql:  # How each database takes the league's lock.
            writing.set()
        return execute(sql, *args)

    def race(job):
        def late():
            assert rolled.wait(60)
            with connection.execute_wrapper(announce):
                return job()

        SETTLEMENT.step("table").planners.append(pause)
        try:
            return at_once(tasks.sweep, late)
        finally:
            SETTLEMENT.step("table").planners.remove(pause)

    return race


def test_a_correction_during_the_next_matchs_settlement_keeps_both(world, no_dispatch, mid_settlement):
    first = world.match("AB").scores("A1").play(days_ago=8, referee=world.referee, turns_near=30)
    tasks.sweep()
    second = world.match("AC").scores("A1").hurt("C1").play(days_ago=1, referee=world.referee, turns_near=30)
    first.correcting("touchdown").scores("B1")
    assert mid_settlement(first.correct) == [None, first]
    assert (world.player("A1").spp, world.player("B1").spp, fresh(world.referee).xp) == (3, 3, 20)
    assert dict(world.points()) == {"A": 3, "B": 3, "C": 0, "D": 0}
    assert audit([second.pk], []) == []


def test_a_correction_begun_during_its_own_settlement_waits_for_it_and_keeps_its_dice(
    world, no_dispatch, mid_settlement
):
    match = world.match("AB").scores("A1").hurt("B1").play()
    with pytest.raises(Refused, match="no settled report"):
        corrections.begin(world.boss, match.fixture)

    def correct():
        match.correcting("touchdown").scores("A2")
        return list(world.league.rolls.values()), match.correct()

    settled, (rolls, _match) = mid_settlement(correct)
    assert (settled, world.player("A1").spp, world.player("A2").spp) == (None, 0, 3)
    assert list(world.league.rolls.values()) == rolls != []
    assert list(Settlement.objects.order_by("pk").values_list("state", flat=True)) == ["corrected", "done"]
    assert audit([], []) == []


def test_twenty_writers_each_file_confirm_and_settle_a_report(site, settings):
    """On SQLite they queue for one write lock."""
    settings.REDIS_URL = ""
    world = World.of_scores(7)
    matches = [world.match(pair) for pair in world.to_play()[:20]]
    assert at_once(*(lambda match=match: match.ends(1, 0) for match in matches)) == matches
    assert [match.status for match in matches] == ["settled"] * 20
    assert sum(points for _team, points in world.points()) == 60
    assert audit([match.pk for match in matches], []) == []

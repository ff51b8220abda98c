"""The busiest pages take 20 queries at most and a settlement 80, and no more as a league grows."""

import pytest
from django.core.cache import caches
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from benchmarks import leagues
from benchmarks.site import jobs
from leagues import tasks
from leagues.access import Actor
from leagues.conflicts.outlook import Outlook, owner
from leagues.conflicts.search import find
from leagues.models import Round
from leagues.services import reports
from leagues.services.audit import verify_league
from ledger.dice import seeded
from tests.support.world import browser_of, statements

MOST = 20


@pytest.mark.sweep
@pytest.mark.database
@pytest.mark.parametrize("size", [leagues.Size(1, 4, 2), leagues.Size(2, 6, 3)], ids=["small", "larger"])
def test_for_a_coach_a_commissioner_and_a_visitor(site, monkeypatch, size):
    monkeypatch.setattr(
        "leagues.services.reports.dispatch_settlements", lambda pk: transaction.on_commit(lambda: tasks.settle(pk))
    )
    with seeded(1):
        leagues.blood_bowl(size)
        leagues.mordheim(size)
    counts = {}
    for name, (path, competitor) in jobs.seven_pages().items():
        boss = User.objects.get(username="campaigner" if name == "warband" else leagues.COMMISSIONER)
        for role, client in [
            ("coach", browser_of(competitor.coach)),
            ("commissioner", browser_of(boss)),
            ("visitor", browser_of(None)),
        ]:
            caches["pages"].clear()
            with CaptureQueriesContext(connection) as queries:
                page = client.get(path)
            assert page.status_code == 200
            counts[name, role] = len(queries)
        for client in (browser_of(None), browser_of(competitor.coach), browser_of(boss)) if name != "home" else ():
            with CaptureQueriesContext(connection) as queries:
                client.get(path)
            assert len(queries) <= 3, (
                f"{name} is not shared: it takes more than the session, the account and the league."
            )
    assert {key: count for key, count in counts.items() if count > MOST} == {}


@pytest.mark.database
def test_rounds_filed_before_any_is_settled_list_every_conflict_once_within_eighty_queries(
    site, no_dispatch, monkeypatch
):
    with seeded(1):
        with monkeypatch.context() as patch:
            patch.setattr(
                "leagues.services.reports.dispatch_settlements",
                lambda pk: transaction.on_commit(lambda: tasks.settle(pk)),
            )
            league = leagues.blood_bowl(leagues.Size(1, 8, 4), unplayed=6)
        boss, counts = Actor.of(User.objects.get(username=leagues.COMMISSIONER), league), []
        for round_ in Round.objects.filter(number__range=(2, 5)):
            leagues.file_round(boss, round_)
        everyone = list(map(owner, league.competitors.all()))
        for fixture in league.fixtures.filter(round__number__range=(2, 5)).with_details():
            reports.confirm(boss, fixture, 1)
            with CaptureQueriesContext(connection) as queries:
                tasks.settle(league.pk)
            counts.append(len(queries))
            listed = league.conflicts.filter(holds=True).values_list("key", flat=True)
            assert sorted(listed) == sorted(find(Outlook(league, everyone)))
    assert (len(counts), verify_league(league)) == (16, [])
    assert {conflict.data["why"] for conflict in league.conflicts.all()} == {"out", "dead"}
    assert max(counts) <= 80


def test_a_settlements_dice_are_stored_in_one_query_and_each_entry_names_its_own(world, no_dispatch):
    match = world.match("AB")
    for number in range(1, 9):
        match.hurt(f"B{number}")
    reports.confirm(match.opponent, match.file().fixture, 1)
    with statements() as queries:
        tasks.settle(world.league.pk)
    assert sum(sql.startswith('INSERT INTO "ledger_roll"') for sql in queries) == 1
    for entry in (injuries := world.league.entries.filter(kind="player.injured")):
        rolls = world.league.rolls.filter(pk__in=[throw.roll for throw in entry.throws])
        assert {roll.occasion.split("/")[1] for roll in rolls} == {f"player:{entry.subject_id}"}
    assert (len(injuries), verify_league(world.league)) == (8, [])

"""The life of a report."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied

from leagues import tasks
from leagues.errors import Refused
from leagues.models import League, Revision, Role, Settlement
from leagues.seasons.table import standings
from leagues.services import people, reports
from tests.support.barrier import drain
from tests.support.world import World, at_once, browser_of, fresh, text


@pytest.mark.parametrize("pair", ["AB", "BA"])
@pytest.mark.parametrize("each", [0, 1])
def test_either_coach_can_file_a_draw(world, pair, each):
    match = world.match(pair)
    for shirt in ["A1", "B1"] * each:
        match.tap("touchdown", shirt)
    match.play()
    assert match.revision.score == [each, each]
    rows = [(row.place, str(row.entrant), row.entrant.points) for row in standings(world.league, world.season)]
    assert rows == [(1, "Team A", 1), (1, "Team B", 1), (3, "Team C", 0), (3, "Team D", 0)]


def test_a_score_that_the_touchdowns_do_not_add_up_to_cannot_be_filed(world):
    match = world.match("AB")
    match.tap("touchdown", "A1")
    match.tap("touchdown", "B1")
    with pytest.raises(Refused, match="adds up to 1–1"):
        reports.file_report(match.filer, match.fixture, [2, 1])
    assert match.status == "draft"


@pytest.mark.commits
def test_a_double_tap_files_one_report(world):
    match = world.match("AB")
    first, second = match.fixture, match.fixture
    results = at_once(
        *(lambda fixture=fixture: reports.file_report(match.filer, fixture, [0, 0]) for fixture in (first, second))
    )
    assert results == [Revision.objects.get()] * 2


@pytest.mark.commits
def test_two_confirmations_settle_once(world):
    match = world.match("AB").type(referee=world.referee, turns_near=30).file()
    results = at_once(*(lambda who=who: reports.confirm(who, match.fixture, 1) for who in (match.opponent, world.boss)))
    drain()
    assert results == [Settlement.objects.get()] * 2
    assert fresh(world.referee).xp == 10


@pytest.mark.commits
def test_twenty_taps_at_once_all_land(world):
    match = world.match("AB")
    at_once(*[lambda: match.tap("completion", "A1")] * 20)
    assert match.event_taps.count() == 20


def test_the_filer_cannot_confirm_or_dispute_and_the_opponent_cannot_take_back(world):
    match = world.match("AB").file()
    for attempt in (
        lambda: reports.confirm(match.filer, match.fixture, 1),
        lambda: reports.dispute(match.filer, match.fixture, 1, "No."),
        lambda: reports.take_back(match.opponent, match.fixture, 1),
    ):
        with pytest.raises(PermissionDenied):
            attempt()
    assert match.status == "submitted"


def test_a_dispute_sends_it_back_to_draft_with_its_reason_and_its_events(world):
    match = world.match("AB")
    match.tap("touchdown", "A1")
    match.file()
    client = browser_of(match.opponent)
    assert "Say what is wrong" in text(client.post(match.url("dispute"), {"revision": 1, "reason": " "}))
    client.post(match.url("dispute"), {"revision": 1, "reason": "We scored too."})
    assert "Disputed by coach-B: We scored too." in text(browser_of(match.filer).get("/"))
    match.tap("touchdown", "B1")
    match.play()
    assert [sorted(revision.score) for revision in Revision.objects.all()] == [[0, 1], [1, 1]]


def test_a_confirmation_names_a_revision_and_any_edit_cancels_it(world):
    match = world.match("AB").file()
    reports.take_back(match.filer, match.fixture, 1)
    match.tap("touchdown", "A1")
    match.file()
    with pytest.raises(Refused, match="changed since you read it"):
        reports.confirm(match.opponent, match.fixture, 1)
    assert match.status == "submitted"


def test_a_late_dispute_is_refused_and_its_reason_is_kept_on_the_page(world):
    match = world.match("AB").play()
    page = text(browser_of(match.opponent).post(match.url("dispute"), {"revision": 1, "reason": "Too late."}))
    assert "already been confirmed" in page
    assert "Too late." in page


def test_a_filed_report_takes_no_more_taps(world):
    match = world.match("AB").file()
    with pytest.raises(Refused, match="already been filed"):
        match.tap("touchdown", "A1")


def test_a_commissioner_confirming_his_own_match_is_flagged_publicly(world):
    people.change_role(world.boss, world.coaches["A"].member, Role.COMMISSIONER)
    own, answered, neutral = world.match("AB").file(), world.match("CA").file(), world.match("BD").file()
    for match in (own, answered, neutral):
        reports.confirm(world.coaches["A"], match.fixture, 1)
    flagged = ["own match" in text(browser_of(None).get(match.url())) for match in (own, answered, neutral)]
    assert flagged == [True, False, False]


@pytest.mark.parametrize(
    ("days", "waited", "status"), [(3, 2.999, "submitted"), (3, 3, "settled"), (None, 400, "submitted")]
)
def test_a_league_may_confirm_by_silence(world, clock, days, waited, status):
    League.objects.update(confirm_after_days=days)
    match = world.match("AB").file()
    clock.shift(timedelta(days=waited))
    tasks.sweep()
    drain()
    assert match.status == status
    confirmations = world.league.journal.filter(kind="report.confirmed").values_list("author", "new")
    assert list(confirmations) == [(None, {"revision": 1, "by_silence": True})] * (status == "settled")
    assert ("Confirmed by silence" in text(browser_of(None).get(match.url()))) == (status == "settled")


def test_the_opponent_sees_a_striking_off_before_confirming(world):
    match = world.match("AB").hurt("B2").type(referee=world.referee, turns_near=7).file()
    client = browser_of(match.opponent)
    assert "Whistler Struck off for good" in text(client.get("/"))
    page = text(client.get(match.url()))
    assert "If this is confirmed Whistler Struck off for good: near the ball in only 7 of 32 turns" in page
    assert "Injury: to be rolled" in page
    assert not world.league.rolls.exists()
    assert fresh(world.referee).is_active


def test_the_qr_address_signs_the_opponent_in_without_revealing_a_private_match(site):
    match = World(is_public=False).match("AB").file()
    assert f'value="http://testserver/m/{match.pk}/"' in browser_of(match.filer).get(match.url()).content.decode()
    for pk in (match.pk, 10**6):
        assert browser_of(None).get(f"/m/{pk}/").url == f"/accounts/login/?next=/m/{pk}/"
    assert browser_of(match.opponent).get(f"/m/{match.pk}/").url == match.url()

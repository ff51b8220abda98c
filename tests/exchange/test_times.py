"""A result keeps the time that its file gives, or is refused."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from leagues.models import Revision
from tests.exchange.files import attempt, bring
from tests.support.world import found

NOW = datetime(2026, 5, 20, 8, 5, tzinfo=UTC)  # 10:05 in Paris.


@pytest.fixture
def boss(site, monkeypatch):
    boss = found(time_zone="Europe/Paris")
    bring(boss, "Team,Race\nA,Orc\nB,Orc\n")
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    return boss


def sheet(day, time, score="1-0"):
    return f"Home,Away,Score,Date,Time\nA,B,{score},{day},{time}\n"


@pytest.mark.parametrize(
    ("day", "time", "column"),
    [
        ("2026-05-20", "20:30", "E (Time)"),
        ("2026-05-20 20:30", "", "D (Date)"),
        ("2026-05-21", "09:00", "D (Date)"),
        ("2026-05-21", "", "D (Date)"),
    ],
)
def test_a_result_from_the_future_is_refused_with_its_row_and_column(boss, day, time, column):
    assert list(attempt(boss, sheet(day, time)).review.problems) == [
        f"Row 2, column {column}: This is in the future, but the match has a result. "
        "In the league’s time zone it is now 20 May 2026, 10:05."
    ]
    assert Revision.objects.count() == 0


@pytest.mark.parametrize(("time", "hour"), [("09:30", 7), ("10:30", 8)])
def test_a_time_that_a_report_could_have_is_kept_as_it_is(boss, time, hour):
    bring(boss, sheet("2026-05-20", time))
    assert Revision.objects.get().played_at == NOW.replace(hour=hour, minute=30)


def test_a_result_of_this_morning_with_no_time_is_not_put_in_the_future(boss):
    bring(boss, sheet("2026-05-20", ""))
    assert Revision.objects.get().played_at == NOW


@pytest.mark.database
def test_a_fixture_can_be_for_later_today(boss):
    bring(boss, sheet("2026-05-20", "20:30", score=""))
    assert boss.league.fixtures.get().scheduled_at == NOW.replace(hour=18, minute=30)

"""A league that changes its time zone moves no match."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from leagues.reports.drafts import open_draft
from leagues.services import corrections
from leagues.services.leagues import save_settings
from tests.leagues.test_draft_page import Phone
from tests.support.world import World, text

EVENING, MOMENT = "2024-07-01T21:30", datetime(2024, 7, 1, 19, 30, tzinfo=UTC)


@pytest.fixture
def world(site):
    return World(time_zone="Europe/Paris")


def move(world):
    world.league.time_zone = "America/New_York"
    save_settings(world.boss, world.league, [])


def test_a_draft_keeps_its_moment_and_its_open_page_follows(world):
    match = world.match("AB")
    phone = Phone(match, match.filer)
    phone.type(played_at=EVENING)
    move(world)
    assert 'value="2024-07-01T15:30"' in phone.poll().content.decode()
    assert open_draft(match.fixture).played_at == MOMENT


@pytest.mark.parametrize("is_dated", [True, False])
def test_a_page_that_still_shows_the_old_zone_does_not_move_the_match(world, is_dated):
    match = world.match("AB")
    phone = Phone(match, match.filer)
    if is_dated:
        phone.type(played_at=EVENING)
    move(world)
    assert ("changed from another screen" in text(phone.file())) == is_dated  # Now is now in any zone.
    if is_dated:
        Phone(match, match.filer).file()
    expected = MOMENT if is_dated else timezone.now()
    assert abs(match.fixture.report.filed.played_at - expected) < timedelta(minutes=30)


@pytest.mark.parametrize("was_begun", [True, False])
def test_a_correction_leaves_a_settled_match_where_it_was(world, was_begun):
    match = world.match("AB").play(played_at=EVENING)
    if was_begun:
        match.correcting()
    move(world)
    corrections.abandon(world.boss, match.fixture)
    assert match.correcting().scores("A1").correct().revision.played_at == MOMENT


@pytest.mark.database
def test_a_mistyped_date_stays_as_it_was_typed(world):
    match = world.match("AB").type(played_at="soon")
    move(world)
    assert match.fixture.report.values["played_at"] == "soon"

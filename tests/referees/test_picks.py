"""Changing the picks on a proposal's own page."""

import pytest

from referees.models import Assignment
from referees.rules.board import Weights
from referees.services import availability
from referees.services.assignments import assign
from referees.services.corps import appoint
from tests.support.pageforms import forms_on
from tests.support.world import browser_of, text


class Page:
    """Round 1 has two fixtures, and three referees who may take one each."""

    def __init__(self, world):
        self.world, self.client = world, browser_of(world.boss)
        availability.set_aims(world.boss, Weights(), 1)
        self.spare = appoint(world.boss, "Spare", "orc")
        self.third = appoint(world.boss, "Third", "norse")
        self.round = world.season.rounds.first()
        self.fixtures = list(self.round.fixtures.with_details())
        self.read(self.client.get(world.url("proposal", self.round)))

    def read(self, response):
        (self.form,) = (form for form in forms_on(response) if "seen" in form.values)
        self.shown = [line.chosen for _round, lines in response.context["rounds"] for line in lines]

    def send(self, *referees):
        picks = zip(self.fixtures, referees, strict=False)
        return self.form.send(self.client, {f"pick-{row.pk}": referee.pk if referee else "" for row, referee in picks})

    @property
    def saved(self):
        rows = {row.fixture_id: (row.referee, row.pinned) for row in Assignment.objects.all()}
        return [rows.get(fixture.pk) for fixture in self.fixtures]


@pytest.fixture
def page(world):
    return Page(world)


@pytest.mark.database
def test_a_pick_changed_to_no_referee_stays_empty_and_a_second_tap_is_idle(page):
    for _tap in range(2):
        assert "not saved" not in text(page.send(None))
        assert page.saved == [None, (page.shown[1], False)]


def test_changed_picks_are_pinned_and_on_record_as_chosen_by_hand(page):
    first, second = page.shown
    page.send(second, first)
    assert page.saved == [(second, True), (first, True)]
    assert [row.new["how"] for row in page.world.league.journal.filter(kind="referee.assigned")] == ["hand", "hand"]


def test_a_pick_past_a_limit_saves_nothing_and_stays_in_its_field(page):
    second = page.shown[1]
    refused = page.send(second)
    assert f"Nothing was saved. {second} has no room left in this round" in text(refused)
    page.read(refused)
    assert (page.shown, page.saved) == ([second, second], [None, None])


def test_an_outdated_page_keeps_the_changed_picks_in_the_new_proposal(page):
    assign(page.world.boss, page.fixtures[1], page.third)
    availability.declare_interest(page.world.boss, page.spare, page.world.teams["A"])
    refused = page.send(None, page.shown[1])
    assert "so it was not saved" in text(refused)
    page.read(refused)
    assert (page.shown, page.saved) == ([None, page.third], [None, (page.third, True)])


@pytest.mark.parametrize(("value", "status"), [("x", 400), ("9" * 19, 400), ("999999", 200), ("0", 200)])
def test_a_pick_that_is_no_referee_of_the_league_saves_nothing(page, value, status):
    sent = {"seen": page.form.values["seen"], f"pick-{page.fixtures[0].pk}": value}
    assert page.client.post(page.world.url("proposal", page.round), sent).status_code == status
    assert page.saved == [None, None]

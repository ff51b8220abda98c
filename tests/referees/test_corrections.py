"""Corrections in a referee's career."""

import pytest

from leagues.services import conflicts, corrections
from leagues.services.audit import verify_league
from referees.entries import kinds
from referees.models import Departure
from referees.services.advances import take_advance
from referees.services.assignments import assign
from referees.services.corps import appoint, move
from tests.support.world import browser_of, found, fresh, text


def test_a_match_corrected_to_another_referee_takes_its_xp_and_its_striking_off_along(world):
    first, second = world.referee, appoint(world.boss, "Second", "orc")
    assign(world.boss, world.match("AC").fixture, first)
    assign(world.boss, world.match("AD").fixture, second)
    match = world.match("AB")
    match.tap("send-off", "A1", "referee")
    match.play(referee=first, turns_near=2)
    match.correcting().type(referee=second).correct()
    careers = [
        (referee.matches, referee.xp, referee.struck_off, referee.assignments.count())
        for referee in map(fresh, (first, second))
    ]
    assert careers == [(0, 0, False, 1), (1, 5, True, 0)]
    assert ([departure.referee for departure in Departure.objects.all()], verify_league(world.league)) == ([second], [])
    page = browser_of(None).get(first.get_absolute_url())
    assert (page.context["outings"], page.context["chart"].points) == ([], [])
    assert "Cancelled: Struck off for good" in text(page)


@pytest.mark.database
def test_a_striking_off_whose_figures_are_corrected_is_told_once(world):
    match = world.match("AB").play(referee=world.referee, turns_near=2)
    match.correcting().type(turns_near=3).correct()
    assert (Departure.objects.count(), fresh(world.referee).struck_off) == (1, True)


def test_an_advance_that_a_correction_brings_forward_is_announced_once(world):
    first = world.match("AB").play(days_ago=2, referee=world.referee, turns_near=20)
    world.match("CD").play(days_ago=1, referee=world.referee, turns_near=30)
    first.correcting().type(turns_near=30).correct()
    told = world.league.entries.standing().filter(kind="referee.levelled", data__nth=1)
    assert (told.count(), fresh(world.referee).xp) == (1, 20)


@pytest.mark.database
def test_an_advance_whose_xp_are_gone_is_reversed_with_its_racial_skill(world):
    match = world.match("AB").play(referee=world.referee, turns_near=30)
    take_advance(world.boss, world.referee, 1, {"advance": 1, "advance_again": 2, "racial": 1}, "block")
    match.correcting().type(turns_near=20).correct()
    assert (len(fresh(world.referee).skill_keys), world.conflicts()) == (2, ["referee.unearned"])
    (shown,) = browser_of(world.boss).get(world.url("conflicts")).context["open"]
    assert sorted(line.entry.kind for line in shown.move) == sorted([kinds.ADVANCED, kinds.RACIAL_SKILL])
    conflicts.reverse(world.boss, world.league.conflicts.get())
    referee = fresh(world.referee)
    assert (referee.xp, referee.advances, referee.skill_keys, world.conflicts()) == (0, 0, [], [])
    match.correcting().type(turns_near=30).correct()
    take_advance(world.boss, world.referee, 1, {"advance": 1, "advance_again": 2, "racial": 1}, "block")
    assert fresh(world.referee).advances == 1


def test_a_death_corrected_in_conflicts_with_his_later_matches(world):
    first = world.match("AB").play(days_ago=9, referee=world.referee)
    later = world.match("CD").play(days_ago=2, referee=world.referee, turns_near=30)
    first.correcting().type(injury="dead")
    assert "His career had ended before this match" in text(browser_of(world.boss).get(first.url("correction")))
    first.correct()
    assert (fresh(world.referee).dead, fresh(world.referee).xp, world.conflicts()) == (True, 0, ["referee.gone"])
    corrections.mend(world.boss, world.league.conflicts.get())
    later.correct()
    assert (fresh(world.referee).xp, fresh(world.referee).matches, world.conflicts()) == (0, 1, [])


@pytest.mark.database
def test_a_match_not_credited_to_him_is_once_he_is_back(world):
    first = world.match("AB").type(days_ago=9, referee=world.referee, injury="dead").file()
    later = world.match("CD").type(days_ago=2, referee=world.referee, turns_near=30).file()
    first.confirm()
    later.confirm()
    assert fresh(world.referee).xp == 0
    first.void()
    assert (fresh(world.referee).is_active, fresh(world.referee).xp, world.conflicts()) == (True, 10, [])


def test_a_niggling_injury_corrected_in_worsens_his_later_roll(world):
    first = world.match("AB").play(days_ago=9, referee=world.referee)
    world.match("CD").play(days_ago=2, referee=world.referee, injury="dice", casualty=10)
    assert fresh(world.referee).niggling == 0
    first.correcting().type(injury="niggling").correct()
    assert fresh(world.referee).niggling == 2


def test_an_advance_is_announced_by_the_match_that_now_earns_it(world):
    def announced():
        return [entry.revision.fixture_id for entry in world.league.entries.standing().filter(kind="referee.levelled")]

    first = world.match("AB").play(days_ago=9, referee=world.referee, turns_near=30)
    later = world.match("CD").play(days_ago=2, referee=world.referee, turns_near=30)
    assert announced() == [first.pk, later.pk]
    first.correcting().type(turns_near=16).correct()
    assert announced() == [later.pk]


@pytest.mark.database
def test_a_referee_who_has_moved_stays_moved_and_the_commissioner_is_told(world):
    match = world.match("AB").play(referee=world.referee, turns_near=2)
    arrived = move(world.boss, fresh(world.referee), found("Elsewhere").league, "Whistler")
    assert match.correcting().scores("A1").correct().world.conflicts() == []
    match.correcting().type(turns_near=30).correct()
    assert (fresh(world.referee).is_active, fresh(arrived).xp, world.conflicts()) == (False, 0, ["referee.moved"])

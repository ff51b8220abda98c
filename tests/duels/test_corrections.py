"""Correcting and voiding bouts, and what that does to later ones."""

import pytest

from duels.models import DuelRules
from leagues.services import corrections
from ledger.models import Roll
from tests.support.world import browser_of, text


def test_a_bout_is_corrected_on_its_sheet_and_keeps_the_dice_that_followed_it(club, loaded):
    loaded(4, 4, 4)
    match = club.match("AB").type(days_ago=1).begin().move("A", "attack", 5, 20, 6).move("B", "yield").play()
    match.correcting().undo().undo().move("A", "attack", 5, 20, 3).move("A", "yield").correct()
    assert (club.condition("B").lost, club.points()[0], Roll.objects.count()) == (2, ("B", 3), 3)


def test_an_abandoned_correction_puts_the_sheet_back(club):
    match = club.match("AB").begin().move("A", "attack", 5, 20, 6).move("B", "yield").play()
    steps = match.section.steps
    corrections.abandon(club.boss, match.correcting().undo().undo().fixture)
    assert match.correcting().section.steps == steps


def test_a_correction_keeps_the_rules_that_the_bout_was_fought_under(club):
    match = club.match("AB").on_paper("A", life_B=20, critical_B_1="11").play()
    DuelRules.objects.update(detailed_criticals=False)
    assert match.correcting().problems == []


@pytest.mark.database
def test_a_voided_death_brings_him_back(club):
    match = club.match("AB").on_paper("A", "death", life_B=0).play().void()
    assert (club.condition("B").dead, match.section.why_no_bout, club.conflicts()) == (False, "", [])


def test_a_later_bout_stands_and_is_flagged_when_its_start_no_longer_holds(club):
    first = club.match("AB").on_paper("A", days_ago=5, life_B=20).play()
    club.match("BC").on_paper("B", days_ago=4, life_B=15).play()
    assert club.conflicts() == []
    first.correcting().on_paper("A", life_B=25).correct()
    assert (club.conflicts(), club.condition("B", 4).lost) == (["fighter.otherwise"], 10)
    first.correcting().on_paper("A", "death", life_B=0).correct()
    assert club.conflicts() == ["fighter.dead"]
    assert "This fighter had died before this bout" in text(browser_of(club.boss).get(club.url("conflicts")))
    first.correcting().on_paper("A", life_B=20).correct()
    assert club.conflicts() == []


def test_a_late_report_goes_before_the_bouts_that_followed_it(club):
    later = club.match("BC").type(days_ago=1).begin()
    club.match("AB").on_paper("A", days_ago=2, life_B=20).play()
    assert "began this bout in another condition" in text(browser_of(later.filer).get(later.url("bout")))
    later.move("C", "yield").play()
    assert club.conflicts() == ["fighter.otherwise"]


def test_two_bouts_in_the_same_minute_raise_no_conflict(club):
    for pair, life in (("AB", 20), ("CB", 10)):
        club.match(pair).on_paper(pair[0], life_B=life).play(played_at="2026-01-05T20:00")
    assert club.conflicts() == []


def test_a_bout_fought_before_an_earlier_one_is_settled_does_not_cure_him(club):
    earlier = club.match("AB").on_paper("A", "incapacity", days_ago=1, life_B=3).file()
    later = club.match("BC")
    assert "An earlier match is not settled yet" in text(browser_of(later.filer).get(later.url("bout")))
    later.on_paper("B", life_B=29).file()
    earlier.confirm()
    later.confirm()
    assert (club.condition("B").lost, club.conflicts()) == (27, ["fighter.otherwise"])

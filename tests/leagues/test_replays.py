"""The dice of a voided match: the same if it is reported again, and new if it is played again."""

from datetime import timedelta

import pytest

from leagues.errors import Refused
from leagues.reports.dice import RunDice
from leagues.services import reports
from leagues.services.audit import verify_league
from ledger.dice import D6
from shootout.services.moves import toss_occasion
from teams.rules.events import Given
from teams.services.aftermath import call_apothecary
from teams.services.events import give_injury
from teams.services.lineups import roll_crowds
from tests.duels.club import Club
from tests.support.world import browser_of, text
from tests.warbands.campaign import Campaign
from warbands.services.deciding import find


def casualty(world):
    return world.league.entries.standing().get(kind="player.injured").throws[0].value


@pytest.fixture
def voided(world, loaded):
    loaded(15)
    match = world.match("AB").hurt("B1").play(days_ago=3).void()
    loaded(2)
    return match


def test_a_replay_gets_new_dice_and_keeps_them(world, voided, loaded):
    voided.hurt("B1").file()
    assert "This is a replay" in text(browser_of(voided.opponent).get(voided.url()))
    voided.confirm()
    loaded(9)
    seen = [casualty(world)]
    voided.correcting().type(days_ago=3).correct()
    seen.append(casualty(world))
    voided.void().hurt("B1").play(days_ago=3)
    seen.append(casualty(world))
    voided.void().hurt("B1").play()
    assert [*seen, casualty(world)] == [2, 2, 2, 9]
    assert not verify_league(world.league)


def test_a_match_reported_again_keeps_its_dice_under_their_released_names(world, voided):
    voided.hurt("B1").play(days_ago=3)
    assert casualty(world) == 15
    assert {roll.occasion.split("/")[0] for roll in world.league.rolls.all()} == {f"fixture:{voided.pk}"}


def test_a_replay_that_is_taken_back_stays_one(world, voided):
    reports.take_back(voided.filer, voided.hurt("B1").file().fixture, voided.revision.number)
    voided.play()
    assert casualty(world) == 2


def test_a_replay_does_not_show_the_old_dice_as_dropped(voided):
    assert "The server rolled an injury" not in text(browser_of(voided.filer).get(voided.url("draft")))
    assert "The server rolled an injury" in text(browser_of(voided.filer).get(voided.type(days_ago=3).url("draft")))


def test_a_coach_who_has_seen_the_new_dice_cannot_go_back_to_the_old(world, voided):
    roll_crowds(voided.filer, voided.fixture)
    with pytest.raises(Refused, match="only a commissioner"):
        voided.type(days_ago=3).file()
    voided.filer = world.boss
    voided.hurt("B1").play()
    assert casualty(world) == 15


def test_nor_can_one_who_has_rolled_for_the_same_match_call_it_a_replay(world, loaded, clock):
    match = world.match("AB").gate("A", crowd=1).gate("B", crowd=1).play(days_ago=3).void()
    clock.shift(timedelta(hours=2))
    roll_crowds(match.filer, match.type(days_ago=3).fixture)
    with pytest.raises(Refused, match="only a commissioner"):
        match.type(days_ago=0.01).file()


@pytest.mark.database
def test_the_apothecary_of_the_voided_match_is_not_called_in_its_replay(world, loaded):
    loaded(16)
    match = world.set("A", apothecary=1).match("AB").hurt("A1").play(days_ago=3)
    call_apothecary(match.filer, match.fixture, world.team("A"), world.player("A1"))
    match.void()
    loaded(16)
    match.hurt("A1").play()
    assert world.player("A1").dead
    call_apothecary(match.filer, match.fixture, world.team("A"), world.player("A1"))
    assert not world.player("A1").dead


def test_the_referees_calls_and_the_toss_are_new_too(world, loaded):
    match = world.match("AB")

    def dice():
        return RunDice(match.fixture, "call", [], {}, may_roll=True).roll(D6, "spot"), toss_occasion(match.fixture)

    loaded(6)
    before = dice()
    match.play(days_ago=3).void()
    assert set(dice()).isdisjoint(before)
    match.type(days_ago=3)
    assert dice() == before


def test_a_battle_fought_again_has_new_injuries_and_a_new_exploration(loaded):
    camp = Campaign()
    loaded(1)
    battle = camp.battle("AB").falls("BG", "roll").play()
    exploration = find(camp.teams["A"], "explore", 0).occasion
    battle.void()
    loaded(6)
    battle.type(won_by=0).falls("BG", "roll").play()
    assert camp["BG"].record.models == 3
    assert find(camp.teams["A"], "explore", 0).occasion != exploration


def test_a_bout_fought_again_has_new_dice_and_cannot_borrow_the_old(loaded):
    def first_die(bout):
        return next(step.throw.value for step in bout.section.steps if hasattr(step, "throw"))

    bout = Club().match("AB").type(days_ago=3).begin()
    loaded(20)
    bout.move("A", "attack", roll=True).move("B", "yield").play().void()
    assert bout.section.taken_back == []
    assert first_die(bout.type(days_ago=3).begin().move("A", "attack", roll=True)) == 20
    bout.move("B", "yield").type(days_ago=-0.01)
    assert "Start it again" in " ".join(bout.problems)
    loaded(19)
    assert first_die(bout.undo().undo().move("A", "attack", roll=True)) == 19


def test_a_battle_fought_again_is_explored_again_and_the_old_loot_stays_a_conflict(loaded, clock):
    camp = Campaign()
    battle = camp.fight("AB")
    camp.explore("A")
    battle.void()
    clock.shift(timedelta(hours=1))
    battle.type(won_by=0).play()
    assert camp.conflicts() == ["warband.groundless"]
    camp.explore("A")
    assert (camp.kinds().count("warband.explored"), camp.conflicts()) == (2, ["warband.groundless"])


def test_the_server_does_not_roll_from_a_second_set_of_dice_for_a_coach(world, voided, clock):
    clock.shift(timedelta(hours=1))
    roll_crowds(voided.filer, voided.fixture)
    rolls = world.league.rolls.count()
    casualty = voided.type(days_ago=3).tap("casualty", "B3", "crowd")
    with pytest.raises(Refused, match="Put the date back"):
        give_injury(voided.filer, voided.fixture, casualty, Given({}), casualty.edits, roll_now=True)
    assert world.league.rolls.count() == rolls
    assert voided.type(days_ago=0).file().status == "submitted"


def test_the_confirmer_is_told_when_a_commissioner_has_switched_the_dice(world, voided):
    roll_crowds(voided.filer, voided.fixture)
    voided.filer = world.boss
    voided.type(days_ago=3).file()
    assert "A commissioner filed it with the other dice" in text(browser_of(voided.opponent).get(voided.url()))

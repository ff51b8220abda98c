"""Bribes, Biased Referees and Prayers on the companion. Team A is the one that buys and prays."""

import pytest

from leagues.errors import Refused
from leagues.models.league import new_token
from referees.companion.log import SCREEN
from teams.rules.events import HireRole
from teams.services import hiring, prayers
from tests.referees.companion import Whistling
from tests.support.world import World, browser_of, fresh, text

FRIENDS, SCRUTINY = 2, 15  # On the D16.


def hired(world, *items, skills=()):
    """A is the dearer team, so it spends its own gold."""
    world.set("A", treasury=500_000, rerolls=8)
    game = Whistling(world, *skills)
    for item in items:
        game.match.hires("A", item)
    return game


def wins(game, face):
    side, nth = game.match.side("A"), game.match.squad("A").next_won_prayer
    prayers.win(game.world.boss, game.match.fixture, side, nth, {f"prayer-{nth}": face})


def bribes(game):
    return [game.companion.scene.bribes_left(game.match.side(letter)) for letter in "AB"]


def causes(game):
    return [event.happening.by for event in game.match.events if event.happening.act == "send-off"]


@pytest.fixture
def world_2020(site):
    return World(edition="bb2020")


def test_a_bribe_is_spent_whether_or_not_it_works_and_undo_gives_it_back(world):
    game = hired(world, "bribe", "bribe")
    game.foul("A1")
    assert "Bribe (2)" in game.page
    assert (game.tap(game.contest("bribe"), None, 1), bribes(game)) == ("bribe-wasted", [1, 0])
    assert (game.tap(game.contest("bribe"), None, 2), bribes(game)) == ("bribed", [0, 0])
    game.undo()
    assert (bribes(game), game.sent_off) == ([1, 0], ["A1"])


def test_a_corrupt_referee_may_let_the_team_keep_it(world):
    game = hired(world, "bribe", skills=["corrupt"])
    for face, left in ((4, 1), (3, 0)):
        game.foul("A1")
        game.tap(game.contest("bribe"), None, face)
        assert bribes(game) == [left, 0]


def test_with_no_bribe_none_is_offered_or_taken(world):
    game = hired(world, "bribe")
    game.foul("B1")
    assert f'value="{game.contest("bribe")}"' not in game.response.text
    assert "no bribe left" in game.tries(game.contest("bribe"), None, 6)
    game.tap("free-bribes")
    assert (bribes(game), f'value="{game.contest("bribe")}"' in game.response.text) == ([2, 1], True)
    game.undo()
    assert bribes(game) == [1, 0]


def test_a_bribe_that_was_only_typed_is_added_with_one_tap(world):
    game = hired(world)
    side = game.match.side("A")
    hiring.hire_other(world.boss, game.match.fixture, side, HireRole.INDUCEMENT, "Bribe", 100_000, new_token())
    game.foul("A1")
    game.tap(f"extra-bribe:{side}")
    assert (bribes(game), "One more bribe Team A" in game.page) == ([1, 0], True)
    assert game.tap(game.contest("bribe"), None, 2) == "bribed"
    assert game.tries("extra-bribe:2")


def test_a_log_from_before_bribes_were_counted_keeps_its_results_and_owes_nothing(world):
    game = Whistling(world)
    game.tap("free-bribes")
    game.foul("A1")
    game.tap(game.contest("bribe"), None, 2)
    gift, *calls = game.match.fixture.report.taps.filter(screen=SCREEN).order_by("pk")
    gift.delete()
    for tap in calls:
        del tap.data["favours"], tap.data["prayers"], tap.data["is_counted"], tap.data["result"]["by_biased"]
        tap.save()
    assert ("The bribe works, and is spent" in game.look(), game.sent_off, bribes(game)) == (True, [], [0, 0])
    game.tap("free-bribes")
    assert bribes(game) == [1, 1]
    game.match.play(turns=2, turns_near=1).correcting().type(turns=3).correct()
    assert game.companion.section.cautions == []


def drops_a_bribe(game):
    hiring.drop(game.world.boss, game.match.fixture, game.match.side("A"), game.match.squad("A").hires[0].key)


@pytest.mark.parametrize(("skills", "face", "left"), [([], 1, 0), ([], 2, 0), (["corrupt"], 4, 1)])
@pytest.mark.parametrize("is_free", [False, True])
def test_a_rolled_bribe_that_leaves_the_line_up_stops_the_filing_until_it_is_mended(world, skills, face, left, is_free):
    game = hired(world, "bribe", "bribe", skills=skills)
    game.foul("A1")
    game.tap(game.contest("bribe"), None, face)
    drops_a_bribe(game)
    assert game.companion.draft.problems == []
    drops_a_bribe(game)
    (problem,) = game.companion.draft.problems
    assert problem.startswith("Team A rolled 1 bribe on the companion that is not in its line-up. Hire what")
    assert problem in game.look()
    with pytest.raises(Refused):
        game.match.file()
    if is_free:
        game.tap(f"extra-bribe:{game.match.side('A')}")
    else:
        game.match.hires("A", "bribe")
    assert (game.companion.draft.problems, bribes(game)) == ([], [left, 0])
    game.match.file()


def test_a_bribe_won_later_does_not_pay_for_an_earlier_one_and_an_undone_one_is_not_owed(world):
    game = hired(world, "bribe")
    game.foul("A1")
    game.tap(game.contest("bribe"), None, 2)
    game.tap("free-bribes")
    drops_a_bribe(game)
    assert (len(game.companion.draft.problems), bribes(game)) == (1, [1, 1])
    game.undo()
    game.undo()
    assert game.companion.draft.problems == []


def test_a_correction_that_drops_a_rolled_bribe_is_only_cautioned(world):
    game = hired(world, "bribe")
    game.foul("A1")
    game.tap(game.contest("bribe"), None, 2)
    game.match.play(turns=2, turns_near=1).correcting()
    drops_a_bribe(game)
    assert game.companion.section.cautions == ["Team A rolled 1 bribe on the companion that is not in its line-up."]
    game.match.correct()


def test_a_biased_referees_sending_off_is_on_the_players_record_and_not_the_referees(world):
    game = hired(world, "biased_referee").turns("near-watching")
    assert game.foul("A1", 3, sight="no-double") == "let-off"
    assert game.foul("B1", 3, 4, sight="no-double") == "let-off"
    game.send(do="foul", who=game.who("B1"), sight="no-double")
    assert "Sent off by the Biased Referee 16.7% (1/6)" in game.page
    assert game.foul("B1", 3, 5, sight="no-double") == "sent-off"
    assert "Sent off by the Biased Referee: #1 (Team B)" in game.page
    game.foul("B2")
    assert (causes(game), game.companion.duty.send_offs, game.companion.section.discrepancies) == (
        ["biased", "referee"],
        1,
        [],
    )
    game.match.play(turns=2, turns_near=1)
    referee = fresh(world.referee)
    assert (referee.xp, referee.send_offs, world.player("B1").send_offs) == (5, 1, 1)
    career = browser_of(world.boss).get(referee.get_absolute_url())
    assert (career.context["fairness"].send_offs, "#1 (Team B)" in text(career)) == (1, False)


def test_he_rolls_while_the_referee_is_down_or_far_but_not_during_a_lecture(world):
    game = hired(world, "biased_referee", skills=["law-professor"])
    assert [game.foul("B1", face, sight="unseen") for face in (4, 5)] == ["unseen", "sent-off"]
    game.tap("fell", blow="down")
    assert [game.tap("foul", "B2", face) for face in (4, 5)] == ["down", "sent-off"]
    game.turns("near").foul("A1")
    assert game.tap("foul", "B3") == "lecturing"


def test_his_call_is_contested_without_the_referees_skills(world):
    game = hired(world, "biased_referee", skills=["strict", "pure"])
    game.tap("free-bribes")
    game.foul("B1", 5, sight="no-double")
    assert game.tap(game.contest("argue"), None, 5) == "stands"
    assert (game.tap(game.contest("bribe"), None, 2), game.sent_off) == ("bribed", [])
    game.foul("A1")
    assert "Nobody can argue" in game.tries(game.contest("argue"))


def test_he_takes_the_fouler_and_the_referee_one_who_assisted(world):
    game = hired(world, "biased_referee", skills=["hates-gang-fouls"])
    assert game.foul("B1", 1, 5, sight="no-double", helper=game.match.id_of("B2")) == "both-off"
    assert (game.sent_off, causes(game), game.context["xp"]) == (["B1", "B2"], ["biased", "referee"], 5)


def test_his_team_argues_with_a_bonus_that_the_log_keeps(world):
    game = hired(world, "biased_referee")
    game.foul("A1")
    game.send(do=game.contest("argue"))
    assert "The call is overturned 33.3% (1/3)" in game.page
    game.foul("A2")
    assert game.tap(game.contest("argue"), None, 5) == "overturned"
    game.match.fixture.report.team_sheets.update(hires=[])
    assert ("+1 to the die" in game.look(), game.sent_off) == (True, ["A1"])


def test_friends_with_the_ref_lasts_for_the_drive_in_which_it_is_won(world_2020):
    game = Whistling(world_2020)

    def argues(shirt):
        game.foul(shirt)
        return game.tap(game.contest("argue"), None, 5)

    game.tap("touchdown", "B9")
    wins(game, FRIENDS)
    assert [argues("A1"), argues("B1")] == ["overturned", "stands"]
    assert "Until the drive ends" in game.page
    game.tap("drive")
    assert "Until the drive ends" not in game.page
    game.undo()
    assert argues("A1") == "overturned"
    game.tap("touchdown", "B9")
    assert argues("A1") == "stands"
    wins(game, FRIENDS)
    assert argues("A2") == "overturned"


def test_mending_the_touchdown_before_a_prayer_does_not_end_it(world_2020):
    game = Whistling(world_2020)
    game.tap("touchdown", "B9")
    wins(game, FRIENDS)
    game.undo()
    game.tap("touchdown", "B8")
    game.foul("A1")
    assert game.tap(game.contest("argue"), None, 5) == "overturned"


def test_under_scrutiny_in_2020_sees_every_opposing_foul_for_the_half(world_2020):
    game = Whistling(world_2020, "short-sighted")
    wins(game, SCRUTINY)
    assert game.foul("A1", sight="no-double") == "let-off"
    game.tap("touchdown", "B9")
    assert (game.tap("foul", "B1"), causes(game)) == ("sent-off", ["referee"])
    assert "Under Scrutiny: the foul is seen" in game.page
    game.tap("fell", blow="down")
    assert game.tap("foul", "B2") == "down"
    game.tap("half")
    assert game.foul("B2", sight="no-double") == "let-off"


def test_under_scrutiny_in_2025_sees_those_that_break_armour_all_match(world):
    game = hired(world, "prayer_to_nuffle")
    prayers.pray(world.boss, game.match.fixture, game.match.side("A"), {"prayer-1": SCRUTINY})
    game.tap("half")
    game.send(do="foul", who=game.who("B1"))
    assert "It broke armour, double or not Fouler sent off: 100%" in game.page
    assert [game.foul("B1", sight=sight) for sight in ("no-double", "broke-armour")] == ["let-off", "sent-off"]
    game.send(do="foul", who=game.who("A1"))
    assert "It broke armour" not in [str(answer.label)[:15] for answer in game.context["answers"]]
    assert game.foul("A1", sight="broke-armour") == "let-off"

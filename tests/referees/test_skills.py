"""Each refereeing skill, racial skill and secret weapon at the table. Every die that a call asks for is given."""

import pytest

from referees.rules.catalogue import packaged
from tests.referees.companion import Whistling
from tests.support.world import fresh


def test_loves_dirty_tricks(world):
    game = Whistling(world, "loves-dirty-tricks")
    assert game.tap("weapon", "A1", 4, 4, penalty=8) == "let-off"
    assert game.tap("weapon", "A1", 4, 5, penalty=8) == "sent-off"
    game.tap("fell", blow="knocked-out")
    game.tap("replacement", None, 4)
    assert game.tap("weapon", "A2", 4, 4, penalty=8) == "sent-off"


def test_hates_dirty_tricks(world):
    game = Whistling(world, "hates-dirty-tricks")
    assert game.tap("weapon", "A1", 3, 3, penalty=8) == "let-off"
    assert game.tap("weapon", "A1", 3, 4, penalty=8) == "sent-off"
    assert "Penalty 7+" in game.page


def test_personal_apothecary(world):
    game = Whistling(world, "personal-apothecary")
    game.tap("blocked", "A1", blow="hurt")
    game.tap("injury", None, 16, 11)
    assert game.last.result.key == "niggling"
    game.match.play()
    assert (fresh(world.referee).dead, fresh(world.referee).niggling) == (False, 1)


def test_agile(world):
    game = Whistling(world, "agile")
    assert game.tap("get-the-ref", None, 4, fans_0=1, fans_1=1) == "dodged"
    assert not game.companion.duty.shaken
    assert game.get_the_ref("A", 3) == "shaken"
    assert game.companion.duty.shaken


def test_assistant(world):
    game = Whistling(world, "assistant")
    assert game.tap("blocked", "A1", blow="down") == "noted"
    assert game.tap("fouled", "B2", blow="none") == "sent-off"
    assert game.tap("fouled", "B3", blow="knocked-out") == "sent-off"
    assert (game.sent_off, game.context["xp"]) == (["B2", "B3"], 10)


def test_biased(world):
    game = Whistling(world, "biased")
    game.tap("touchdown", "A9")
    game.foul("B1")
    assert "behind cannot argue" in game.tries(game.contest("argue"))
    game.foul("A1")
    assert game.tap(game.contest("argue"), None, 6) == "overturned"


@pytest.mark.parametrize("skill", ["fast", "blitz"])
def test_a_skill_that_only_moves_the_figure_is_a_reminder(world, skill):
    page = Whistling(world, skill, "strict").look()
    assert (f"Reminder {packaged().skills[skill].name.en}" in page, page.count("Reminder")) == (True, 1)


def test_every_skill_has_its_line():
    assert [key for key, skill in packaged().skills.items() if not (skill.effect.en and skill.effect.fr)] == []


@pytest.mark.database
def test_strict(world):
    game = Whistling(world, "strict")
    game.tap("free-bribes")
    game.foul("A1")
    assert "Nobody can argue" in game.tries(game.contest("argue"))
    assert game.tap(game.contest("bribe"), None, 2) == "bribed"


def test_dreadful(world):
    game = Whistling(world, "dreadful")
    assert [game.foul("A1", 3), game.foul("A1", 4)] == ["let-off", "sent-off"]
    assert game.tap("weapon", "A2", 6, 6, 3, penalty=8) == "let-off"


def test_hates_gang_fouls(world):
    game = Whistling(world, "hates-gang-fouls")
    helpers = [game.match.id_of(shirt) for shirt in ("A2", "A3")]
    assert game.foul("A1", 3, sight="no-double", helper=helpers) == "let-off"
    assert game.foul("A1", 2, 2, sight="no-double", helper=helpers) == "assistant-off"
    assert game.foul("A1", 1, helper=helpers[:1]) == "both-off"
    assert (game.sent_off, game.context["xp"]) == (["A3", "A1", "A2"], 15)
    assert game.tap(game.contest("argue"), None, 6) == "overturned"
    assert game.sent_off == ["A3", "A1"]


def test_law_professor(world):
    game = Whistling(world, "law-professor", "assistant")
    game.foul("A1")
    game.turns("near")
    assert "Lecturing" in game.page
    assert game.foul("B1") == "lecturing"
    game.tap("blocked", "B1", blow="down")
    assert game.tap("fouled", "B2", blow="none") == "lecturing"
    game.turns("near")
    assert "Lecturing" not in game.page


def test_super_pro(world):
    game = Whistling(world, "super-pro", "short-sighted").turns("near-watching")
    assert game.foul("A1", 1, 3, sight="no-double") == "let-off"
    assert game.tap("reroll:watch", None, 4) == "sent-off"
    assert ([throw.value for throw in game.last.throws], game.sent_off) == ([1, 4], ["A1"])
    game.foul("A2", 5)
    assert "no longer be re-rolled" in game.tries("reroll:sight")
    game.tap("half")
    game.foul("A2", 5)
    assert game.tap("reroll:sight", None, 1) == "sent-off"


def test_eagle_eyed(world):
    assert "Near the ball: within 11 squares" in Whistling(world, "eagle-eyed").look()


def test_mole_eyed(world):
    assert "Near the ball: within 7 squares" in Whistling(world, "mole-eyed").look()


def test_alert(world):
    game = Whistling(world, "alert")
    assert [game.foul("A1", face, sight="no-double") for face in (4, 5)] == ["let-off", "sent-off"]
    assert game.foul("A2", sight="unseen") == "unseen"


def test_understanding(world):
    game = Whistling(world, "understanding")
    for shirt, faces, outcome in (("A1", [6], "overturned"), ("A1", [1, 3], "stands"), ("A2", [5, 6], "overturned")):
        game.foul(shirt)
        assert game.tap(game.contest("argue"), None, *faces) == outcome


def test_corrupt(world):
    game = Whistling(world, "corrupt")
    for face, outcome in ((1, "bribed"), (3, "bribed"), (4, "bribed-and-kept")):
        game.tap("free-bribes")
        game.foul("A1")
        assert game.tap(game.contest("bribe"), None, face) == outcome
    assert (game.sent_off, game.context["xp"]) == ([], 0)


def test_sturdy(world):
    game = Whistling(world, "sturdy")
    game.get_the_ref("A")
    assert game.foul("A1") == "intimidated"
    game.tap("touchdown", "B9")
    assert game.foul("A1") == "sent-off"


def test_drilled(world):
    game = Whistling(world, "drilled")
    assert game.get_the_ref("A", made=(3, 3)) == "repelled"
    assert ("The fans of Team A count as 0." in game.page, game.companion.duty.shaken) == (True, False)
    a, b = game.match.side("A"), game.match.side("B")
    assert game.tap("get-the-ref", None, 3, 4, 3, 4, **{f"fans_{a}": 9, f"fans_{b}": 1}) == "shaken"
    assert game.last.result.side == b


def test_fragile(world):
    game = Whistling(world, "fragile")
    game.get_the_ref("A")
    game.tap("half")
    assert (game.foul("A1"), "Shaken until the match ends" in game.page) == ("intimidated", True)


def test_unpredictable(world):
    game = Whistling(world, "unpredictable")
    for shirt, face, outcome in (("A1", 5, "overturned"), ("A1", 3, "stands"), ("A2", 2, "coach-sent-off")):
        game.foul(shirt)
        assert game.tap(game.contest("argue"), None, face) == outcome


def test_short_sighted(world):
    game = Whistling(world, "short-sighted")
    assert game.foul("A1", sight="no-double") == "let-off"
    assert [game.foul("A1", 5), game.foul("A1", 4)] == ["let-off", "sent-off"]


def test_pure(world):
    game = Whistling(world, "pure")
    game.tap("free-bribes")
    game.tap("free-bribes")
    game.foul("A1")
    assert [game.tap(game.contest("bribe"), None, face) for face in (3, 4)] == ["bribe-wasted", "bribed"]


def test_stubborn(world):
    game = Whistling(world, "stubborn")
    for shirt, faces, outcome in (
        ("A1", [6, 6], "overturned"),
        ("A1", [6, 5], "stands"),
        ("A2", [1], "coach-sent-off"),
    ):
        game.foul(shirt)
        assert game.tap(game.contest("argue"), None, *faces) == outcome


def test_forgetful(world):
    game = Whistling(world, "forgetful")
    game.tap("blocked", "A1", blow="down")
    game.turns("near")
    a, b = game.match.side("A"), game.match.side("B")
    tie = (2, 3) if a == 0 else (3, 2)
    game.tap("punish", None, *tie, 4, 4, 7, **{f"fans_{a}": 1, f"fans_{b}": 0})
    assert game.sent_off == ["B7"]


@pytest.mark.parametrize(
    ("weapon", "number"), [("bombs", 8), ("chainsaw", 8), ("poisoned-dagger", 10), ("whistle", 10)]
)
def test_his_weapon_takes_him_off_until_the_next_kick_off(world, weapon, number):
    game = Whistling(world, weapon)
    assert game.tap(f"own-weapon:{weapon}", None, 4, number - 5) == "stays"
    assert game.tap(f"own-weapon:{weapon}", None, 4, number - 4) == "leaves"
    game.tap("replacement", None, 4)
    assert "He is off the pitch" in game.tries("turn:near")
    game.tap("drive")
    assert game.tap("turn:near") == "noted"


def test_he_cannot_use_a_weapon_that_he_lacks(world):
    game = Whistling(world, "bombs").turns("near")
    assert [button for button in game.menu if "own-weapon" in button] == ["own-weapon:bombs"]
    assert game.tries("own-weapon:chainsaw")


def test_two_heads_always_watch(world):
    game = Whistling(world, "two-heads").turns("far")
    assert game.foul("A1", 4, sight="unseen") == "sent-off"

"""Every move and art of 007, in a bout. A D100 of 1 is QR1 on any check."""

from fractions import Fraction

import pytest

from duels.rules.health import Condition
from duels.rules.martial.tables import Wound
from duels.rules.script import IllegalStep
from tests.duels.table import FAIL, Table, agent

ST, LW, MW, HW, IN, KL = list(Wound)[1:]
PASS = 1
WINS_DRAW = (6, 1)
FENCER = agent("fencing", blade=True)


def fight(home=None, away=None, *before, **options):
    """Side 0 has won the draw."""
    return Table(home or agent(), away or agent(), **options).play(*before, *WINS_DRAW)


def roll(table, quality):
    """The highest roll of that quality."""
    return table.play(table.waits.working.bands[quality - 1])


def lands(table, move, quality):
    roll(table.play(move), quality)
    return table.play("take") if table.waits and table.asks[1] == "defence" else table


def wounded(level, side=0):
    return tuple(Condition(level * (nth == side)) for nth in (0, 1))


def test_the_draw_adds_speed_and_ties_are_drawn_again():
    quick = agent(PER=15)
    assert Table(agent(), quick).play(3, 2).asks == (0, "draw")
    assert Table(agent(), quick).play(3, 2, 3, 3).asks == (1, "action")


def test_speed_is_the_actions_of_a_round_taken_in_turn():
    table, sides = fight(agent(PER=15)), []
    while table.state.round == 1:
        sides.append(table.asks[0])
        table.play("punch", FAIL)
    assert sides == [0, 1, 0, 1, 0]


def test_speed_0_acts_every_second_round():
    slow = agent(PER=1, DEX=1)
    table = fight(slow, slow).play("punch", FAIL, "punch", FAIL)
    assert (table.state.round, table.asks) == (3, (0, "draw"))


def test_holding_back_keeps_actions_for_defence():
    table = fight().play("wait", "punch", 1)
    assert (table.asks, table.play("block", PASS).asks) == ((0, "defence"), (1, "action"))


@pytest.mark.parametrize(
    ("move", "art", "ease", "wounds"),
    [
        ("punch", "", 0, [MW, LW, ST, ST]),
        ("thrust", "fencing", 0, [HW, MW, LW, ST]),
        ("kick", "", -1, [MW, MW, LW, ST]),
        ("edge-of-hand", "", -1, [MW, MW, LW, ST]),
        ("shin-kick", "thai-boxing", -1, [HW, MW, LW, ST]),
        ("jump-kick", "tae-kwon-do", -3, [KL, IN, HW, MW]),
        ("roundhouse", "", -2, [HW, HW, MW, LW]),
        ("hook", "", -1, [MW, LW, ST, ST]),
        ("somersault-attack", "acrobatics", -1, [HW, MW, LW, LW]),
        ("damaging-hold", "wrestling", -1, [MW, LW, ST, ST]),
        ("push-wall", "", -1, [HW, MW, LW, LW]),
        ("throw-wall", "", -3, [IN, HW, MW, MW]),
        ("throw-wall", "judo", -3, [KL, IN, HW, HW]),
    ],
)
def test_moves_that_wound(move, art, ease, wounds):
    for quality, wound in enumerate(wounds, 1):
        attacker = agent(*art.split(), blade=art == "fencing")
        table = fight(attacker, agent(PER=1, DEX=1), *["draw"] * (art == "thai-boxing"), wall=True)
        assert table.ease(move) == 5 + ease
        lands(table, move, quality).play(*["take"] * bool(table.waits and table.asks[1] == "fall"))
        assert table[1].lost == wound
        assert table.result == {IN: (0, "incapacity"), KL: (0, "death")}.get(wound)
        assert table.result or table.asks == (1, "stun" if wound is ST else "pain")


@pytest.mark.parametrize(
    ("move", "ease"),
    [
        *dict.fromkeys(["grab", "weapon-grab", "grab-and-kick"], 0).items(),
        *dict.fromkeys(["push", "push-edge"], -1).items(),
        *dict.fromkeys(["stunning-blow", "knock-out", "disarm", "lock", "painful-hold"], -2).items(),
        *dict.fromkeys(["throw", "throw-edge"], -3).items(),
    ],
)
def test_the_ease_of_the_other_attacks(move, ease):
    table = fight(agent("tae-kwon-do"), agent("fencing", blade=True, DEX=1), edge=True)
    assert (table.ease(move), table.offer(move).chance) == (5 - 1 + ease, Fraction(14 * (4 + ease), 100))


@pytest.mark.parametrize(("level", "pain"), [(LW, 7), (MW, 5), (HW, 3)])
def test_a_wound_hinders_and_hurts(level, pain):
    assert fight(away=agent(PER=1, DEX=1), came=wounded(level)).ease("punch") == 5 - level
    table = lands(fight(came=wounded(level - 1, side=1)), "punch", 2)
    assert (table[1].lost, table.asks, table.ease()) == (level, (1, "pain"), pain)


def test_pain_takes_all_actions_until_it_is_passed_at_one_try_a_round():
    table = lands(fight(), "punch", 2).play(FAIL, "punch", FAIL)
    assert (table.state.round, table.asks, table.ease()) == (2, (1, "pain"), 7)
    assert (table.play(FAIL, "wait").state.round, table.play(PASS)[1].actions) == (3, 2)


def test_a_stun_lasts_a_d6_of_rounds_and_does_not_add_up():
    table = lands(fight(), "punch", 4)
    assert (table.waits.working.skill, table.ease()) == ("STR", 8)
    lands(table.play(FAIL, 2), "punch", 4)
    assert (table.state.round, table[1].actions, table.play("wait")[1].actions) == (2, 0, 0)
    assert (table.play("wait").state.round, table[1].actions) == (4, 2)


def test_or_until_it_is_resisted():
    table = lands(fight(until_passed=True), "punch", 4).play(FAIL, "wait")
    assert (table.asks, table.ease(), table.play(FAIL, "wait").asks) == ((1, "stun"), 8, (1, "stun"))
    assert table.play(PASS)[1].actions == 2


def test_great_strength_shakes_off_a_blunt_wound():
    table = lands(fight(away=agent(STR=14)), "roundhouse", 1)
    assert (table.asks, table.ease(), table.play(PASS)[1].lost) == ((1, "shake"), 5, LW)
    assert lands(fight(away=agent(STR=14)), "roundhouse", 1).play(FAIL)[1].lost == HW
    assert lands(fight(FENCER, agent(STR=14)), "thrust", 1)[1].lost == HW


def test_the_rules_example_of_a_block():
    assert roll(fight(away=agent(PER=15)).play("kick"), 3).ease("block") == 7


@pytest.mark.parametrize(("quality", "stops"), [(1, True), (2, True), (3, False), (4, False)])
def test_a_block_works_on_the_attacks_quality_or_better(quality, stops):
    table = roll(fight().play("punch"), 2)
    assert table.offer("block").chance == Fraction(14, 100)
    assert (roll(table.play("block"), quality)[1].lost, table[1].actions) == (0 if stops else LW, 1)


def test_a_hook_is_harder_to_block_and_a_shin_kick_hurts_more_once_a_round():
    assert [fight().play(move, 1).ease("block") for move in ("kick", "hook")] == [6, 5]
    table = lands(fight(agent("thai-boxing"), None, "draw"), "shin-kick", 3)
    assert (table.ease(), table.play(FAIL).offer("shin-kick").bar) == (7 - 1, "once")


@pytest.mark.parametrize("quality", [1, 2, 3, 4])
def test_a_stunning_blow_a_knock_out_and_a_painful_hold_follow_the_quality(quality):
    def resisted(move):
        table = lands(fight(), move, quality)
        return table.waits.working.skill, table.ease(), table[1].lost

    assert resisted("stunning-blow") == ("STR", quality, 0)
    assert resisted("knock-out") == resisted("painful-hold") == ("WIL", 2 * quality, 0)
    assert lands(fight(), "knock-out", quality).play(FAIL).result == (0, "knock-out")


def test_a_grab_eases_later_blows_until_the_victim_lands_one():
    table = lands(fight(), "grab", 4)
    assert (table[1].lost, table.offer("push").bar, table.play("punch", FAIL).ease("punch")) == (0, "needs-free", 4)
    assert lands(table.play("punch", FAIL), "punch", 4).state.hold is None


def test_a_weapon_grab_eases_a_disarm_and_ends_on_a_parry_or_a_release():
    def held():
        return lands(fight(FENCER, FENCER), "weapon-grab", 4)

    assert held().offer("thrust").bar == "needs-loose-blade"
    assert [held().play("wait").ease(move) for move in ("punch", "thrust", "disarm")] == [4, 3, 2]
    assert (held().ease("release"), held().play("release", PASS).state.hold) == (3, None)
    assert held().play("wait", "punch", 1, "block", PASS).state.hold is None
    assert not lands(held().play("wait"), "disarm", 4)[1].armed
    assert fight().offer("disarm").bar == "needs-armed-foe"


def test_a_lock():
    def locked():
        return lands(fight(), "lock", 4)

    assert (locked().ease("punch"), locked().play("wait").ease("punch"), locked().offer("release").bar) == (
        4,
        5,
        "needs-held",
    )
    assert locked().play("wait", "punch", 1, "block", PASS).state.hold is None
    assert lands(locked(), "punch", 2).play(FAIL).state.hold is None
    assert lands(locked(), "punch", 2).play(PASS).state.hold.grip == "lock"


def test_a_painful_hold_has_to_be_borne_before_a_release():
    table = lands(fight(), "painful-hold", 2).play(FAIL, "wait")
    assert (table.state.round, table.asks, table.ease()) == (2, (1, "pain"), 4)
    assert table.play(PASS, 1, 6, "release", PASS).state.hold is None


def test_a_damaging_hold_wounds_each_round_until_a_release():
    table = lands(fight(agent("sumo")), "damaging-hold", 2).play(PASS, "wait", "wait")
    assert (table.state.round, table[1].lost) == (2, MW)
    assert table.play(PASS, 1, 6, "release", PASS, "wait", "wait")[1].lost == MW


def test_a_push_parts_them_and_floors_on_quality_1():
    table = lands(fight(), "push", 2)
    assert (table.state.apart, table[1].floored, table[1].lost, table.ease("punch")) == (True, False, 0, 1)
    table = lands(fight(), "push", 1).play("take")
    assert (table.legal, table.play("get-up")[1].floored, table[1].actions) == ({"get-up", "wait"}, False, 1)


def test_the_edge():
    def pushed():
        return lands(fight(edge=True), "push-edge", 3)

    assert (pushed().asks, pushed().ease(), pushed().play(PASS).result) == ((1, "climb"), 3, None)
    assert pushed().play(FAIL, "take").result == (0, "edge")
    assert lands(fight(edge=True), "throw-edge", 4).play("take").result == (0, "edge")
    assert [fight().offer(move).bar for move in ("push-edge", "throw-wall")] == ["needs-edge", "needs-wall"]


@pytest.mark.parametrize(
    ("arts", "move", "quality", "ease"), [((), "push", 1, 1), ((), "throw", 3, 2), (("sumo",), "throw", 3, 4)]
)
def test_balance(arts, move, quality, ease):
    table = lands(fight(away=agent(*arts, DEX=6)), move, quality)
    assert (table.asks, table.ease("balance")) == ((1, "fall"), ease)
    assert (table.play("balance", PASS)[1].floored, table[1].actions) == (False, 1)


@pytest.mark.parametrize(("quality", "left"), [(4, MW), (3, LW), (2, 0), (1, 0)])
def test_a_breakfall_takes_levels_off(quality, left):
    table = roll(fight(away=agent("judo")).play("roundhouse"), 2)
    assert table.ease("breakfall") == 4
    assert (roll(table.play("breakfall"), quality)[1].lost, table.asks[1] == "stun") == (left, quality == 2)


def test_a_breakfall_counters_a_throw_once_a_round():
    table = roll(fight(away=agent("acrobatics")).play("throw", 1, "breakfall"), 4)
    assert (table[1].floored, table.play("wait", "punch", 1).offer("breakfall").bar) == (False, "once")
    assert fight(away=agent("judo")).play("grab", 1).offer("breakfall").bar == "no-use"


@pytest.mark.parametrize(
    ("defender", "move", "ease", "counter", "its_ease"),
    [
        (agent(), "block-and-attack", 5, ["kick"], 3),
        (FENCER, "riposte", 5, [], 4),
        (agent("judo"), "block-and-throw", 3, [], 2),
        (agent("judo"), "block-and-lock", 4, [], 3),
    ],
)
def test_a_block_and_what_follows_take_one_action(defender, move, ease, counter, its_ease):
    def attacked():
        return fight(agent(DEX=1), defender).play("punch", 1)

    assert attacked().ease(move) == ease + 1
    table = attacked().play(move, PASS, *counter)
    assert (table.asks, table.ease(), table[1].actions) == ((1, "strike"), its_ease, 1)
    assert attacked().play(move, FAIL).asks == (1, "pain")


def test_a_somersault_dodge_improves_by_1_and_leaves_the_melee():
    table = roll(fight(away=agent("acrobatics")).play("punch"), 2)
    assert (table.ease("somersault-dodge"), table.offer("somersault-dodge").chance) == (4, Fraction(30, 100))
    assert (roll(table.play("somersault-dodge"), 3)[1].lost, table.state.apart) == (0, True)


@pytest.mark.parametrize(
    ("move", "ease", "cost"), [("jump", 5, 1), ("lunge", 5, 0), ("cartwheel", 4, 1), ("somersault", 4, 0)]
)
def test_ways_to_close_in(move, ease, cost):
    def apart():
        return fight(agent("fencing", "acrobatics"), start="near")

    assert (apart().ease("punch"), apart().ease(move), apart().offer(move).workings[0].skill) == (1, ease, "evasion")
    table = apart().play(move, PASS, *["wait"] * cost)
    assert (table.ease("punch"), table[0].actions) == (3, 2 - cost)
    assert apart().play(move, FAIL).state.apart


def test_what_limits_footwork():
    def apart():
        return fight(agent("fencing", "acrobatics"), start="near")

    table = apart().play("somersault", FAIL)
    assert [table.offer(move).bar for move in ("somersault", "cartwheel")] == ["once", "needs-first"]
    assert apart().play("lunge", FAIL).offer("wait").bar == "committed"
    assert (fight().offer("flee").bar, fight().play("jump-away", PASS, "flee").result) == ("needs-apart", (0, "flight"))


def test_an_attack_in_mid_jump():
    table = fight(away=agent(DEX=1), start="near")
    check = table.offer("punch-in-mid-jump").workings[0]
    assert (check.skill, check.ease) == ("evasion", 5 - 1 - 3)
    assert {move for move in table.legal if "mid-jump" in move} == {"punch-in-mid-jump", "grab-in-mid-jump"}
    assert (lands(table, "punch-in-mid-jump", 2)[1].lost, table[0].actions, table.state.apart) == (LW, 0, False)
    assert fight(start="near").play("wait").offer("punch-in-mid-jump").bar == "needs-draw"


def test_a_lightning_attack():
    boxer = agent("thai-boxing", PER=15)
    table = Table(agent(), boxer).play("lightning")
    assert (table.asks, table.offer("wait").bar) == ((1, "action"), "lightning")
    assert table.play("punch", 1, "block-and-attack", PASS, "punch", 1).asks == (1, "pain")
    assert Table(agent(), boxer).play("lightning", *["punch", FAIL] * 3).asks == (0, "action")
    assert Table(boxer, boxer).play("lightning", "lightning").asks == (0, "draw")


@pytest.mark.parametrize(
    ("level", "move", "face", "forces"),
    [
        (4, "punch", 40, True),
        (4, "kick", 20, True),
        (4, "punch", 35, False),
        (10, "punch", 35, True),
        (4, "edge-of-hand", 20, False),
    ],
)
def test_karate(level, move, face, forces):
    table = fight(agent("karate", hand_to_hand=level)).play(move, face, "take", PASS)
    assert (table.asks == (1, "pain") and table.ease() == 4 + 4) == forces


def test_ninjutsu():
    assert lands(fight(away=agent("ninjutsu")), "punch", 2).ease() == 9

    def surprised(art, face):
        return Table(agent(art), agent(), surprise=0).play("punch", face)[1].lost

    assert [surprised("ninjutsu", 10), surprised("ninjutsu", 9), surprised("judo", 10)] == [HW, LW, LW]
    assert fight(agent("ninjutsu")).play("punch", 10, "take")[1].lost == LW


def test_tae_kwon_do():
    table = lands(fight(agent("tae-kwon-do")), "grab-and-kick", 4)
    assert (table.asks, table.ease()) == ((0, "strike"), 5 - 2 - 1 + 1)
    assert (roll(table, 4).play("take")[1].lost, table[0].actions) == (MW, 1)


def test_boxing():
    def struck(move, quality, strength=10):
        return lands(fight(away=agent("boxing", STR=strength)), move, quality)

    assert [struck(*blow).ease() for blow in (("punch", 2), ("kick", 3), ("punch", 4), ("kick", 4))] == [8, 7, 9, 8]
    assert (struck("kick", 1, 11).ease(), struck("kick", 1, 13).play(PASS)[1].lost) == (3, LW)
    table = fight(agent("boxing")).play("punch", 40, "take", PASS)
    assert (table.asks, table.ease(), table.play(FAIL).result) == ((1, "knock_out"), 8, (0, "knock-out"))
    assert fight(agent("boxing")).play("punch", 41, "take", PASS).asks == (1, "action")


@pytest.mark.parametrize(("level", "bonus"), [(4, 0), (5, 1), (14, 1), (15, 2)])
def test_fencing(level, bonus):
    table = fight(*[agent("fencing", blade=True, hand_to_hand=level)] * 2)
    assert (table.ease("thrust"), table.ease("punch")) == (3 + bonus, 3)
    assert [table.play("punch", 1).ease("block"), table.ease("riposte")] == [5 + bonus] * 2


def test_a_move_of_another_art_is_refused():
    with pytest.raises(IllegalStep, match="art"):
        fight().play("jump-kick")


def test_one_who_comes_incapacitated_loses_at_once():
    assert Table(agent(), agent(), came=wounded(IN)).result == (1, "incapacity")


@pytest.mark.parametrize("steps", [("throw", 1), ("throw", 1, "block", FAIL)])
def test_nobody_yields_to_a_blow_that_has_landed(steps):
    with pytest.raises(IllegalStep, match="mid-blow"):
        fight().play(*steps, "1:yield")


def test_surprise_lasts_until_either_attacks():
    def jumped_in():
        return Table(agent(DEX=1), agent(), "near", surprise=0).play("jump", PASS)

    assert jumped_in().play("wait", *WINS_DRAW, "punch", 1).asks == (1, "pain")
    assert jumped_in().play("punch", FAIL, "wait", *WINS_DRAW, "punch", 1).asks == (1, "defence")


def test_a_worse_wound_makes_the_pain_harder_to_master():
    table = lands(fight(), "punch", 2).play(FAIL, "kick", 1, PASS)
    assert (table[1].lost, table.state.round, table.asks, table.ease()) == (HW, 2, (1, "pain"), 3)


def test_a_breakfall_also_answers_a_throw_that_could_not_be_blocked():
    table = Table(agent(), agent("judo"), surprise=0, edge=True).play("throw-edge", 1, "breakfall", PASS)
    assert (table.result, table[1].floored) == (None, False)

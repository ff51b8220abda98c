"""L'Œil Noir, rule by rule and row by row."""

import re
from fractions import Fraction

import pytest

from duels.rules.health import Ailment, BodilyHarm, Condition, Unit
from duels.rules.oeil_noir.criticals import critical_hit
from duels.rules.oeil_noir.sheet import Damage, roll_stats
from duels.rules.script import IllegalStep
from ledger.dice import ListedDice
from tests.duels.table import Table, hero

HIT, MISS, PARRY, NO_PARRY, GOOD, CRITICAL = 5, 19, 1, 20, 1, 20
RIGHT_ARM = Ailment(BodilyHarm.ARM, Unit.WEEK, 1, "right")


def duel(home=None, away=None, **options):
    """Side 0 goes first."""
    return Table(hero(CO=13, **home or {}), hero(**away or {}), **options)


def ailing(*ailments, lost=0):
    return (Condition(lost, ailments), Condition())


@pytest.mark.parametrize(
    ("calling", "needs", "life"),
    [
        ("adventurer", "", 30),
        ("warrior", "CO FO", 30),
        ("dwarf", "FO AD", 35),
        ("elf", "IN AD", 25),
        ("mage", "IN CH", 20),
    ],
)
def test_classes(calling, needs, life):
    assert hero(calling=calling).life == life
    assert hero(11, 11, 11, 11, 11, calling=calling).too_low == needs.split()
    assert hero(calling=calling, **dict.fromkeys(needs.split(), 12)).too_low == []


@pytest.mark.parametrize(
    ("weapons", "damage"),
    [
        ("dagger staff", "1D+1"),
        ("club short-sword", "1D+2"),
        ("sabre", "1D+3"),
        ("sword axe", "1D+4"),
        ("two-handed-sword", "2D+4"),
    ],
)
def test_weapons(weapons, damage):
    assert {str(hero(weapon=weapon).damage) for weapon in weapons.split()} == {damage}


@pytest.mark.parametrize(
    ("armour", "points"), [("clothes", 1), ("padded", 2), ("leather", 3), ("mail", 4), ("plate", 6)]
)
def test_armours(armour, points):
    assert (hero(armour=armour).protection, hero(armour=armour, shield=True).protection) == (points, points + 1)


def test_a_fighter_is_rolled_and_every_value_can_be_replaced():
    assert roll_stats(ListedDice([1, 2, 3, 4, 6])) == {"CO": 8, "IN": 9, "CH": 10, "AD": 11, "FO": 13}
    own = hero(own_life=44, own_damage="3D-1", own_missile_damage="2D", own_protection=0, shield=True)
    assert (own.life, own.damage, own.missile_damage, own.protection) == (44, Damage(3, -1), Damage(2, 0), 0)


@pytest.mark.parametrize(("text", "read"), [("2d6 + 4", "2D+4"), ("d", "1D"), ("1D−2", "1D-2")])
def test_damage_is_read_as_people_write_it(text, read):
    assert str(Damage.read(text)) == read


@pytest.mark.parametrize("text", ["4", "0D", "6D", "1D+21", "1D8", "١D"])
def test_other_damage_is_refused(text):
    with pytest.raises(ValueError, match=re.escape(text)):
        Damage.read(text)


def test_the_higher_courage_goes_first_and_ties_are_rolled_off():
    assert Table(hero(), hero(CO=11)).asks == (1, "action")
    assert Table(hero(), hero()).play(3, 3, 2, 5).asks == (1, "action")


def test_an_exchange():
    table = duel(away={"armour": "leather"})
    assert table.offer("attack").chance == Fraction(10, 20) * Fraction(12, 20)
    assert table.play("attack", 10, 9, 6)[1].life == 30 - (6 + 4 - 3)
    assert table.play("attack", 10, 8)[0].life == 30
    assert (table.state.round, table.play("attack", 11).asks) == (2, (1, "action"))


def test_armour_never_heals():
    assert duel({"weapon": "dagger"}, {"armour": "plate"}).play("attack", HIT, NO_PARRY, 1)[1].life == 30


@pytest.mark.parametrize(
    ("life", "result"), [(15, None), (14, (0, "incapacity")), (10, (0, "incapacity")), (9, (0, "death"))]
)
def test_out_at_5_and_dead_at_0(life, result):
    assert duel(away={"own_life": life}).play("attack", HIT, NO_PARRY, 6).result == result


def test_either_may_yield_but_not_in_the_middle_of_a_blow():
    assert duel().play("1:yield").result == (0, "yield")
    assert Table(hero(), hero()).play("0:yield").result == (1, "yield")
    for steps in (("attack", HIT, NO_PARRY), ("shoot", HIT), ("flee",)):
        with pytest.raises(IllegalStep, match="mid-blow"):
            duel({"missile": "spear"}, start="near").play(*steps, "1:yield")


def test_a_charge_that_hits_adds_half_a_die_and_leaves_him_open():
    table = duel(start="near")
    assert table.targets("charge") == [8, 6]
    assert table.play("charge", 8, 7, 2, 5)[1].life == 30 - (1 + 5 + 4 - 1)
    assert (table.asks, table.targets("attack"), table.offer("charge").bar) == ((1, "action"), [12, 6], "too-close")
    assert table.play("attack", MISS, "wait").targets("attack") == [10, 8]


def test_a_charge_that_misses_gives_an_extra_attack_in_the_defenders_phase():
    table = duel(start="near").play("charge", 9)
    assert (table.asks, table.targets("opportunity")) == ((1, "opening"), [12, 6])
    assert (table.play("opportunity", MISS).asks, table.targets("attack")) == ((1, "action"), [10, 8])
    assert duel(start="near").play("charge", 8, PARRY).asks == (1, "action")


def test_a_cornered_fighter_parries_worse_is_easier_to_hit_and_cannot_flee():
    table = duel().play("1:cornered")
    assert table.targets("attack") == [12, 6]
    assert table.play("wait").offer("flee").bar == "is-cornered"
    assert table.play("1:room", "wait").targets("attack") == [10, 8]


def test_flight_takes_a_blow_that_cannot_be_parried_then_loses():
    table = duel().play("flee")
    assert table.offer("opportunity").chance == Fraction(1, 2)
    assert (table.play("opportunity", HIT, 6).result, table[0].life) == ((1, "flight"), 21)
    assert duel({"own_life": 9}).play("flee", "opportunity", HIT, 6).result == (1, "death")
    assert duel(start="far").play("flee").result == (1, "flight")


def test_only_the_weapon_arm_counts():
    values = [duel({"left_handed": left_handed}, came=ailing(RIGHT_ARM))[0] for left_handed in (False, True)]
    assert [[fighter.value(key) for key in ("AT", "PRD", "AD")] for fighter in values] == [[8, 5, 6], [10, 8, 10]]
    assert duel(came=ailing(RIGHT_ARM, Ailment(BodilyHarm.ARM, Unit.WEEK, 1, "left"))).result == (1, "incapacity")


def test_nothing_falls_below_1_and_a_crawler_neither_charges_nor_flees():
    loss = Ailment(BodilyHarm.LOSS, Unit.LASTING, stats=("AT",), amount=30)
    table = duel(start="near", came=ailing(loss, Ailment(BodilyHarm.LEG, Unit.WEEK, 1, "left")))
    assert (table.targets("attack")[0], table.offer("charge").bar, table.offer("flee").bar) == (1, "crawls", "crawls")


@pytest.mark.parametrize(
    ("face", "parry", "attacks"),
    [(1, [6], True), (2, [6], True), (3, [6], True), (4, [8], False), (5, [8], False), (6, [], False)],
)
def test_fumbles(face, parry, attacks):
    table = duel({"attack": 20}).play("attack", 20, face)
    assert table.targets("attack")[1:] == parry
    table.play("attack", HIT, *[NO_PARRY] * len(parry), 1)
    assert ("attack" in table.legal, "flee" in table.legal) == (attacks, True)
    assert [table.play("wait").targets("attack") for _side in (1, 0)] == [[10, 8], [19, 8]]


def test_a_lost_attack_can_be_an_opportunity_attack():
    assert duel().play("attack", 20, 6, "flee").result == (0, "flight")


@pytest.mark.parametrize(("face", "bonus"), list(enumerate([1] * 5 + [2] * 5 + [3] * 3 + [4] * 3 + [5] * 2, 1)))
def test_good_attacks(face, bonus):
    assert duel().play("attack", 2, NO_PARRY, face, 1)[1].lost == 1 + 4 - 1 + bonus


def test_what_is_a_good_attack_and_what_a_critical_hit():
    assert duel().play("attack", 3, NO_PARRY).asks == (0, "damage-1")
    assert duel().play("attack", 1, PARRY).asks == (1, "action")
    assert {duel().play("attack", 1, NO_PARRY, face).asks for face in (19, 20)} == {(0, "critical")}


@pytest.mark.parametrize("face", range(1, 7))
def test_simple_criticals(face):
    table = duel(detailed=False).play("attack", GOOD, NO_PARRY, CRITICAL, face, *[4, 1] * (face < 6))
    assert table.result == (0, "incapacity" if face < 6 else "death")
    assert table[1].toll.ailments == (Ailment(BodilyHarm.UNCONSCIOUS, Unit.TURN, 4),) * (face < 6)


def loss(stats, amount, count=0):
    return Ailment(
        BodilyHarm.LOSS, Unit.DAY if count else Unit.LASTING, count, stats=tuple(stats.split()), amount=amount
    )


OUT = Ailment(BodilyHarm.UNCONSCIOUS, Unit.TURN, 7)
DETAILED = [
    ((1, 2), (3, 3, 4), "arm", 1, 0, 0, [Ailment(BodilyHarm.ARM, Unit.TURN, 7, "left")]),
    ((3, 4), (4, 3, 4), "arm", 3, 1, 0, [Ailment(BodilyHarm.ARM, Unit.TURN, 7, "right")]),
    ((5,), (6, 5), "arm", 5, 2, 2, [Ailment(BodilyHarm.ARM, Unit.WEEK, 5, "right")]),
    ((6, 7), (1,), "leg", 1, 0, 0, [Ailment(BodilyHarm.SLOW, Unit.TURN, 1, amount=50)]),
    ((8, 9), (1, 5), "leg", 3, 1, 0, [loss("AD", 3, 1), Ailment(BodilyHarm.SLOW, Unit.DAY, 1, amount=25)]),
    ((10,), (2, 4), "leg", 5, 1, 2, [Ailment(BodilyHarm.LEG, Unit.WEEK, 4, "left")]),
    ((11, 12), (), "chest", 2, 2, 1, []),
    ((13, 14), (6, 3), "chest", 4, 3, 0, [loss("AT PRD AD", 3, 2), Ailment(BodilyHarm.SLOW, Unit.DAY, 2, amount=50)]),
    ((15,), (3, 4, 1), "chest", 6, 5, 0, [OUT, loss("FO AD AT PRD", 1)]),
    ((16, 17), (3, 4), "head", 1, 0, 0, [OUT]),
    ((18,), (3, 4, 4), "head", 4, 1, 0, [OUT, loss("AT PRD IN AD", 2, 1)]),
    ((19,), (3, 4, 5), "head", 6, 2, 0, [OUT, loss("AT PRD IN AD", 5)]),
]


@pytest.mark.parametrize(
    ("face", "dice", "place", "bonus", "fever", "bleeding", "ailments"),
    [(face, *row) for faces, *row in DETAILED for face in faces],
)
def test_detailed_criticals(face, dice, place, bonus, fever, bleeding, ailments):
    listed = ListedDice([face, *dice])
    assert (critical_hit(listed, detailed=True).row.place, listed.values) == (place, [face, *dice])
    table = duel().play("attack", GOOD, NO_PARRY, CRITICAL, face, *dice, 1)
    toll = table[1].toll
    assert (toll.lost, toll.fever, toll.bleeding, list(toll.ailments)) == (4 + bonus, fever, bleeding, ailments)
    assert table.result == ((0, "incapacity") if OUT in ailments else None)


def test_a_critical_20_kills():
    assert duel().play("attack", GOOD, NO_PARRY, CRITICAL, 20).result == (0, "death")


def test_in_a_long_bout_wounds_bleed_and_short_ailments_pass():
    table = duel().play("attack", GOOD, NO_PARRY, CRITICAL, 11, 1, "wait", "attack", GOOD, NO_PARRY, CRITICAL, 6, 1, 1)
    table.play(*["wait"] * (1 + 2 * 148))
    assert (table.state.round, table[1].lost, table[1].has(BodilyHarm.SLOW)) == (151, 6 + 5 + 1, True)
    assert (table.play("wait", "wait")[1].lost, table[1].has(BodilyHarm.SLOW)) == (12, False)


@pytest.mark.parametrize(
    ("weapons", "quick", "aimed"),
    [
        ("dagger throwing-axe boomerang", 1, 1),
        ("spear javelin", 0, 1),
        ("sling blowpipe", 1, 2),
        ("bow longbow crossbow", 2, 3),
    ],
)
def test_how_many_exchanges_a_missile_takes_to_ready(weapons, quick, aimed):
    for weapon in weapons.split():
        table = duel({"missile": weapon}, start="far")
        for exchange in range(aimed + 1):
            assert ["shoot" in table.legal, "aimed-shot" in table.legal] == [exchange >= quick, exchange >= aimed]
            table.play(*["ready", "wait"] * (exchange < aimed))
        assert (table.targets("shoot"), table.targets("aimed-shot"), table.offer("ready").bar) == (
            [10],
            [11],
            "is-ready",
        )


def test_a_missile_is_not_parried_but_can_be_dodged_for_the_next_attack():
    table = duel({"missile": "spear"}, start="far").play("shoot", 10)
    assert (table.asks, table.targets("dodge")) == ((1, "missile"), [6])
    assert table.play("take", 3)[1].lost == 3 + 2 - 1
    assert table.play("advance", "shoot", 1, "dodge", 6)[1].lost == 4
    assert (table.play("advance", "shoot", 1, "dodge", 7, 1)[1].lost, table.offer("charge").bar) == (6, "attack-lost")


def test_distance():
    table = duel({"missile": "bow"}, start="far")
    assert table.legal == {"advance", "ready", "wait", "flee", "cornered"}
    assert {"charge", "attack"} & table.play("ready", "advance", "ready", "advance").legal == {"charge"}
    assert table.play("wait", "charge", 8, PARRY).offer("shoot").bar == "too-close"


@pytest.mark.parametrize(
    ("armour", "steps", "result", "lost"),
    [
        ("clothes", ("steady-pass", 11, 11), None, 0),
        ("clothes", ("steady-pass", 10, 1, 11), (0, "unhorsed"), 2),
        ("clothes", ("fast-pass", 10, 6, 1, 11), (0, "unhorsed"), 6),
        ("leather", ("fast-pass", 10, 1, 2, 11), None, 0),
        ("plate", ("steady-pass", 10, 3, 11), None, 0),
        ("plate", ("steady-pass", 10, 4, 10, 11), None, 0),
        ("plate", ("steady-pass", 10, 4, 11, 11), (0, "unhorsed"), 0),
        ("clothes", ("steady-pass", 11, 10, 1), (1, "unhorsed"), 0),
        ("clothes", ("steady-pass", 10, 1, 10, 1), None, 2),
    ],
)
def test_the_joust(armour, steps, result, lost):
    table = duel(away={"armour": armour}, start="joust").play(*steps)
    assert (table.result, table[1].lost) == (result, lost)
    assert result or table.asks == (1, "pace")


def test_two_riders_can_put_each_other_out():
    table = duel({"own_life": 6}, {"own_life": 6}, start="joust")
    assert table.play("steady-pass", 10, 1, 10, 1).result == (None, "incapacity")


@pytest.mark.parametrize(
    ("steps", "bar"),
    [
        (["charge"], "too-close"),
        (["1:attack"], "not-his-turn"),
        (["dodge"], "not-now"),
        (["0:yield", "0:attack"], "over"),
    ],
)
def test_an_illegal_move_says_why(steps, bar):
    with pytest.raises(IllegalStep, match=bar):
        duel().play(*steps)

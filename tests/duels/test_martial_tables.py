"""The checks and tables of 007, row by row."""

from fractions import Fraction

import pytest

from duels.rules.martial.checks import plain_check
from duels.rules.martial.sheet import roll_stats
from duels.rules.martial.tables import ARTS, MOVES, Wound, arts_of
from duels.rules.martial.wounds import added, read_chart
from ledger.dice import ListedDice
from tests.duels.table import agent

ST, LW, MW, HW, IN, KL = list(Wound)[1:]


@pytest.mark.parametrize(("totals", "speed"), [((2, 7), 0), ((8, 15), 1), ((16, 23), 2), ((24, 30), 3)])
def test_speed(totals, speed):
    assert {agent(PER=total // 2, DEX=total - total // 2).speed for total in totals} == {speed}


@pytest.mark.parametrize(("strengths", "letter"), [((1, 9), "A"), ((10, 13), "B"), ((14, 15), "C")])
def test_damage_class(strengths, letter):
    assert {"ABC"[agent(STR=strength).damage_class] for strength in strengths} == {letter}


def test_chances_and_a_rolled_sheet():
    assert [agent(STR=9, DEX=12).chance(skill) for skill in ("hand_to_hand", "evasion")] == [13, 12]
    assert list(roll_stats(ListedDice([1, 1, 6, 6, 2, 3, 1, 2, 4, 4, 5, 2])).values()) == [5, 15, 8, 6, 11, 5, 2]


def test_the_rules_example_of_a_check():
    check = plain_check(14, -1)
    assert check.success_chance == 56
    assert [check.quality(roll) for roll in range(1, 101)] == [1] * 6 + [2] * 6 + [3] * 18 + [4] * 26 + [None] * 44


@pytest.mark.parametrize(
    ("chance", "modifier", "expected"), [(15, -5, 7), (15, -9, 7), (15, -4, 15), (9, 6, 90), (1, -5, 0)]
)
def test_the_ease_factor_is_bounded(chance, modifier, expected):
    assert plain_check(chance, modifier).success_chance == expected


def test_100_always_fails():
    assert [plain_check(30, 5).quality(roll) for roll in (30, 31, 99, 100)] == [1, 2, 3, None]


def test_the_odds_are_those_of_the_hundred_faces():
    for check in (plain_check(chance, modifier) for chance in range(1, 31) for modifier in range(-5, 6)):
        qualities = [check.quality(roll) or 5 for roll in range(1, 101)]
        for worst in (1, 2, 3, 4):
            assert check.odds(worst) == Fraction(sum(quality <= worst for quality in qualities), 100)


@pytest.mark.parametrize(
    ("quality", "row"),
    [
        (1, [LW, MW, MW, HW, HW, IN, IN, KL, KL, KL, KL, KL]),
        (2, [LW, LW, MW, MW, HW, HW, IN, IN, KL, KL, KL, KL]),
        (3, [ST, ST, LW, LW, LW, MW, MW, HW, IN, IN, IN, IN]),
        (4, [ST, ST, ST, ST, ST, ST, LW, LW, LW, LW, MW, HW]),
    ],
)
def test_the_wound_chart(quality, row):
    assert [read_chart(damage_class, quality) for damage_class in range(12)] == row


@pytest.mark.parametrize(
    ("held", "row"),
    [(0, [LW, MW, HW, IN, KL]), (1, [MW, HW, IN, IN, KL]), (2, [HW, IN, IN, KL, KL]), (3, [IN, IN, KL, KL, KL])],
)
def test_wounds_add_up(held, row):
    assert [added(held, wound) for wound in (LW, MW, HW, IN, KL)] == row


TAUGHT = {
    "thai-boxing": "shin-kick jump-kick lightning",
    "karate": "",
    "ninjutsu": "",
    "sumo": "damaging-hold",
    "tae-kwon-do": "jump-kick grab-and-kick held-kick",
    "boxing": "",
    "fencing": "thrust thrust-in-mid-jump lunge riposte",
    "wrestling": "damaging-hold",
    "acrobatics": "somersault somersault-attack somersault-dodge cartwheel breakfall",
    "judo": "block-and-throw block-and-lock breakfall",
}


@pytest.mark.parametrize("art", ARTS)
def test_what_each_art_teaches(art):
    gained = {key for key, move in MOVES.items() if agent(art).knows(move) and not agent().knows(move)}
    assert gained == set(TAUGHT[art].split())


def test_the_data_names_only_moves_that_exist():
    named = {key for art in ARTS.values() for key in art.moves} | {key for move in MOVES.values() for key in move.then}
    assert named <= set(MOVES)
    assert arts_of(MOVES["punch"]) == []


def test_requirements():
    assert not agent("karate", "judo").has_too_many_arts
    assert agent("karate", "judo", "sumo").has_too_many_arts
    assert agent("thai-boxing", "judo").has_too_many_arts
    sheets = (agent("thai-boxing", DEX=dex, PER=per) for dex, per in ((8, 8), (7, 15), (8, 7)))
    assert [bool(sheet.arts_beyond_him) for sheet in sheets] == [False, True, True]
    assert [agent(art, blade=True).has_useless_blade for art in ("fencing", "judo")] == [False, True]

import pytest

from ledger.dice import D68, ImpossibleRoll, ListedDice
from teams.rules.casualties import Victim, casualty, questions, suffer
from teams.rules.characteristics import profile
from teams.rules.editions import EDITIONS


def read(edition, *dice, niggling=0):
    return casualty(EDITIONS[edition], Victim(niggling), ListedDice(dice)).key


def suffered(edition, dice, **victim):
    cup = ListedDice(dice)
    harms = [harm.key for harm in suffer(EDITIONS[edition], Victim(**victim), cup).harms]
    assert [throw.value for throw in cup.throws] == dice
    assert {throw.question for throw in cup.throws} <= set(questions(EDITIONS[edition], Victim(**victim)))
    return harms


@pytest.mark.parametrize(("edition", "hurt", "out", "niggling"), [("bb2020", 6, 3, 3), ("bb2025", 8, 2, 2)])
def test_every_face_of_the_d16(edition, hurt, out, niggling):
    table = ["badly-hurt"] * hurt + ["miss-next-game"] * out + ["niggling"] * niggling + ["loses-MA"] * 2 + ["dead"] * 2
    assert [read(edition, face, 3) for face in range(1, 17)] == table


@pytest.mark.parametrize("edition", ["bb2020", "bb2025"])
def test_every_lasting_injury(edition):
    assert [read(edition, 13, face)[-2:] for face in range(1, 7)] == ["AV", "AV", "MA", "PA", "AG", "ST"]


def test_every_face_of_the_d68():
    fifties = ["niggling"] * 2 + ["loses-MA"] * 2 + ["loses-AV"] * 2 + ["loses-AG", "loses-ST"]
    assert [read("crp", face) for face in D68.faces] == ["badly-hurt"] * 24 + ["miss-next-game"] * 8 + fifties + [
        "dead"
    ] * 8


def test_niggling_injuries_add_to_the_d16_but_not_to_the_d68():
    assert read("bb2020", 12, niggling=3) == "dead"
    assert read("bb2025", 16, niggling=4) == "dead"
    assert read("crp", 58, niggling=3) == "loses-ST"


@pytest.mark.parametrize(("edition", "dice"), [("crp", [19]), ("crp", [70]), ("bb2020", [17]), ("bb2025", [13, 9])])
def test_a_die_shows_only_its_faces(edition, dice):
    with pytest.raises(ImpossibleRoll):
        read(edition, *dice)


def test_an_apothecary_keeps_the_milder_roll_or_else_the_first():
    assert suffered("bb2025", [16, 11], apothecary=True) == ["niggling"]
    assert suffered("bb2025", [2, 16], apothecary=True) == ["badly-hurt"]
    assert suffered("bb2025", [13, 6, 14, 1], apothecary=True) == ["loses-ST"]


@pytest.mark.parametrize(("edition", "dead"), [("bb2020", 16), ("crp", 61)])
def test_regeneration_comes_after_the_apothecary_and_cancels_on_four_or_more(edition, dead):
    assert suffered(edition, [dead, dead, 4], apothecary=True, regeneration=True) == []
    assert suffered(edition, [dead, 3], regeneration=True) == ["dead"]
    assert suffered(edition, [dead, 3, 4], regeneration=True, reroll_regeneration=True) == []


def test_in_2025_regeneration_comes_first_and_spares_the_casualty_roll():
    assert suffered("bb2025", [4], apothecary=True, regeneration=True, reroll_regeneration=True) == []
    assert suffered("bb2025", [3, 4], regeneration=True, reroll_regeneration=True) == []
    assert suffered("bb2025", [3, 3, 16], regeneration=True, reroll_regeneration=True) == ["dead"]
    assert suffered("bb2025", [3, 16, 11], apothecary=True, regeneration=True) == ["niggling"]


def test_decay_adds_one_or_under_the_2009_rules_a_second_roll():
    assert suffered("bb2020", [14], decay=True) == ["dead"]
    assert suffered("crp", [51, 53], decay=True) == ["niggling", "loses-MA"]


@pytest.mark.parametrize(
    ("edition", "stat", "start", "steps", "shown"),
    [
        ("bb2025", "MA", 6, [1, 1, -1], "7"),
        ("bb2025", "AG", 3, [-1], "4+"),
        ("bb2025", "AG", 3, [1], "2+"),
        ("bb2025", "AV", 9, [-1], "8+"),
        ("bb2025", "AG", 6, [-1], "6+"),
        ("bb2025", "ST", 1, [-1, 1], "2"),
        ("bb2025", "PA", 0, [-1], "–"),
        ("crp", "AG", 3, [-1], "2"),
        ("crp", "MA", 6, [-1, -1, -1], "4"),
    ],
)
def test_a_characteristic_moves_the_editions_way_within_its_limits(edition, stat, start, steps, shown):
    stats = dict.fromkeys(EDITIONS[edition].stats, 4) | {stat: start}
    changed = profile(EDITIONS[edition], stats, [(stat, step) for step in steps])
    assert [str(figure) for figure in changed if figure.stat == stat] == [shown]

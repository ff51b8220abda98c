import pytest

from ledger.dice import D66
from tests.sweeps.test_rules_desk import ask
from tests.warbands.paper_bands import asked
from warbands.rules.catalogue import packaged
from warbands.rules.injuries import Toll, hero_charges, hero_injury, is_lost, pit_defeat, sits_out

UNHURT = {"fate": "alive", "changes": {}, "misses": 0, "xp": 0, "pit_fights": 0}
# Each face: its result, the further dice given, and what differs from an unhurt hero.
FACES = {
    **dict.fromkeys((11, 12, 13, 14, 15), ("dead", [], {"fate": "dead"})),
    **dict.fromkeys((16, 21), ("multiple-injuries", [1, 41], {"results": ["multiple-injuries", "full-recovery"]})),
    22: ("leg-wound", [], {"changes": {"M": -1}}),
    23: ("arm-wound", [2], {"misses": 1}),
    24: ("madness", [1], {}),
    25: ("smashed-leg", [6], {"misses": 1}),
    26: ("chest-wound", [], {"changes": {"T": -1}}),
    31: ("blinded", [4], {"changes": {"BS": -1}}),
    32: ("old-battle-wound", [], {}),
    33: ("nervous-condition", [], {"changes": {"I": -1}}),
    34: ("hand-injury", [], {"changes": {"WS": -1}}),
    35: ("deep-wound", [3], {"misses": 3}),
    36: ("robbed", [], {}),
    **dict.fromkeys((41, 42, 43, 44, 45, 46, 51, 52, 53, 54, 55), ("full-recovery", [], {})),
    56: ("bitter-enmity", [5], {}),
    61: ("captured", [], {"fate": "captured"}),
    **dict.fromkeys((62, 63), ("hardened", [], {})),
    64: ("horrible-scars", [], {}),
    65: ("sold-to-the-pits", [], {"pit_fights": 1}),
    66: ("survives", [], {"xp": 1}),
}


@pytest.mark.parametrize("face", D66.faces)
def test_each_face_of_the_d66(face):
    result, further, changed = FACES[face]
    answer = ask("hero-injury", {"dice": [face, *further, 6, 6]}).json()
    assert answer == UNHURT | {"results": [result], "dice": [face, *further]} | changed


@pytest.mark.parametrize(
    ("face", "field", "by_die"),
    [
        (23, "trait", ["one-arm", "", "", "", "", ""]),
        (23, "misses", [0, 1, 1, 1, 1, 1]),
        (24, "trait", ["stupidity"] * 3 + ["frenzy"] * 3),
        (25, "trait", ["no-running", "", "", "", "", ""]),
        (25, "misses", [0, 1, 1, 1, 1, 1]),
        (31, "trait", ["left-eye"] * 3 + ["right-eye"] * 3),
        (35, "misses", [1, 2, 3]),
        (56, "grudge", ["culprit", "culprit", "culprit", "leader", "warband", "faction"]),
    ],
)
def test_each_face_of_each_further_die(face, field, by_die):
    assert [getattr(asked(hero_injury, face, die)[0], field) for die in range(1, len(by_die) + 1)] == by_die


@pytest.mark.parametrize("count", range(1, 7))
def test_multiple_injuries_are_as_many_as_the_d6_says(count):
    assert Toll(asked(hero_injury, 16, count, *[22] * count)).changes == {"M": -count}


@pytest.mark.parametrize(
    ("body", "changed"),
    [
        (
            {"dice": [21, 2, 11, 61, 16, 22, 15, 66]},
            {"results": ["multiple-injuries", "leg-wound", "survives"], "changes": {"M": -1}, "xp": 1},
        ),
        (
            {"dice": [16, 3, 35, 2, 23, 4, 35, 1]},
            {"results": ["multiple-injuries", "deep-wound", "arm-wound", "deep-wound"], "misses": 2},
        ),
        (
            {"dice": [16, 6, 31, 2, 31]},
            {"results": ["multiple-injuries", "blinded", "blinded"], "fate": "retired", "changes": {"BS": -1}},
        ),
        ({"dice": [31], "lost_eye": True}, {"results": ["blinded"], "fate": "retired"}),
        (
            {"dice": [16, 3, 65, 34, 65]},
            {"results": ["multiple-injuries", "sold-to-the-pits", "hand-injury", "sold-to-the-pits"]}
            | {"changes": {"WS": -1}, "pit_fights": 2},
        ),
    ],
)
def test_results_together(body, changed):
    assert ask("hero-injury", body).json() == UNHURT | {"dice": body["dice"]} | changed


@pytest.mark.parametrize("dice", [[17], [70], [23, 7], [35, 4], [16, 0]])
def test_an_impossible_die_is_named(dice):
    response = ask("hero-injury", {"dice": dice})
    assert (response.status_code, "dice" in response.text) == (422, True)


def test_missing_dice_are_rolled_and_give_the_same_answer_again():
    answer = ask("hero-injury", {"dice": [16]}).json()
    assert len(answer["dice"]) >= 3
    assert ask("hero-injury", {"dice": answer["dice"]}).json() == answer


def test_an_extra_tough_dwarf_may_roll_again_once():
    def tough(ask):
        return hero_injury(ask, extra_tough=True)

    assert Toll(asked(tough, 22, 11, tough_1="word:reroll")).fate == "dead"
    assert Toll(asked(tough, 22, tough_1="word:keep")).changes == {"M": -1}


@pytest.mark.parametrize(
    ("one_roll", "dice", "injury"),
    [(False, (36, 66, 61, 34), "hand-injury"), (True, (36,), "full-recovery"), (True, (12,), "dead")],
)
def test_a_defeat_in_the_pits(one_roll, dice, injury):
    assert [wound.injury for wound in asked(lambda ask: pit_defeat(ask, lost_eye=False, one_roll=one_roll), *dice)] == [
        injury
    ]


@pytest.mark.parametrize(
    ("profile", "with_cart", "lost_on"),
    [
        (packaged().factions["reikland"].warriors["warrior"], False, [1, 2]),
        (packaged().hired_swords["hired_ogre_bodyguard"], False, [1, 2]),
        (packaged().factions["carnival"].warriors["nurgling"], False, [1, 2, 3]),
        (packaged().factions["carnival"].warriors["plague_bearer"], True, [1, 2]),
        (packaged().factions["carnival"].warriors["brethren"], True, [1, 2]),
    ],
)
def test_a_henchmans_d6(profile, with_cart, lost_on):
    assert [die for die in range(1, 7) if asked(lambda ask: is_lost(ask, profile, with_cart=with_cart), die)] == lost_on


def test_a_troll_never_rolls():
    assert asked(lambda ask: is_lost(ask, packaged().factions["orcs"].warriors["troll"])) is False


def test_an_old_wound_and_the_charge_in_the_pits():
    assert [die for die in range(1, 7) if asked(sits_out, die)] == [1]
    assert [die for die in range(1, 7) if asked(hero_charges, die)] == [1, 2, 3]


def heroes(*rows):
    return [{"name": name, "type": kind, "ld": ld, "xp": xp} for name, (kind, ld, xp) in zip("XYZ", rows, strict=False)]


@pytest.mark.parametrize(
    ("warband", "rows", "dice", "answer"),
    [
        ("reikland", [("champion", 7, 30), ("youngblood", 8, 0)], [], ("Y", False, False)),
        ("reikland", [("champion", 7, 9), ("champion", 7, 10)], [], ("Y", False, False)),
        ("reikland", [("champion", 7, 8)] * 3, [5, 2, 5, 1, 3], ("Z", False, False)),
        ("reikland", [], [], (None, False, False)),
        ("witch_hunters", [("flagellant", 10, 20), ("witch_hunter", 7, 8)], [], ("Y", False, False)),
        ("witch_hunters", [("flagellant", 10, 20)], [], (None, False, False)),
        ("undead", [("dreg", 9, 40), ("necromancer", 7, 8)], [], ("Y", False, False)),
        ("undead", [("dreg", 9, 40)], [], (None, True, False)),
        ("sisters", [("augur", 7, 0)], [], ("X", False, True)),
        ("possessed", [("mutant", 7, 0)], [], ("X", False, True)),
        ("carnival", [("brute", 7, 8)], [], ("X", False, True)),
        ("carnival", [], [], (None, False, False)),
    ],
)
def test_succession(warband, rows, dice, answer):
    found = ask("succession", {"warband": warband, "heroes": heroes(*rows), "dice": [*dice, 6]}).json()
    assert found == dict(zip(("leader", "collapses", "may_learn_magic"), answer, strict=True)) | {"dice": dice}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"warband": "elves", "heroes": []}, "warband"),
        ({"warband": "undead", "heroes": heroes(("champion", 7, 8))}, "heroes.0.type"),
        ({"warband": "undead", "heroes": heroes(("dreg", 7, -1))}, "xp"),
        ({"warband": "undead", "heroes": heroes(("dreg", 7, 0)) * 21}, "heroes"),
    ],
)
def test_an_impossible_succession_names_its_field(body, field):
    response = ask("succession", body)
    assert (response.status_code, field in response.text) == (422, True)

import pytest

from tests.warbands.paper_bands import asked, band
from warbands.rules import limits, prices
from warbands.rules.advances import AdvanceGain, group_advance, hero_advance, learnable, random_spell
from warbands.rules.asking import Undecided
from warbands.rules.battle import Battle, Force, Scenario
from warbands.rules.catalogue import packaged
from warbands.rules.limits import Why


def test_the_eleven_warbands():
    assert {key: (faction.gold, faction.most, faction.leader.key) for key, faction in packaged().factions.items()} == {
        "reikland": (500, 15, "captain"),
        "middenheim": (500, 15, "captain"),
        "marienburg": (600, 15, "captain"),
        "possessed": (500, 15, "magister"),
        "witch_hunters": (500, 12, "witch_hunter_captain"),
        "sisters": (500, 15, "matriarch"),
        "undead": (500, 15, "vampire"),
        "skaven": (500, 20, "assassin_adept"),
        "carnival": (500, 15, "carnival_master"),
        "dwarfs": (500, 12, "noble"),
        "orcs": (500, 20, "boss"),
    }
    assert band("reikland", "marksman").roster[0].stats["BS"] == 4
    assert [fighter.stats["S"] for fighter in band("middenheim", "captain", "champion", "youngblood").roster] == [
        4,
        4,
        3,
    ]


def test_the_catalogue_names_only_what_it_holds():
    for profile in (
        profile for f in packaged().factions.values() for profile in (*f.warriors.values(), *f.hired_swords)
    ):
        listed = packaged().equipment_lists[profile.equipment].items if profile.equipment else ()
        assert {*listed, *profile.gear} <= set(packaged().items), profile.key
        assert set(profile.lists) <= set(packaged().skill_lists)
        assert set(profile.skills) <= set(packaged().skills)
        assert profile.magic in ("", *packaged().spell_lists)
        assert profile.race in ("", *packaged().maxima)


@pytest.mark.parametrize(
    ("faction", "member", "rating"),
    [
        ("reikland", "captain", 25),
        ("reikland", ("warrior", {"models": 5, "xp": 1}), 30),
        ("reikland", ("champion", {"misses": 2}), 13),
        ("reikland", ("hired_pit_fighter", {"xp": 3}), 25),
        ("skaven", "rat_ogre", 20),
        ("possessed", "possessed", 13),
    ],
)
def test_rating(faction, member, rating):
    assert band(faction, member).rating == rating


@pytest.mark.parametrize(
    ("gap", "bonus"), [(0, 0), (50, 0), (51, 1), (75, 1), (76, 2), (100, 2), (101, 3), (150, 3), (300, 4), (301, 5)]
)
def test_the_underdog_bonus(gap, bonus):
    battle = Battle(Scenario.SKIRMISH, (Force(1, 100, 1, ()), Force(2, 100 + gap, 2, ())))
    assert (battle.underdog(0), battle.underdog(1)) == (bonus, 0)


def many(key, models):
    return key, {"models": models}


@pytest.mark.parametrize(
    ("faction", "members", "recruit", "why"),
    [
        ("reikland", ["captain"], many("captain", 1), Why.NEW_LEADER),
        ("reikland", ["captain", "champion", "champion"], many("champion", 1), Why.TYPE),
        ("reikland", ["captain", *[("warrior", {"is_hero": True})] * 5], many("champion", 1), Why.HEROES),
        ("reikland", ["captain", ("swordsman", {"is_hero": True})], many("swordsman", 5), Why.TYPE),
        ("reikland", ["captain"], many("warrior", 6), Why.GROUP),
        ("skaven", ["assassin_adept"], many("giant_rat", 9), None),
        ("reikland", ["captain", many("warrior", 14)], many("warrior", 1), Why.FULL),
        ("reikland", ["captain", many("warrior", 14)], many("hired_ogre_bodyguard", 1), None),
        ("reikland", ["captain", many("warrior", 14), "hired_halfling_scout"], many("warrior", 1), None),
        ("reikland", [("captain", {"gear": {"halfling_cookbook": 2}}), many("warrior", 14)], many("warrior", 1), None),
        (
            "reikland",
            [("captain", {"gear": {"halfling_cookbook": 2}}), many("warrior", 14)],
            many("warrior", 2),
            "full",
        ),
        ("carnival", ["carnival_master", "plague_cart", many("brethren", 14)], many("brethren", 1), None),
        ("reikland", ["captain", "hired_warlock"], many("hired_warlock", 1), Why.TYPE),
        ("carnival", ["carnival_master"], many("hired_ogre_bodyguard", 1), Why.NOT_HIRED),
        ("dwarfs", ["noble"], many("hired_elf_ranger", 1), Why.NOT_HIRED),
        ("orcs", ["boss"], many("goblin", 2), None),
        ("orcs", ["boss"], many("goblin", 3), Why.ORCS),
        ("orcs", ["boss", "goblin"], many("cave_squig", 2), Why.GOBLINS),
    ],
)
def test_whom_a_warband_may_recruit(faction, members, recruit, why):
    bar = limits.to_recruit(
        band(faction, *members), packaged().factions[faction].profile(recruit[0]), recruit[1]["models"]
    )
    assert (bar and bar.why) == why


@pytest.mark.parametrize(
    ("faction", "key", "record", "item", "why"),
    [
        ("reikland", "captain", {"gear": {"dagger": 1, "sword": 1}}, "axe", None),
        ("reikland", "captain", {"gear": {"dagger": 1, "sword": 2}}, "axe", Why.WEAPONS),
        ("reikland", "captain", {"gear": {"dagger": 2, "sword": 1}}, "axe", Why.WEAPONS),
        ("reikland", "captain", {"gear": {"pistol": 1, "bow": 1}}, "pistol", None),
        ("reikland", "captain", {"gear": {"pistol": 2}}, "pistol", Why.ENOUGH),
        ("reikland", "captain", {"gear": {"pistol": 2, "bow": 1}}, "crossbow", Why.MISSILES),
        ("reikland", "captain", {"gear": {"light_armour": 1}}, "heavy_armour", Why.SUIT),
        ("reikland", "captain", {"traits": {"one-arm": 1}}, "double_handed_weapon", Why.ONE_ARM),
        ("reikland", "captain", {}, "flail", Why.OFF_LIST),
        ("reikland", "captain", {"skills": {"weapons_training": 1}}, "flail", None),
        ("reikland", "captain", {}, "sword.gromril", None),
        ("reikland", "captain", {}, "weeping_blades", Why.NOT_FOR),
        ("reikland", "captain", {"captor": 2}, "sword", Why.AWAY),
        ("reikland", "warrior", {}, "lantern", Why.HEROES_ONLY),
        ("reikland", "hired_warlock", {}, "sword", Why.FIXED_GEAR),
        ("dwarfs", "troll_slayer", {}, "helmet", Why.NO_ARMOUR),
        ("dwarfs", "troll_slayer", {}, "pistol", Why.NO_MISSILES),
        ("undead", "zombie", {}, "sword", Why.OFF_LIST),
    ],
)
def test_what_a_warrior_may_carry(faction, key, record, item, why):
    warband = band(faction, (key, record), leader=0)
    bar = limits.to_carry(warband, warband.roster[0], packaged().items[item])
    assert (bar and bar.why) == why


def test_a_successor_gains_the_leaders_equipment_list():
    warband = band("reikland", ("marksman", {"is_hero": True}), ("marksman", {"is_hero": True}))
    assert [bool(limits.to_carry(warband, fighter, packaged().items["halberd"])) for fighter in warband.roster] == [
        False,
        True,
    ]


def test_prices():
    assert (
        prices.hiring(packaged(), packaged().factions["possessed"].warriors["mutant"], ["daemon_soul", "great_claw"])
        == 25 + 50 + 2 * 20
    )
    sales = [(0, 5), (1, 3), (1, 4), (3, 12), (3, 13), (8, 16), (11, 2)]
    assert [prices.wyrdstone(*sale) for sale in sales] == [0, 45, 40, 60, 55, 100, 155]
    assert [packaged().items[key].resale for key in ("axe", "wardog", "jewelled_sword", "jewelled_dagger")] == [
        2,
        12,
        10,
        2,
    ]
    warband = band("marienburg", ("captain", {"skills": {"streetwise": 1}, "gear": {"gems": 2}}))
    assert prices.search_bonus(warband, warband.leader) == 1 + 2 + 1
    warband = band("reikland", ("marksman", {"xp": 3, "gear": {"dagger": 1, "axe": 1, "handgun": 1}}), leader=0)
    assert prices.joining(warband, warband.roster[0]) == prices.Joining(5, 25 + 2 * 3, {"handgun": 1})


def test_elves_and_dwarfs_cost_more_together():
    alone, both = band("reikland", "hired_elf_ranger"), band("reikland", "hired_elf_ranger", "hired_troll_slayer")
    assert [warband.upkeep(who) for warband in (alone, both) for who in warband.roster] == [20, 40, 20]


@pytest.mark.parametrize(
    ("key", "xp", "due"), [("captain", 23, 0), ("captain", 24, 1), ("youngblood", 11, 5), ("warrior", 9, 3)]
)
def test_starting_experience_earns_nothing(key, xp, due):
    assert band("reikland", (key, {"xp": xp})).roster[0].advances_due == due


def test_a_group_stops_at_14_and_beasts_gain_nothing():
    warband = band("undead", ("vampire", {"xp": 90}), ("ghoul", {"xp": 13}), "zombie", "dire_wolf")
    assert [fighter.gain(3) for fighter in warband.roster] == [3, 1, 0, 0]


def advance(record, *dice, key="captain", faction="reikland", others=(), **answers):
    warband = band(faction, (key, record), *others)
    who = warband.fighter(1)
    rule = group_advance if who.is_group else hero_advance
    return asked(lambda ask: rule(ask, warband, who), *dice, **answers)


def options(*args, **kwargs):
    with pytest.raises(Undecided) as raised:
        advance(*args, **kwargs)
    return raised.value.options


@pytest.mark.parametrize(("dice", "low", "high"), [((1, 5), "S", "A"), ((4, 4), "I", "Ld"), ((4, 5), "W", "T")])
def test_a_heros_rows_with_a_d6(dice, low, high):
    assert [advance({}, *dice, die).stat for die in range(1, 7)] == [low] * 3 + [high] * 3


@pytest.mark.parametrize("dice", [(1, 1), (1, 2), (2, 2), (2, 3), (5, 5), (5, 6), (6, 6)])
def test_a_heros_skill_rows(dice):
    assert advance({}, *dice, skill_1="skill:streetwise") == AdvanceGain(skill="streetwise")


def test_a_hero_at_a_maximum():
    assert options({}, 3, 4) == ["stat:WS", "stat:BS"]
    assert advance({"changes": {"S": 1}}, 3, 3) == AdvanceGain(stat="A")
    assert options({"changes": {"S": 1, "A": 3}}, 3, 3) == [
        f"stat:{stat}" for stat in ("WS", "BS", "T", "W", "I", "Ld")
    ]
    assert advance({"changes": {"WS": 2}}, 3, 4) == AdvanceGain(stat="BS")
    assert options({"changes": {"WS": 2}, "traits": {"arena": 1}}, 3, 4) == ["stat:WS", "stat:BS"]


def test_skills_come_from_his_own_lists_once_each():
    warband = band("reikland", "champion", ("champion", {"skills": {"strongman": 1}}))
    first, second = (set(learnable(warband, fighter)) for fighter in warband.roster)
    assert ({packaged().skills[key].family for key in first}, first - second) == (
        {"combat", "shooting", "strength"},
        {"strongman"},
    )


def test_a_caster_may_take_a_spell_and_a_duplicate_is_lowered_or_rolled_again():
    assert "word:spell" not in options({}, 1, 1)
    assert advance({}, 1, 1, 3, key="magister", faction="possessed", skill_1="word:spell") == AdvanceGain(
        spell="dark_blood"
    )
    caster = band("possessed", ("magister", {"spells": {"dark_blood": 1}})).leader

    def roll(ask):
        return random_spell(ask, caster, "chaos")

    assert asked(roll, 3, duplicate_1="word:lower") == "dark_blood"
    assert asked(roll, 3, 6, duplicate_1="word:reroll") == "word_of_pain"


@pytest.mark.parametrize(
    ("dice", "gain"),
    [
        ((1, 1), "I"),
        ((1, 2), "I"),
        ((2, 2), "I"),
        ((2, 3), "S"),
        ((3, 3), "BS"),
        ((3, 4), "BS"),
        ((4, 4), "A"),
        ((4, 5), "Ld"),
        ((5, 5), ""),
        ((5, 6), ""),
        ((6, 6), ""),
    ],
)
def test_a_groups_rows(dice, gain):
    assert advance({}, *dice, key="warrior", stat_1="stat:BS") == AdvanceGain(stat=gain, talent=not gain)


def test_a_group_rolls_again():
    assert advance({"changes": {"I": 1}}, 1, 1, 2, 3, key="warrior") == AdvanceGain(stat="S")
    assert advance({}, 4, 5, 2, 3, 4, 4, key="flagellant", faction="witch_hunters") == AdvanceGain(stat="A")
    assert advance({}, 6, 6, 2, 3, key="warrior", others=["youngblood"] * 6) == AdvanceGain(stat="S")
    assert advance({"has_shown_talent": True}, 6, 6, 2, 3, key="warrior") == AdvanceGain(stat="S")

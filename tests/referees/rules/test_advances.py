from collections import Counter

import pytest

from ledger.dice import ListedDice
from referees.rules.advances import offer, skill_choices
from referees.rules.catalogue import packaged
from teams.rules.editions import EDITIONS

WEAPONS = {"bombs", "chainsaw", "poisoned-dagger", "whistle"}


def roll(race, dice, skills=(), changes=(), nth=2, edition="bb2025"):
    return offer(packaged(edition), packaged().races[race], list(skills), list(changes), nth, ListedDice(dice))


def choices(race, *skills, double=False):
    return set(skill_choices(packaged(), packaged().races[race], skills, double=double))


def test_the_catalogue_is_whole():
    assert list(packaged().races) == [
        *("orc", "skaven", "dark-elf", "human", "dwarf", "high-elf", "goblin"),
        *("halfling", "wood-elf", "chaos", "chaos-dwarf", "undead", "norse"),
    ]
    assert Counter(skill.group for skill in packaged().skills.values()) == {
        "refereeing": 15,
        "racial": 11,
        "general": 4,
        "strength": 4,
        "agility": 5,
        "physical": 9,
        "weapon": 4,
    }


def test_each_racial_skill_belongs_to_the_races_that_the_original_lists():
    owners = {
        "alert": "wood-elf dark-elf high-elf skaven",
        "understanding": "dark-elf goblin chaos-dwarf orc skaven",
        "corrupt": "chaos dark-elf skaven",
        "sturdy": "chaos high-elf undead norse",
        "drilled": "chaos orc undead dwarf chaos-dwarf",
        "fragile": "wood-elf goblin halfling",
        "unpredictable": "chaos dark-elf",
        "short-sighted": "undead dwarf chaos-dwarf orc",
        "pure": "wood-elf high-elf",
        "stubborn": "high-elf undead dwarf norse",
        "forgetful": "chaos wood-elf goblin halfling undead",
    }
    for skill, races in owners.items():
        assert {key for key, race in packaged().races.items() if skill in race.racial} == set(races.split())


def test_only_the_chaos_dwarf_replacement_differs_from_his_race():
    differing = {key: race.replacement for key, race in packaged().races.items() if race.replacement != race.racial}
    assert differing == {"chaos-dwarf": ("understanding", "sturdy", "short-sighted")}


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_race_has_a_lineman_in_every_edition(edition):
    assert all(list(packaged(edition).stats(race)) == EDITIONS[edition].stats for race in packaged().races.values())


def test_a_chaos_dwarf_starts_as_a_blocker_not_a_hobgoblin():
    assert packaged("crp").stats(packaged().races["chaos-dwarf"]) == {"MA": 4, "ST": 3, "AG": 2, "AV": 9}


def test_he_chooses_among_refereeing_skills_and_his_races():
    assert len(choices("human")) == 15 + 4
    assert choices("dwarf") - choices("human") == {
        *("multiple-block", "mighty-blow", "piling-on", "stand-firm", "drilled", "short-sighted", "stubborn")
    }
    assert "block" not in choices("goblin")


@pytest.mark.parametrize(
    ("race", "first", "opens"), [("goblin", "fast", {"leap", "sprint"}), ("chaos", "blitz", {"horns"})]
)
def test_some_skills_need_another(race, first, opens):
    assert choices(race, first) - choices(race) == opens


@pytest.mark.parametrize("pair", [("eagle-eyed", "mole-eyed"), ("loves-dirty-tricks", "hates-dirty-tricks")])
def test_opposites_exclude_each_other_both_ways(pair):
    for held in pair:
        assert choices("human") - choices("human", held) == set(pair)


def test_each_of_the_36_rolls_offers_what_the_table_says():
    for first in range(1, 7):
        for second in range(1, 7):
            offered = roll("human", [first, second])
            assert list(offered.stats) == {10: ["MA", "AV"], 11: ["AG"], 12: ["ST"]}.get(first + second, [])
            assert set(offered.skills) & WEAPONS == (WEAPONS if first == second else set())


def test_a_characteristic_is_raised_twice_at_most_even_after_a_loss():
    assert roll("human", [4, 6], changes=[("MA", 1), ("MA", 1), ("MA", -1)]).stats == ("AV",)


def test_a_characteristic_at_its_best_is_not_offered():
    assert roll("high-elf", [5, 6]).stats == ("AG",)
    assert roll("high-elf", [5, 6], changes=[("AG", 1)]).stats == ()


def test_odd_advances_bring_a_racial_skill_that_he_lacks_before_he_chooses():
    offered = roll("dwarf", [1, 2, 2], skills=["drilled"], nth=3)
    assert offered.racial_skill == "stubborn"
    assert "stubborn" not in offered.skills
    assert "short-sighted" in offered.skills
    assert roll("dwarf", [1, 2, 2], nth=4).racial_skill is None


def test_the_last_racial_skill_needs_no_die_and_then_there_is_none():
    dice = ListedDice([1, 2])
    assert offer(packaged("crp"), packaged().races["norse"], ["sturdy"], [], 3, dice).racial_skill == "stubborn"
    assert len(dice.throws) == 2
    assert roll("norse", [1, 2], skills=["sturdy", "stubborn"], nth=5).racial_skill is None
    assert roll("human", [1, 2], nth=1).racial_skill is None

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.dice import ListedDice, seeded
from teams.rules.advancements import (
    CHOSEN,
    RANDOM,
    AdvancementDice,
    Learner,
    Way,
    gains,
    must_advance,
    roll,
    shortfall,
    ways,
)
from teams.rules.catalogue import packaged
from teams.rules.characteristics import is_reduced, profile
from teams.rules.editions import EDITIONS


def lineman(edition, **state):
    return Learner(packaged(edition), packaged(edition).rosters["human"].linemen[0], **state)


def offered(learner, way, **fall):
    return {gain.key: gain.value // 1000 for gain in gains(learner, way, AdvancementDice(**fall))}


@pytest.mark.parametrize(
    ("edition", "taken", "costs"),
    [
        ("bb2020", 0, [3, 6, 6, 12, 18]),
        ("bb2020", 5, [15, 30, 30, 40, 50]),
        ("bb2025", 0, [3, 6, 10, 14]),
        ("bb2025", 2, [6, 12, 16, 20]),
        ("bb2025", 6, []),
    ],
)
def test_what_advancements_cost(edition, taken, costs):
    assert list(ways(lineman(edition, spp=99, taken=taken)).values()) == costs


def test_levels_are_earned_and_never_spent():
    due = [
        bool(ways(lineman("crp", spp=spp, taken=taken))) for spp, taken in ((5, 0), (6, 0), (15, 1), (176, 5), (999, 6))
    ]
    assert due == [False, True, False, True, False]
    assert [shortfall(lineman("crp", spp=13, taken=taken)) for taken in (1, 2)] == [0, 3]


def test_nobody_saves_past_the_characteristic_roll():
    assert [must_advance(lineman("bb2025", spp=spp)) for spp in (13, 14)] == [False, True]


@pytest.mark.parametrize(
    ("edition", "way", "skill", "value"),
    [
        ("bb2020", Way.RANDOM_PRIMARY, "block", 10),
        ("bb2020", Way.CHOSEN_PRIMARY, "block", 20),
        ("bb2020", Way.RANDOM_SECONDARY, "guard", 20),
        ("bb2020", Way.CHOSEN_SECONDARY, "guard", 40),
        ("bb2025", Way.RANDOM_PRIMARY, "tackle", 20),
        ("bb2025", Way.CHOSEN_PRIMARY, "block", 30),
        ("bb2025", Way.CHOSEN_SECONDARY, "guard", 50),
    ],
)
def test_what_a_skill_adds(edition, way, skill, value):
    assert offered(lineman(edition), way, skills=[skill])[skill] == value


@pytest.mark.parametrize(
    ("edition", "totals", "stats"),
    [
        ("crp", range(2, 10), {}),
        ("crp", [10], {"MA": 30, "AV": 30}),
        ("crp", [11], {"AG": 40}),
        ("crp", [12], {"ST": 50}),
        ("bb2020", range(1, 8), {"MA": 20, "AV": 10}),
        ("bb2020", range(8, 14), {"MA": 20, "PA": 20, "AV": 10}),
        ("bb2020", [14], {"AG": 40, "PA": 20}),
        ("bb2020", [15], {"ST": 80, "AG": 40}),
        ("bb2025", [1], {"AV": 10}),
        ("bb2025", [2], {"AV": 10, "PA": 20}),
        ("bb2025", [3, 4], {"AV": 10, "MA": 20, "PA": 20}),
        ("bb2025", [5], {"MA": 20, "PA": 20}),
        ("bb2025", [6], {"AG": 30, "MA": 20}),
        ("bb2025", [7], {"AG": 30, "ST": 60}),
        ("bb2025", [8], {"MA": 20, "ST": 60, "AG": 30, "PA": 20, "AV": 10}),
    ],
)
def test_the_characteristics_of_each_roll(edition, totals, stats):
    for total in totals:
        found = offered(lineman(edition), Way.LEVEL if edition == "crp" else Way.CHARACTERISTIC, total=total)
        assert {key: value for key, value in found.items() if key.isupper()} == stats


@pytest.mark.parametrize(
    ("edition", "way", "double", "skills"),
    [
        ("crp", Way.LEVEL, False, [20, None]),
        ("crp", Way.LEVEL, True, [20, 30]),
        ("bb2020", Way.CHARACTERISTIC, False, [20, 40]),
        ("bb2025", Way.CHARACTERISTIC, False, [30, 50]),
    ],
)
def test_the_skills_that_a_roll_can_be_declined_for(edition, way, double, skills):
    found = offered(lineman(edition), way, total=4, double=double)
    assert [found.get("block"), found.get("guard")] == skills


def test_a_characteristic_improves_twice_and_never_past_its_best():
    twice = lineman("bb2025", improved=["MA", "MA"], changes=[("MA", 1), ("MA", 1), ("MA", -1), ("AV", 1), ("AV", 1)])
    assert [key for key in offered(twice, Way.CHARACTERISTIC, total=8) if key.isupper()] == ["ST", "AG", "PA"]


def test_two_gains_and_a_loss_leave_one_gain_and_the_worst_is_a_floor():
    start = lineman("bb2025").position.stats
    assert str(profile(EDITIONS["bb2025"], start, [("MA", 1), ("MA", 1), ("MA", -1)])[0]) == "7"
    assert str(profile(EDITIONS["bb2025"], start, [("PA", -1)] * 3)[3]) == "6+"


def test_a_loss_at_the_worst_reduces_nothing():
    start = learner_of("bb2025", "orc", "big_un_blocker").position.stats
    losses = ([("PA", -1)], [("MA", -1)], [("PA", 1), ("PA", -1)])
    assert [is_reduced(EDITIONS["bb2025"], start, changes) for changes in losses] == [False, True, True]


def test_a_random_skill_that_he_cannot_learn_is_rolled_again():
    learner = lineman("bb2020", learnt=["block", "grab"])
    assert roll(learner, Way.RANDOM_PRIMARY, "general", ListedDice([1, 1, 3, 5, 4, 6])).skills == ["wrestle"]
    assert roll(lineman("bb2025"), Way.RANDOM_PRIMARY, "general", ListedDice([1, 1, 6, 4])).skills == [
        "block",
        "tackle",
    ]


def learner_of(edition, race, position, **state):
    return Learner(packaged(edition), packaged(edition).rosters[race].positions[position], **state)


@pytest.mark.parametrize(
    ("steps", "shown"), [([], "–"), ([-1], "–"), ([1], "6+"), ([-1, 1], "6+"), ([1, -1, -1], "6+"), ([1, 1], "5+")]
)
def test_a_player_with_no_pa_gains_one_at_its_worst(steps, shown):
    start = learner_of("bb2020", "necromantic_horror", "wraith").position.stats
    changes = [("PA", step) for step in steps]
    assert [str(profile(EDITIONS[key], start, changes)[3]) for key in ("bb2020", "bb2025")] == [shown, "–"]


@pytest.mark.parametrize(("edition", "value"), [("bb2020", 20), ("bb2025", None)])
def test_only_the_2020_rules_offer_a_pa_to_one_who_has_none(edition, value):
    assert offered(learner_of(edition, "necromantic_horror", "wraith"), Way.CHARACTERISTIC, total=8).get("PA") == value


def test_a_random_skill_that_he_cannot_use_is_rolled_again_and_can_still_be_chosen():
    wraith = learner_of("bb2020", "necromantic_horror", "wraith")
    assert roll(wraith, Way.RANDOM_SECONDARY, "agility", ListedDice([1, 1, 1, 2, 1, 4])).skills == ["dodge"]
    assert "catch" in offered(wraith, Way.CHOSEN_SECONDARY)


@pytest.mark.parametrize(
    ("race", "position", "state", "skill", "rolled"),
    [
        ("goblin", "fanatic", {}, "pile_driver", False),
        ("goblin", "fanatic", {}, "brawler", True),
        ("gnome", "woodland_fox", {}, "fumblerooskie", False),
        ("human", "ogre", {"learnt": ["monstrous_mouth"]}, "catch", False),
        ("human", "ogre", {"learnt": ["catch"]}, "monstrous_mouth", True),
        ("skaven", "gutter_runner", {}, "iron_hard_skin", False),
        ("skaven", "gutter_runner", {"changes": [("AV", 1)]}, "iron_hard_skin", True),
        ("shambling_undead", "mummy", {}, "accurate", False),
        ("shambling_undead", "mummy", {}, "leader", True),
        ("shambling_undead", "mummy", {"changes": [("PA", 1)]}, "accurate", True),
    ],
)
def test_the_random_skills_that_are_of_no_use(race, position, state, skill, rolled):
    assert learner_of("bb2020", race, position, **state).may_roll(skill) == rolled


def test_a_category_with_nothing_left_to_use_is_not_rolled_in():
    useless = {"catch", "diving_catch", "safe_pair_of_hands"}
    learnt = [key for key in packaged("bb2020").skills_in("agility") if key not in useless]
    wraith = learner_of("bb2020", "necromantic_horror", "wraith", learnt=learnt)
    assert (wraith.categories(Way.RANDOM_SECONDARY), wraith.categories(Way.CHOSEN_SECONDARY)) == ([], ["agility"])


def test_some_skills_need_another():
    ogre = Learner(packaged("bb2025"), packaged("bb2025").rosters["human"].positions["ogre"])
    assert [learner.may_learn("strong_arm") for learner in (ogre, lineman("bb2025"))] == [True, False]


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_the_rules_name_only_skills_that_exist(edition):
    named = {key for skill in packaged(edition.key).skills.values() for key in skill.needs + skill.excludes}
    unusable = edition.advancing.unusable
    named |= {*unusable.with_skill, *unusable.with_no_pa, *unusable.with_av_up_to, edition.plague.skill}
    named.update(*unusable.with_skill.values())
    assert named <= set(packaged(edition.key).skills)


POSITIONS = [
    (key, position)
    for key in EDITIONS
    for roster in packaged(key).rosters.values()
    for position in roster.positions.values()
]


@given(st.sampled_from(POSITIONS), st.integers(0, 1000), st.data())
def test_any_player_reaches_six_advancements_by_legal_choices_only(pair, seed, data):
    edition, position, learnt, improved = EDITIONS[pair[0]], pair[1], [], []
    reachable = {
        skill
        for category in position.primary + position.secondary
        for skill in packaged(edition.key).skills_in(category)
    }
    for taken in range(6):
        learner = Learner(
            packaged(edition.key), position, 999, taken, learnt, [(stat, 1) for stat in improved], improved
        )
        way = data.draw(st.sampled_from(list(ways(learner))))
        category = data.draw(st.sampled_from(learner.categories(way))) if way in RANDOM else ""
        with seeded(seed):
            fall = None if way in CHOSEN else roll(learner, way, category, ListedDice())
        gain = data.draw(st.sampled_from(gains(learner, way, fall)))
        (improved if gain.is_stat else learnt).append(gain.key)
    assert set(learnt) <= reachable - set(position.skills)
    assert len(set(learnt)) == len(learnt)
    assert all(improved.count(stat) <= 2 for stat in improved)

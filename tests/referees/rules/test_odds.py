"""The odds that pages show, against every way the dice can fall and against sums worked on paper."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from leagues.utils.formatting import chance_words
from ledger.dice import D6, ListedDice
from ledger.odds import odds
from referees.rules import calls
from referees.rules.calls import Foul, FoulCall, Outcome
from referees.rules.catalogue import packaged

FACES = range(1, 7)


def subsets(*skills):
    return [chosen for size in range(len(skills) + 1) for chosen in combinations(skills, size)]


def enumerated(rule, count):
    """Every handful of `count` D6, read from the left; spare dice weigh the same on every result."""
    results = Counter()
    for handful in product(FACES, repeat=count):
        dice = ListedDice(handful)
        results[rule(dice)] += 1
        assert len(dice.throws) <= count
    return {result: Fraction(times, 6**count) for result, times in results.items()}


@pytest.mark.parametrize("skills", subsets("short-sighted", "alert", "dreadful", "two-heads"), ids=str)
def test_a_foul(skills):
    for double, watching, in_sight in product((False, True), repeat=3):
        foul = Foul(double, watching, in_sight)

        def rule(dice, foul=foul):
            return calls.call_foul(skills, foul, dice).fouler

        watches = watching or "two-heads" in skills
        caught = Fraction(1) if double else Fraction(watches, 2)
        caught += (1 - caught) * Fraction("alert" in skills, 3)
        on_paper = (
            (watches or in_sight)
            * (1 - Fraction("short-sighted" in skills, 3))
            * caught
            * (1 - Fraction("dreadful" in skills, 2))
        )
        assert odds(rule).chances == enumerated(rule, 4)
        assert odds(rule).of(True) == on_paper


@pytest.mark.parametrize("skills", subsets("short-sighted", "alert", "dreadful"), ids=str)
@pytest.mark.parametrize("watching", [False, True])
def test_the_boards_chance_counts_the_fouls_own_dice(skills, watching):
    def rule(dice):
        double = dice.roll(D6, "armour-1") == dice.roll(D6, "armour-2")
        return calls.call_foul(skills, Foul(double, watching), dice).fouler

    chance = calls.chance_of_sending_off(frozenset(skills), watching=watching)
    assert chance == enumerated(rule, 2 + watching + len(skills))[True]


@pytest.mark.parametrize("assists", range(1, 9))
def test_an_assisted_foul(assists):
    found = odds(lambda dice: calls.call_foul({"hates-gang-fouls"}, Foul(watching=True, assists=assists), dice))
    one_goes = Fraction(min(assists, 6), 6)
    on_paper = {
        FoulCall(fouler, nth): (1 - one_goes if nth is None else one_goes / assists) / 2
        for fouler in (False, True)
        for nth in (None, *range(assists))
    }
    assert found.chances == {call: chance for call, chance in on_paper.items() if chance}


@pytest.mark.parametrize("skills", subsets("understanding", "unpredictable", "stubborn", "biased"), ids=str)
def test_arguing(skills):
    assert odds(lambda dice: calls.argue(skills, dice)).chances == enumerated(lambda dice: calls.argue(skills, dice), 2)


@pytest.mark.parametrize(
    ("skills", "overturned", "coach_off"),
    [
        ([], "1/6", "1/6"),
        (["understanding"], "11/36", "5/36"),
        (["unpredictable"], "1/3", "1/3"),
        (["stubborn"], "1/36", "7/36"),
        (["understanding", "unpredictable"], "5/9", "2/9"),
    ],
)
def test_arguing_on_paper(skills, overturned, coach_off):
    found = odds(lambda dice: calls.argue(skills, dice))
    assert (found.of(Outcome.OVERTURNED), found.of(Outcome.COACH_SENT_OFF)) == (
        Fraction(overturned),
        Fraction(coach_off),
    )


@pytest.mark.parametrize("skills", subsets("corrupt", "pure", "alert", "dreadful", "loves-dirty-tricks"), ids=str)
def test_bribes_weapons_and_his_own_rolls(skills):
    for rule, count in (
        (lambda dice: calls.bribe(skills, dice), 1),
        (lambda dice: calls.weapon(skills, 8, dice), 3),
        (lambda dice: calls.own_weapon(skills, 10, dice), 2),
        (lambda dice: calls.punish(skills, dice), 3),
        (calls.own_foul, 2),
    ):
        assert odds(rule).chances == enumerated(rule, count)


@pytest.mark.parametrize("fans", [(0, 0), (3, 1), (0, 10), (11, 0)])
@pytest.mark.parametrize("skills", subsets("agile", "drilled"), ids=str)
def test_get_the_ref_with_its_ties_rolled_again(skills, fans):
    decided = Counter()
    for a, b, c, d in product(FACES, repeat=4):
        if (lead := a + b + fans[0] - c - d - fans[1]) != 0:
            is_repelled = "drilled" in skills and (a + b if lead > 0 else c + d) < 7
            decided[Outcome.REPELLED if is_repelled else Outcome.SHAKEN, int(lead < 0)] += 1
    dodged = Fraction("agile" in skills, 2)
    expected = {result: (1 - dodged) * Fraction(times, decided.total()) for result, times in decided.items()}
    expected |= {(Outcome.DODGED, None): dodged} if dodged else {}
    assert odds(lambda dice: calls.get_the_ref(skills, fans, dice)).chances == expected


def test_whom_a_forgetful_referee_blames():
    """With two fans more, the home side wins 26 of the 36 throws, ties 4 and loses 6."""
    assert odds(lambda dice: calls.blame((), (2, 0), dice)).chances == {1: Fraction(26, 32), 0: Fraction(6, 32)}


def test_each_replacement_is_as_likely():
    assert list(odds(lambda dice: calls.replacement(packaged(), dice).key).chances.values()) == [Fraction(1, 13)] * 13


def test_the_steps_are_listed_in_the_order_they_are_rolled():
    skills = {"dreadful", "alert", "short-sighted"}
    found = odds(lambda dice: calls.call_foul(skills, Foul(watching=True), dice))
    assert found.questions == ["sight", "watch", "alert", "dreadful"]


def test_a_chance_is_shown_exactly():
    assert [chance_words(Fraction(chance)) for chance in ("7/12", "1/2", "1")] == ["58.3% (7/12)", "50% (1/2)", "100%"]

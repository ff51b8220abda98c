"""What a Biased Referee and the Prayers do to a call, against sums worked on paper."""

from fractions import Fraction

import pytest
from django.test import Client

from ledger.odds import odds
from referees.rules import calls
from referees.rules.benches import IN_AN_ARGUMENT, Favour
from referees.rules.calls import Foul, Outcome
from teams.rules.catalogue import packaged
from tests.referees.rules.test_odds import subsets
from tests.support.world import text

BIASED, FRIENDS = IN_AN_ARGUMENT


def argued(skills, favours):
    return odds(lambda dice: calls.argue(skills, dice, favours=favours))


@pytest.mark.parametrize(
    ("skills", "favours", "overturned", "coach_off"),
    [
        ([], [BIASED], "2/6", "1/6"),
        ([], [FRIENDS], "2/6", "1/6"),
        ([], [BIASED, FRIENDS], "3/6", "1/6"),
        (["unpredictable"], [BIASED], "3/6", "1/6"),
        (["unpredictable"], [FRIENDS], "2/6", "2/6"),
        (["stubborn"], [FRIENDS], "4/36", "8/36"),
        (["understanding"], [BIASED], "20/36", "4/36"),
        (["strict"], [BIASED, FRIENDS], "0", "0"),
    ],
)
def test_arguing(skills, favours, overturned, coach_off):
    found = argued(skills, favours)
    assert (found.of(Outcome.OVERTURNED), found.of(Outcome.COACH_SENT_OFF)) == (
        Fraction(overturned),
        Fraction(coach_off),
    )


def test_a_favour_never_makes_an_argument_harder_to_win():
    for skills in subsets("unpredictable", "stubborn", "understanding"):
        none, one, other, both = (argued(skills, some).of(Outcome.OVERTURNED) for some in subsets(*IN_AN_ARGUMENT))
        assert none <= min(one, other) <= max(one, other) <= both, skills


@pytest.mark.parametrize(
    ("skills", "foul", "chance"),
    [
        ([], Foul(in_sight=False, biased_referee=True), "1/3"),
        ([], Foul(watching=True, biased_referee=True), "2/3"),
        (["short-sighted"], Foul(double=True, biased_referee=True), "7/9"),
        (["short-sighted"], Foul(in_sight=False, under_scrutiny=True), "1"),
        (["dreadful"], Foul(under_scrutiny=True), "1/2"),
        (["dreadful"], Foul(under_scrutiny=True, biased_referee=True), "2/3"),
    ],
)
def test_a_foul(skills, foul, chance):
    assert odds(lambda dice: calls.call_foul(skills, foul, dice).fouler).of(True) == Fraction(chance)


@pytest.mark.parametrize("edition", ["bb2020", "bb2025"])
def test_the_prayers_are_the_editions(edition):
    assert {Favour.FRIENDS, Favour.SCRUTINY} <= {prayer.key for prayer in packaged(edition).prayers}


@pytest.mark.parametrize(
    ("name", "favour", "dice", "answer", "words"),
    [
        ("foul", "biased_referee", [5], {"sent_off": True}, "Sent off 33.3%"),
        ("foul", "under_scrutiny", [], {"sent_off": True}, "Sent off No die could change that"),
        ("argue", "biased_referee", [5], {"outcome": "overturned"}, "overturned 33.3%"),
        ("argue", "friends_with_the_ref", [5], {"outcome": "overturned"}, "overturned 33.3%"),
    ],
)
def test_the_desk_takes_them(name, favour, dice, answer, words):
    asked = Client().post(f"/api/v1/rules/{name}", {favour: True, "dice": dice}, content_type="application/json")
    assert asked.json() == answer | {"dice": dice}
    assert words in text(Client().get(f"/rules/{name}/", {favour: "on", "dice": dice}))

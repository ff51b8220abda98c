"""What the report says to a player who types a critical hit."""

import re

import pytest
from django.core.exceptions import ValidationError

from duels.report.fields import CriticalField
from duels.terms.ailments import ailment_words
from tests.support.world import browser_of, text


def refusal(field, typed):
    try:
        field.clean(typed)
    except ValidationError as error:
        return error.messages[0]
    return ""


@pytest.mark.parametrize(("detailed", "faces"), [(True, 20), (False, 6)])
@pytest.mark.parametrize("rest", ["", " 6", " 1 1 1 1 1 1 1"])
def test_too_few_or_too_many_dice_get_an_example_that_fits_their_row(detailed, faces, rest):
    field = CriticalField("", detailed=detailed)
    for face in range(1, faces + 1):
        typed = f"{face}{rest}"
        example = re.findall("“(.+?)”", words)[-1] if (words := refusal(field, typed)) else typed
        assert refusal(field, example) == ""
        assert all(one == other for one, other in zip(example.split(), typed.split(), strict=False))


def test_dice_run_together_are_told_to_be_spaced():
    assert refusal(CriticalField("", detailed=True), "524") == (
        "A D20 cannot show 524. Type each die by itself, with spaces between them, such as “5 2 4”."
    )


@pytest.mark.parametrize(
    ("detailed", "example", "meaning"),
    [(True, "5 2 4", "Left arm useless, for 4 weeks"), (False, "3 5", "Unconscious, for 5 turns")],
)
def test_the_reports_example_is_of_the_leagues_table_and_means_what_it_says(club_of, detailed, example, meaning):
    match = club_of(rules={"detailed_criticals": detailed}).match("AB")
    assert f"For example, “{example}” is:" in text(browser_of(match.filer).get(match.url("draft")))
    assert list(map(ailment_words, CriticalField("", detailed=detailed).clean(example).ailments)) == [meaning]


@pytest.mark.parametrize(("typed", "is_too_many"), [("5", False), ("5 2 4", True)])
def test_it_says_when_the_dice_are_too_many(typed, is_too_many):
    assert refusal(CriticalField("", detailed=False), typed).startswith("That is too many dice.") == is_too_many

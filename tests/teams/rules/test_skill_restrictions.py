"""Skills that need another, and skills that another rules out."""

import pytest

from teams.rules.advancements import Way
from tests.teams.rules.test_advancements import learner_of, offered


@pytest.mark.parametrize(
    ("race", "position", "is_offered"),
    [
        ("goblin", "looney", True),
        ("goblin", "bomma", True),
        ("goblin", "fanatic", True),
        ("chaos_dwarf", "sneaky_stabba", True),
        ("goblin", "ooligan", False),
    ],
)
def test_violent_innovator_needs_a_trait_that_gives_a_special_action(race, position, is_offered):
    skills = offered(learner_of("bb2025", race, position), Way.CHOSEN_PRIMARY)
    assert ("violent_innovator" in skills, "sneaky_git" in skills) == (is_offered, True)


def test_under_the_2009_rules_a_ball_and_chain_rules_out_five_skills():
    fanatic, looney = (
        offered(learner_of("crp", "goblin", position), Way.LEVEL, total=4, double=True)
        for position in ("fanatic", "looney")
    )
    assert looney.keys() - fanatic.keys() == {"diving_tackle", "frenzy", "kick_off_return", "pass_block", "shadowing"}

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.rules.errors import Impossible
from referees.rules.advances import advances_earned, assess
from referees.rules.duty import Duty, Verdict, earnings, verdict


@pytest.mark.parametrize(
    ("duty", "expected", "xp"),
    [
        (Duty(32, 25, send_offs=2, casualties=1), Verdict.COMMENDED, 22),
        (Duty(32, 24), Verdict.ADEQUATE, 0),
        (Duty(32, 8), Verdict.ADEQUATE, 0),
        (Duty(32, 7), Verdict.STRUCK_OFF, 0),
        (Duty(32, 0, send_offs=1), Verdict.STRUCK_OFF, 5),
        (Duty(32, 7, shaken=True), Verdict.NOT_JUDGED, 0),
        (Duty(32, 32, shaken=True, casualties=2), Verdict.NOT_JUDGED, 4),
        (Duty(0, 0), Verdict.NOT_JUDGED, 0),
        (Duty(32, None, send_offs=1), Verdict.NOT_JUDGED, 5),
    ],
)
def test_the_rulebooks_examples(duty, expected, xp):
    assert (verdict(duty), earnings(duty).total) == (expected, xp)


def test_every_share_is_judged_in_whole_numbers():
    for turns in range(1, 65):
        for near in range(turns + 1):
            judged = verdict(Duty(turns, near))
            assert (judged is Verdict.STRUCK_OFF) == (4 * near < turns)
            assert (judged is Verdict.COMMENDED) == (4 * near > 3 * turns)


def test_he_cannot_be_near_the_ball_for_more_turns_than_he_had():
    with pytest.raises(Impossible) as refusal:
        Duty(10, 11)
    assert refusal.value.field == "turns_near"


@pytest.mark.parametrize(
    ("table", "steps"), [("crp", [6, 16, 31, 51, 76, 176]), ("third-edition", [6, 11, 26, 51, 101, 151, 251])]
)
def test_he_advances_at_each_threshold(table, steps):
    assert [xp for xp in range(1, 400) if advances_earned(xp, table) > advances_earned(xp - 1, table)] == steps


def test_one_match_can_bring_several_advances():
    result = assess(Duty(32, 30, send_offs=4), 5, "crp")
    assert (list(result.advances), result.racial_skills) == ([1, 2, 3], 2)


@given(st.lists(st.integers(0, 12), max_size=20), st.sampled_from(["crp", "third-edition"]))
def test_a_career_earns_each_advance_once(send_offs, table):
    xp, earned = 0, []
    for count in send_offs:
        result = assess(Duty(32, 16, send_offs=count), xp, table)
        xp += result.earnings.total
        earned += result.advances
    assert earned == list(range(1, advances_earned(xp, table) + 1))

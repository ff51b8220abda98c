"""Winnings, fans, losses, concessions and the redraft budget."""

import pytest

from leagues.rules.standings import Outcome
from ledger.dice import ListedDice
from teams.rules.concessions import Concession, awarded, earns_spp, final_score, is_veteran, mvps
from teams.rules.editions import EDITIONS
from teams.rules.gate import Stand, crowd, fans_change, winnings
from teams.rules.losses import expensive_mistake, spiralling_expenses
from teams.rules.mvp import draw
from teams.rules.redraft import Funds


def stand(outcome="win", dice=(), fans=1, touchdowns=1, **more):
    return Stand(fans, touchdowns, Outcome(outcome), ListedDice(dice), **more)


def test_the_crowd():
    assert crowd(EDITIONS["crp"], 4, ListedDice([3, 5])) == 12
    assert crowd(EDITIONS["bb2025"], 2, ListedDice([3])) == 5


@pytest.mark.parametrize(
    ("edition", "mine", "theirs", "thousands"),
    [
        ("bb2025", {"crowd": 4}, {"crowd": 2}, 50),
        ("bb2025", {"crowd": 4}, {"crowd": 3}, 55),
        ("bb2025", {"crowd": 4, "stalled": True}, {"crowd": 3}, 45),
        ("bb2020", {"crowd": 4}, {"crowd": 3}, 45),
        ("bb2020", {"crowd": 4, "touchdowns": 2}, {"crowd": 3, "conceded": True}, 90),
        ("bb2025", {"crowd": 4, "conceded": True}, {"crowd": 3}, 0),
        ("crp", {"crowd": 8, "dice": [3]}, {"crowd": 8}, 40),
        ("crp", {"crowd": 9, "dice": [3], "outcome": "loss"}, {"crowd": 8}, 40),
        ("crp", {"crowd": 16, "dice": [3], "outcome": "draw"}, {"crowd": 8}, 60),
        ("crp", {"crowd": 8, "dice": [3, 1], "rerolls_winnings": True}, {"crowd": 8}, 20),
        ("crp", {"crowd": 8, "dice": [3]}, {"crowd": 9, "dice": [2], "outcome": "loss", "conceded": True}, 70),
    ],
)
def test_winnings(edition, mine, theirs, thousands):
    assert winnings(EDITIONS[edition], stand(**mine), stand(**theirs)) == 1000 * thousands


@pytest.mark.parametrize(
    ("edition", "outcome", "fans", "dice", "change"),
    [
        ("bb2025", "win", 3, [3], 1),
        ("bb2025", "win", 3, [2], 0),
        ("bb2025", "win", 6, [6], 1),
        ("bb2025", "win", 7, [6], 0),
        ("bb2025", "draw", 3, [], 0),
        ("bb2020", "loss", 3, [2], -1),
        ("bb2020", "loss", 3, [3], 0),
        ("crp", "win", 9, [3, 3, 4], 1),
        ("crp", "win", 9, [1, 1, 1], 0),
        ("crp", "draw", 7, [4, 4], 1),
        ("crp", "draw", 7, [4, 3], 0),
        ("crp", "draw", 7, [3, 3], -1),
        ("crp", "loss", 7, [6, 6], 0),
        ("crp", "loss", 7, [3, 3], -1),
    ],
)
def test_fans(edition, outcome, fans, dice, change):
    team = stand(outcome, dice, fans)
    assert (fans_change(EDITIONS[edition], team), len(team.dice.throws)) == (change, len(dice))


@pytest.mark.parametrize(
    ("edition", "fans", "change"), [("crp", 5, -1), ("crp", 0, 0), ("bb2020", 5, -3), ("bb2025", 2, -1)]
)
def test_fans_lost_by_conceding(edition, fans, change):
    assert fans_change(EDITIONS[edition], stand("loss", [3], fans, conceded=True)) == change


@pytest.mark.parametrize(
    ("value", "treasury", "lost"), [(1740, 500, 0), (1750, 500, 10), (1890, 500, 10), (1900, 500, 20), (2500, 20, 20)]
)
def test_spiralling_expenses(value, treasury, lost):
    assert spiralling_expenses(1000 * value, 1000 * treasury) == 1000 * lost


@pytest.mark.parametrize(
    ("treasuries", "column"),
    [
        ((0, 95), "------"),
        ((100, 195), "m-----"),
        ((200, 295), "mm----"),
        ((300, 395), "Mmm---"),
        ((400, 495), "MMmm--"),
        ((500, 595), "CMMmm-"),
        ((600, 2000), "CCMMmm"),
    ],
)
def test_the_table_of_expensive_mistakes(treasuries, column):
    letters = {"none": "-", "minor": "m", "major": "M", "catastrophe": "C"}
    for treasury in treasuries:
        found = (expensive_mistake(EDITIONS["bb2020"], 1000 * treasury, ListedDice([face])) for face in range(1, 7))
        assert "".join(letters[mistake.mishap] for mistake in found) == column


@pytest.mark.parametrize(
    ("edition", "treasury", "dice", "left"),
    [
        ("bb2020", 305, [1], 155),
        ("bb2025", 305, [1], 150),
        ("bb2025", 150, [1, 3], 120),
        ("bb2025", 600, [1, 2, 5], 70),
    ],
)
def test_what_an_expensive_mistake_leaves(edition, treasury, dice, left):
    assert expensive_mistake(EDITIONS[edition], 1000 * treasury, ListedDice(dice)).loss == 1000 * (treasury - left)


@pytest.mark.parametrize(
    ("edition", "played", "score", "to_give"),
    [
        ("crp", [0, 2], [3, 2], 0),
        ("crp", [3, 1], [3, 1], 0),
        ("bb2020", [1, 2], [4, 0], 3),
        ("bb2025", [0, 2], [2, 0], 2),
        ("bb2025", [3, 1], [3, 0], 0),
    ],
)
def test_the_score_of_a_concession(edition, played, score, to_give):
    assert final_score(EDITIONS[edition], played, Concession(1)) == score
    assert final_score(EDITIONS[edition], played[::-1], Concession(0)) == score[::-1]
    assert [awarded(EDITIONS[edition], played, Concession(1), side) for side in (0, 1)] == [to_give, 0]


@pytest.mark.parametrize(
    ("edition", "awards", "keeps"), [("crp", [2, 0], True), ("bb2020", [1, 0], True), ("bb2025", [2, 0], False)]
)
def test_who_earns_what_in_a_concession(edition, awards, keeps):
    rules = EDITIONS[edition]
    assert ([mvps(rules, Concession(1), side) for side in (0, 1)], earns_spp(rules, Concession(1), 1)) == (
        awards,
        keeps,
    )
    excused = Concession(1, excused=True)
    assert ([mvps(rules, excused, side) for side in (0, 1)], earns_spp(rules, excused, 1)) == ([1, 1], True)


def test_veterans():
    assert [is_veteran(EDITIONS["crp"], spp, 3) for spp in (50, 51)] == [False, True]
    assert [is_veteran(EDITIONS["bb2020"], 99, advances) for advances in (2, 3)] == [False, True]


def test_an_mvp_is_rolled_again_until_he_is_eligible():
    players = list(range(101, 112))
    assert draw(players, set(players) - {102}, ListedDice([14, 2, 3])) == 103
    assert draw(players, set(), ListedDice()) is None


def test_the_redraft_budget():
    assert Funds(1_000_000, 35_000, played=5, won=2, drawn=1, cap=None).budget == 1_185_000
    assert Funds(1_000_000, 200_000, played=10, won=5, drawn=0, cap=1_300_000).budget == 1_300_000

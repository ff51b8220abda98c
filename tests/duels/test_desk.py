"""The duels' calculators and rules pages."""

import pytest

from tests.support.world import browser_of, text

pytestmark = pytest.mark.django_db


def ask(name, **body):
    return browser_of(None).post(f"/api/v1/rules/{name}", body, content_type="application/json")


@pytest.mark.parametrize(
    ("dice", "answer"),
    [
        ([5, 2, 4], ["arm", 5, 2, 2, False]),
        ([6, 6], ["leg", 1, 0, 0, False]),
        ([12], ["chest", 2, 2, 1, False]),
        ([19, 1, 2, 3], ["head", 6, 2, 0, False]),
        ([20], [None, 0, 0, 0, True]),
    ],
)
def test_critical_hit(dice, answer):
    keys = ("place", "bonus", "fever", "bleeding", "dead", "dice")
    assert ask("critical-hit", dice=dice).json() == dict(zip(keys, [*answer, dice], strict=True))


@pytest.mark.parametrize(("roll", "quality"), [(6, 1), (7, 2), (30, 3), (56, 4), (57, None)])
def test_ease_check(roll, quality):
    answer = ask("ease-check", chance=14, modifier=-1, dice=[roll]).json()
    assert answer == {"success_chance": 56, "quality": quality, "dice": [roll]}


def test_missing_dice_are_rolled_and_impossible_ones_refused():
    assert len(ask("critical-hit", dice=[15]).json()["dice"]) == 4
    assert ask("ease-check", chance=10).json()["success_chance"] == 50
    refused = (ask("critical-hit", dice=[21]), ask("critical-hit", dice=[1, 7]), ask("ease-check", chance=9, dice=[0]))
    assert {response.status_code for response in (*refused, ask("ease-check"), ask("ease-check", chance=0))} == {422}


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("/rules/critical-hit/?dice=5+2+4", "Left arm PI +5 Bleeds 2 EV a turn Fever +2 Left arm useless, for 4 weeks"),
        ("/rules/ease-check/?chance=14&modifier=−1&dice=12", "Success: QR2 Primary chance 14 × EF 4 = 56"),
        ("/rules/oeil-noir/", "Leather PR 3 Mail PR 4 House ruling"),
        ("/rules/martial-arts/", "Hook · EF −1 Normal damage · blocked at −1 House name House EF"),
    ],
)
def test_pages(url, words):
    assert words in text(browser_of(None).get(url))

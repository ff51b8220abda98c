"""PostgreSQL hands back an object's keys shortest first, whatever order they were stored in."""

import json
from types import SimpleNamespace

from teams.report.sheet import given_words
from teams.rules.editions import EDITIONS
from teams.rules.events import Given
from warbands.report import sheet
from warbands.rules.battle import Battle, Fall, Scenario
from warbands.rules.catalogue import packaged
from warbands.rules.records import WarriorRecord
from warbands.terms.names import change_words, item_words


def as_stored(data):
    return json.loads(json.dumps(data), object_pairs_hook=lambda pairs: dict(sorted(pairs, key=lambda p: len(p[0]))))


def test_a_casualtys_dice_are_told_in_the_order_they_are_rolled():
    dice = {"casualty": 13, "lasting": 2, "casualty_again": 14, "lasting_again": 5, "regeneration": 1}
    assert given_words(Given(as_stored(dice))) == "Dice: 13, 2, 14, 5, 1"
    assert given_words(Given(as_stored(dice)), EDITIONS["bb2025"]) == "Dice: 1, 13, 2, 14, 5"


def test_a_falls_answers_keep_their_order():
    answers = {"serious-1": "16", "multiple-1": "2", "serious-2": "41", "serious-3": "55"}
    filed = SimpleNamespace(parts={})
    sheet.write(filed, Battle(Scenario.SKIRMISH, (), (Fall(1, answers=answers),)))
    filed.parts = as_stored(filed.parts)
    assert list(sheet.read(filed).events[0].answers.items()) == list(answers.items())


def test_a_warriors_counts_have_one_order():
    lists = as_stored({"combat": 1, "speed": 1})
    folded = WarriorRecord()
    folded.absorb(0, {"lists": lists})
    assert list(folded.lists) == list(WarriorRecord(lists=lists).lists) == ["combat", "speed"]
    assert item_words(packaged(), as_stored({"dagger": 1, "sword": 2})) == "Dagger, Sword × 2"
    assert [change.split()[0] for change in change_words(as_stored({"WS": 1, "S": 1}))] == ["WS", "S"]

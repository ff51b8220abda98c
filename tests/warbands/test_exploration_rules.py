from collections import Counter

import pytest

from ledger.dice import ListedDice, seeded
from tests.warbands.paper_bands import asked, band
from warbands.rules.asking import Asker
from warbands.rules.catalogue import packaged
from warbands.rules.exploration import Party, kept_dice, multiple, party, shards_for
from warbands.rules.locations import Visit


def test_shards_by_total():
    totals = (0, 1, 5, 6, 11, 12, 17, 18, 24, 25, 30, 31, 35, 36)
    assert [shards_for([total]) for total in totals] == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7]


def test_only_the_largest_set_counts_then_the_higher_face():
    hands = ([], [1, 2, 3], [2, 2, 5, 5], [1, 1, 1, 6, 6], [4] * 6)
    assert list(map(multiple, hands)) == ["", "", "5x2", "1x3", "4x6"]


def test_who_brings_which_dice():
    hunter = ("matriarch", {"skills": {"wyrdstone_hunter": 1}})
    sisters = band("sisters", hunter, "augur", boons={"straggler": 1, "entrance": 2})
    assert party(sisters, sisters.heroes, won=True, rangers=1) == Party(4, augurs=1, rerolls=2, nudges=1, drops=1)


@pytest.mark.parametrize(
    ("who", "dice", "answers", "kept"),
    [
        (Party(2, augurs=1), (1, 2, 6), {"augur_1": "face:6"}, [1, 6]),
        (Party(2, rerolls=1), (1, 2, 5), {"reroll_1": "face:1"}, [2, 5]),
        (Party(2, rerolls=1), (1, 2), {"reroll_1": "word:none"}, [1, 2]),
        (Party(2, nudges=1), (1, 2), {"nudge_1": "nudge:1:2"}, [2, 2]),
        (Party(3, drops=1), (1, 2, 3), {"drop_1": "face:2"}, [1, 3]),
        (Party(7), (1, 2, 3, 4, 5, 6, 6), {"drop_1": "face:1"}, [2, 3, 4, 5, 6, 6]),
        (Party(0, rerolls=1), (), {}, []),
    ],
)
def test_the_dice_that_are_kept(who, dice, answers, kept):
    assert asked(lambda ask: kept_dice(ask, who), *dice, **answers) == kept


def visit(location, faction, *dice, taken=(), **answers):
    warband = band(faction, packaged().factions[faction].leader.key)
    found = asked(lambda ask: Visit(ask, warband, warband.heroes, taken).search(location), *dice, **answers)
    return {name: dict(v) if isinstance(v, Counter) else v for name, v in vars(found).items() if v and name != "hero"}


@pytest.mark.parametrize(
    ("location", "faction", "dice", "found"),
    [
        ("1x2", "reikland", [3], {"shards": 1}),
        ("1x2", "reikland", [4], {"befalls": {"out_for": 1}}),
        ("2x2", "reikland", [1], {"gold": 1, "items": {"lucky_charm": 1}}),
        ("2x2", "reikland", [2], {"gold": 2}),
        ("3x2", "reikland", [2, 5], {"gold": 5}),
        ("3x2", "reikland", [6], {"items": {"light_armour": 1}}),
        ("4x2", "skaven", [2, 5], {"gold": 7}),
        ("4x2", "carnival", [], {"xp": {1: 1}}),
        ("4x2", "undead", [], {"zombies": 1}),
        ("4x2", "reikland", [], {"boons": {"straggler": 1}}),
        ("5x2", "reikland", [5], {"items": {"jewelled_sword": 1, "jewelled_dagger": 1}}),
        ("6x2", "reikland", [4], {"gold": 4}),
        ("1x3", "reikland", [4, 4, 1, 2, 3, 4], {"gold": 10}),
        ("1x3", "reikland", [4, 5, 3], {"gold": 3}),
        ("1x3", "sisters", [6, 6, 6, 6], {"gold": 24}),
        ("2x3", "reikland", [4, 3], {"items": {"halberd": 3}}),
        ("3x3", "possessed", [2], {"xp": {1: 2}}),
        ("3x3", "undead", [3], {"zombies": 3}),
        ("3x3", "reikland", [1, 2], {"gold": 3, "boons": {"recruit": 1}}),
        ("4x3", "reikland", [6, 2], {"items": {"crossbow": 2}}),
        ("5x3", "reikland", [6, 2], {"gold": 8}),
        ("6x3", "reikland", [], {"boons": {"favour": 1}}),
        ("1x4", "reikland", [3], {"items": {"duelling_pistol": 2}}),
        ("2x4", "witch_hunters", [1, 2, 3], {"gold": 6, "boons": {"blessed": 1}}),
        ("3x4", "reikland", [1, 2, 3], {"gold": 6}),
        ("4x4", "reikland", [6], {"items": {"ithilmar_armour": 1}}),
        ("5x4", "reikland", [4], {"gold": 40, "boons": {"hated": 1}}),
        ("5x4", "sisters", [4], {"xp": {1: 4}}),
        ("6x4", "reikland", [], {"boons": {"infiltrate": 1}}),
        ("1x5", "reikland", [6], {"gold": 60}),
        ("2x5", "reikland", [1, 1, 1], {"gold": 3, "befalls": {"lists": {"academic": 1}}}),
        ("4x5", "reikland", [2, 3], {"gold": 25}),
        ("4x5", "reikland", [3, 3], {"items": {"merchants_seal": 1}}),
        ("5x5", "reikland", [2, 4, 4], {"shards": 2, "items": {"wardog": 1}}),
        ("5x5", "reikland", [2, 4, 5], {"shards": 2}),
        ("6x5", "reikland", [], {"boons": {"entrance": 1}}),
        (
            "2x6",
            "reikland",
            [1, 1, 1, 1, 1, 4, 2, 3, 5, 4, 4, 4, 6, 2],
            {"gold": 25, "shards": 2, "items": {"holy_relic": 1, "artefact_2": 1}},
        ),
        ("3x6", "reikland", [3], {"items": {"axe.gromril": 1}}),
        ("4x6", "reikland", [1, 1, 2, 4, 2, 3, 1, 2, 3, 3, 3, 4, 4], {"gold": 20, "items": {"dagger": 4, "shield": 3}}),
        ("6x6", "reikland", [4, 5], {"items": {"crimson_shade": 5}}),
    ],
)
def test_what_a_location_gives(location, faction, dice, found):
    assert visit(location, faction, *dice) == found


def test_locations_with_a_choice():
    assert visit("3x5", "reikland", 6, 2, choice_1="word:sell-gems") == {"gold": 30}
    assert visit("3x5", "reikland", choice_1="word:keep-gems") == {"items": {"gems": 1}}
    assert visit("4x4", "reikland", 1, 2, item_1="item:buckler") == {"items": {"buckler": 2}}
    assert visit("1x6", "reikland", volunteer_1="word:nobody") == {}
    assert visit("1x6", "reikland", 1, volunteer_1="warrior:1") == {"befalls": {"fate": "dead"}}
    assert visit("1x6", "reikland", 2, 6, volunteer_1="warrior:1") == {"shards": 7}
    assert visit("5x6", "reikland", choice_1="word:sell-manual") == {"gold": 100}
    assert visit("5x6", "reikland", choice_1="word:read-manual")["befalls"]["traits"] == {"arena": 1}


def test_an_artefact_exists_once():
    assert visit("6x6", "reikland", 5, 1, 2, taken=["artefact_1"]) == {"items": {"artefact_2": 1}}
    assert visit("6x6", "reikland", 5, taken=packaged().artefacts) == {}


class Agreeable(Asker):
    def choose(self, stem, options, *, even_alone=False):
        return options[0].partition(":")[2]


def test_every_location_gives_real_items_to_every_warband():
    assert len(packaged().locations) == 30
    with seeded(1):
        for warband in [band(key, faction.leader.key) for key, faction in packaged().factions.items()] * 8:
            searches = [
                Visit(Agreeable(ListedDice(())), warband, warband.heroes).search(location)
                for location in packaged().locations
            ]
            assert {key for found in searches for key in found.items} <= set(packaged().items)

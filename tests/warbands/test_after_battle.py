import pytest

from leagues.errors import Refused
from tests.support.world import browser_of, text
from tests.warbands.campaign import Campaign
from warbands.decisions.steps import Reply
from warbands.display.prompts import prompt
from warbands.services import dealing, deciding, recruiting


def test_one_of_three_swordsmen_is_promoted_with_his_sword(camp):
    camp.buy("AG", "sword").note("AG", xp=1).fight()
    camp.decide("AG", "advance", 5, 6, "list:combat", "list:speed")
    hero, group = camp.band("A").heroes[-1], camp["AG"]
    assert (hero.gear["sword"], group.gear["sword"] * group.record.models) == (1, 2)
    assert (hero.record.xp, hero.lists, hero.advances_due, group.advances_due) == (2, ["combat", "speed"], 1, 1)
    camp.decide("AG", "advance", 6, 6, 2, 3)
    assert (camp["AG"].stats["S"], camp["AG"].advances_due, camp.band("A").heroes[-1].stats["S"]) == (4, 0, 3)
    assert camp.decide("A", "explore", 1, 2, 3, 4) is None  # He explores too.
    assert camp.decide("A", "explore", 5)


def test_a_goblin_with_talent_is_killed(loaded):
    camp = Campaign("orcs", "reikland").recruit("AH", "goblin", count=2).note("AH", xp=2)
    camp.decide("AH", "advance", 6, 6)
    assert (camp["AH"].record.models, len(camp.band("A").heroes)) == (1, 3)


def test_exploring_then_one_sale(camp):
    gold = camp.gold("A")
    camp.fight(A1=41)
    camp.decide("A", "explore", 3, 6, 3, 5)
    assert (camp.band("A").coffers.shards, camp.band("A").stash) == (3, {"sword": 1})
    camp.decide("A", "wyrdstone", "sale:2:55")
    assert (camp.band("A").coffers.shards, camp.gold("A")) == (1, gold + 55)
    for key in ("explore", "wyrdstone"):
        with pytest.raises(Refused, match="already done"):
            camp.decide("A", key)
    assert "Corpse" in text(browser_of(camp.coaches["A"]).get(camp.url("after_battle", camp.teams["A"])))


def test_what_an_exploration_leaves_for_the_next_one(loaded):
    camp = Campaign("dwarfs", "undead")
    camp.fight("BA")
    camp.decide("A", "explore", 4, 4, 1)
    camp.decide("B", "explore", 4, 4, 1, 2)
    assert (camp.band("A").coffers.shards, camp["BG"].record.models) == (2 + 1, 4)
    camp.fight("BA")
    camp.decide("A", "explore", 1, 2, 3, 6, "face:1")
    assert (camp.band("A").coffers.shards, camp.band("A").coffers.boons) == (3 + 2 + 1, {})


def test_a_typed_die_can_be_taken_back_and_a_servers_cannot(camp, loaded):
    camp.fight()
    camp.decide("A", "explore", 6, 6, "back", "back", 1)
    assert camp.progress("A", "explore").question == "explore-2"
    camp.note("A2", xp=1)
    loaded(3, 4, 6, 6)
    camp.decide("A2", "advance", "roll", "back", "roll")
    assert camp.progress("A2", "advance").options == ["stat:WS", "stat:BS"]
    camp.decide("A2", "advance", "stat:WS")
    assert dealing.undoable(camp.teams["A"]) == []


@pytest.mark.parametrize(("replies", "reason"), [([7], "A D6 cannot show 7."), ([3, 4, "stat:S"], "Pick one")])
def test_an_impossible_answer(camp, replies, reason):
    with pytest.raises(Refused, match=reason):
        camp.note("A2", xp=2).decide("A2", "advance", *replies)


def test_upkeep_is_due_after_each_battle_and_the_unpaid_leave(camp):
    camp.recruit("AP", "hired_pit_fighter").recruit("AO", "hired_ogre_bodyguard").recruit("AE", "hired_elf_ranger")
    camp.fight(AE=2)
    gold = camp.gold("A")
    assert [name for key, name in camp.waiting("A") if key == "upkeep"] == ["AP", "AO"]
    camp.decide("AP", "upkeep", "pay:15")
    camp.fight()
    assert (camp.gold("A"), camp["AP"].record.xp, camp["AO"].record.fate) == (gold - 15, 2, "unpaid")


def test_a_troll_can_be_fed_two_goblins(loaded):
    camp = Campaign("orcs", "reikland").note("A", gold=99).recruit("AH", "goblin", count=3).recruit("AT", "troll")
    camp.battle("AB").falls("AT").play()
    gold = camp.gold("A")
    camp.decide("AT", "upkeep", "word:feed")
    assert (camp["AH"].record.models, camp["AT"].absence, camp.gold("A")) == (1, None, gold)


def test_veterans_join_from_one_pool(camp):
    camp.buy("AG", "axe").note("AG", xp=2).fight()
    gold, group = camp.gold("A"), camp["AG"].id
    with pytest.raises(Refused, match="look for veterans first"):
        recruiting.reinforce(*camp.own("A"), group)
    camp.decide("A", "veterans", 2, 3)
    recruiting.reinforce(*camp.own("A"), group)
    assert (camp["AG"].record.models, camp.gold("A")) == (4, gold - 25 - 5 - 2 * 3)
    with pytest.raises(Refused, match="have 2 XP"):
        recruiting.reinforce(*camp.own("A"), group)


def test_each_unhurt_hero_looks_for_one_rare_item(camp):
    camp.fight(A2=41)
    gold = camp.gold("A")
    camp.decide("A0", "search", "rare:pistol:8", 3, 4)
    camp.decide("A1", "search", "rare:pistol:8", 4, 4, "pay:15")
    assert (camp.band("A").stash, camp.gold("A")) == ({"pistol": 1}, gold - 15)
    for name in ("A0", "A1", "A2"):
        with pytest.raises(Refused):
            camp.progress(name, "search")


def test_haggling_works_once_a_sequence_down_to_one_crown(camp):
    camp.note("A0", xp=4).decide("A0", "advance", 1, 1, "skill:haggle")
    camp.fight()
    gold = camp.gold("A")
    camp.decide("A", "bargain", "item:axe", "word:haggle", 6, 6, "pay:1")
    camp.decide("A1", "search", "rare:pistol:8", 6, 6)
    assert (camp.gold("A"), camp.progress("A1", "search").options) == (gold - 1, ["pay:15", "word:leave"])


def test_a_favour_hires_one_sword_for_nothing(camp):
    camp.fight()
    camp.decide("A", "explore", 6, 6, 6, 1)
    gold = camp.gold("A")
    camp.recruit("AO", "hired_ogre_bodyguard").recruit("AP", "hired_pit_fighter")
    assert camp.gold("A") == gold - 30


def test_a_coachs_note_needs_a_reason_and_is_shown_to_all(camp):
    client, url = browser_of(camp.coaches["A"]), camp.url("warband_note", camp.teams["A"])
    data, gold = {"do": "note", "batch": "1" * 32, "gold": "25", "item": "lantern", "count": 1}, camp.gold("A")
    client.post(url, data)
    assert camp.gold("A") == gold
    client.post(url, data | {"reason": "Found under the stairs."})
    assert (camp.gold("A"), camp.band("A").stash) == (gold + 25, {"lantern": 1})
    assert "Found under the stairs." in text(browser_of(None).get(camp.url("warband", camp.teams["A"])))


def test_a_promotion_stays_once_the_server_has_rolled_for_the_new_hero(camp, loaded):
    camp.note("AG", xp=2)
    promotion = camp.decide("AG", "advance", 5, 6, "list:combat", "list:speed")
    assert dealing.undoable(camp.teams["A"])[0].batch == promotion
    loaded(3, 4)
    deciding.decide(*camp.own("A"), "advance", camp.band("A").heroes[-1].id, Reply("growth-1", roll=True))
    with pytest.raises(Refused, match="nothing was undone"):
        dealing.undo(*camp.own("A"), promotion)


def test_wyrdstone_is_sold_after_exploring_so_that_the_one_sale_is_not_wasted(camp):
    camp.note("A", shards=2).fight()
    with pytest.raises(Refused, match="no longer possible"):
        camp.decide("A", "wyrdstone", "sale:2:55")
    camp.explore("A")
    assert camp.progress("A", "wyrdstone").options[-1] == "sale:4:80"


@pytest.mark.database
def test_a_hero_who_fell_ill_at_the_well_looks_for_no_rare_item(camp):
    camp.fight()
    camp.decide("A", "explore", 1, 1, 2, 3, f"warrior:{camp['A1'].id}", 6)
    assert camp["A1"].record.misses == 1
    assert camp.progress("A2", "search").options
    with pytest.raises(Refused, match="no longer possible"):
        camp.progress("A1", "search")


def test_a_report_warns_of_an_earlier_battle_whose_exploration_it_would_cost(camp):
    camp.recruit("AO", "hired_halfling_scout")
    first = camp.battle("AB").file()
    second = camp.battle("AC")
    assert "Settle it first, or its exploration is lost" in text(browser_of(camp.coaches["A"]).get(second.url("draft")))
    second.file()
    for battle in (first, second):
        battle.confirm()
    page = browser_of(camp.coaches["A"]).get(camp.url("after_battle", camp.teams["A"]))
    assert "It is owed for each of 2 battles." in text(page)


def test_a_group_is_told_once_why_it_rolls_again(camp):
    camp.note("AG", xp=5).decide("AG", "advance", 2, 3)
    camp.decide("AG", "advance", 2, 3, 2, 3)
    asked = prompt(camp.progress("AG", "advance"), camp.band("A"))
    assert asked.told == ["That characteristic cannot rise any more, so the group rolls again"]
    assert asked.heading == "Advance · 2D6"

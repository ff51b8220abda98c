"""A league's own content holds in that league and in no other, and a battle keeps the content of its day."""

from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.errors import Refused
from leagues.services.audit import verify_league
from leagues.services.entrants import join_late
from ledger.clock import as_of
from tests.exchange.files import attempt, bring
from tests.support.world import browser_of, text
from tests.warbands.campaign import Campaign
from tests.warbands.paper_bands import asked, band
from tests.warbands.test_knock_ons import fought, is_as_planned, ratings
from warbands.display.prompts import prompt
from warbands.entries.books import books_of
from warbands.models import Warband
from warbands.rules import prices
from warbands.rules.advances import choose_lists, learnable, random_spell
from warbands.rules.catalogue import build
from warbands.rules.locations import Visit
from warbands.services import recruiting, trading

RETIRED = {"retired": True}
NOT_OFFERED = "this league no longer offers it"


def named(english, french=None, **row):
    return {"en": english, "fr": french or english, **row}


def otter(english, price, **row):
    return named(english, price=price, stats=[5, 3, 3, 3, 3, 1, 4, 1, 7], race="otter", equipment="river", **row)


# Made up for these tests.
OTTERS = {
    "races": {"otter": {"maxima": [6, 6, 6, 4, 4, 3, 7, 4, 9]}},
    "items": {"harpoon": named("Harpoon", "Harpon", kind="weapon", price=12)},
    "equipment_lists": {"river": {"items": ["dagger", "harpoon"]}},
    "skill_lists": {"swimming": named("Swimming")},
    "skills": {"deep_breath": named("Deep Breath", "Grand Souffle", family="swimming")},
    "spell_lists": {"tides": named("Tides")},
    "spells": {key: named(key.title(), family="tides", difficulty=7) for key in ("ebb", "flood", "eddy")},
    "warbands": {
        "otters": named(
            "River Otters",
            "Loutres du fleuve",
            gold=400,
            most=9,
            warriors={
                "elder": otter("Holt Elder", 70, is_hero=True, leads=True, most=1, xp=10, lists=["swimming"]),
                "seer": otter("Tide Seer", 30, is_hero=True, most=1, magic="tides"),
                "pup": otter("Otter Pup", 15, lost_on=4),
            },
        )
    },
}


def reikland(**warriors):
    return {"reikland": {"warriors": warriors}}


def page(camp, route, *args, language="en"):
    response = browser_of(camp.boss).get(camp.url(route, *args), headers={"Accept-Language": language})
    assert response.status_code == 200
    return text(response)


def spent(camp, name, item):
    before = camp.gold(name[0])
    return before - camp.buy(name, item).gold(name[0])


@pytest.fixture
def other(loaded):
    return Campaign("reikland", "undead", name="Another Campaign")


@pytest.fixture
def otters(camp):
    """D is the league's own warband: an Elder with a harpoon, a Seer who knows Flood, and three Pups."""
    join_late(camp.boss, camp.season, camp.changes(**OTTERS).found("D", "otters"))
    camp.recruit("D1", "seer").recruit("DG", "pup", count=3).buy("D0", "harpoon").decide("D1", "spell", 2)
    return camp


def test_a_repriced_item_is_bought_and_sold_at_its_price(camp, other):
    camp.changes(items={"sword": {"price": 30}})
    assert (spent(camp, "A1", "sword"), spent(other, "A1", "sword")) == (30, 10)
    camp.fight()
    assert "Sword 30 gc" in page(camp, "stash", camp.teams["A"].pk)
    before = camp.buy("A", "sword").gold("A")
    trading.sell(*camp.own("A"), "sword")
    assert (camp.gold("A") - before, camp.band("A").catalogue.items["sword.gromril"].price) == (15, 120)


def test_a_retired_item_stays_with_whoever_has_it_and_is_sold_to_nobody(camp, other):
    camp.buy("A1", "sword").buy("A2", "sword").buy("AG", "sword").changes(items={"sword": RETIRED})
    with pytest.raises(Refused, match=f"Sword: {NOT_OFFERED}"):
        camp.buy("A0", "sword")
    with pytest.raises(Refused, match=NOT_OFFERED):
        recruiting.reinforce(*camp.own("A"), camp["AG"].id)
    with pytest.raises(Refused, match=NOT_OFFERED):
        camp.note("A", item="sword")
    assert ["Sword 10 gc" in page(world, "equip", world["A0"].id) for world in (camp, other)] == [False, True]
    before = camp.gold("A")
    trading.take(*camp.own("A"), "sword", camp["A2"].id)
    assert camp.gold("A") == before + 10

    camp.fight()
    with pytest.raises(Refused, match=NOT_OFFERED):
        camp.buy("A", "sword")
    camp.note("AG", xp=-1)
    with pytest.raises(Refused, match="Sword: the stash lacks 1"):
        recruiting.reinforce(*camp.own("A"), camp["AG"].id)
    sought = camp.progress("A0", "search").options
    assert ("rare:axe.gromril:11" in sought, "rare:sword.gromril:11" in sought) == (True, False)
    trading.take(*camp.own("A"), "sword", camp["A1"].id)
    trading.give(*camp.own("A"), "sword", camp["A0"].id)
    assert "Dagger, Sword" in page(camp, "warrior", camp["A0"].id)


def test_retired_warriors_and_warbands_are_not_taken_on(camp, other):
    camp.changes(
        warbands=reikland(warrior=RETIRED) | {"undead": RETIRED},
        hired_swords={"hired_ogre_bodyguard": RETIRED},
        mutations={"tentacle": RETIRED},
    )
    for refused in (
        lambda: camp.recruit("A3", "warrior"),
        lambda: camp.recruit("A3", "hired_ogre_bodyguard"),
        lambda: recruiting.reinforce(*camp.own("A"), camp["AG"].id),
        lambda: camp.recruit("C3", "possessed", mutations=["tentacle"]),
        lambda: camp.found("D", "undead"),
    ):
        with pytest.raises(Refused, match=NOT_OFFERED):
            refused()
    assert ["Ogre" in page(world, "recruit", world.teams["A"].pk) for world in (camp, other)] == [False, True]
    assert ["Undead" in page(world, "new_warband") for world in (camp, other)] == [False, True]
    assert camp.recruit("B3", "dreg").band("B").size == 7


def test_a_home_made_warband_is_founded_from_the_page_of_its_league_only(camp, other):
    camp.changes(**OTTERS)
    for world in (camp, other):
        browser_of(world.joins("newcomer")).post(world.url("new_warband"), {"name": "Holt", "faction": "otters"})
    founded = Warband.objects.get(name="Holt")
    assert (founded.league, books_of(founded).band.coffers.gold) == (camp.league, 330)


def test_a_home_made_warband_fights_and_advances(otters):
    assert (otters.gold("D"), otters["D1"].record.spells) == (400 - 70 - 30 - 45 - 12, {"flood": 1})
    battle = otters.fight("DA", DG=4, AG=4)
    assert (ratings(battle)[0], otters["DG"].record.models, otters["AG"].record.models) == (15 + 5 + 15, 2, 3)
    otters.decide("D0", "advance", 1, 1)
    assert otters["D0"].skills == ["deep_breath"]


def test_pages_and_exports_name_what_is_home_made(otters):
    otters.fight("DA")
    otters.decide("D0", "advance", 1, 1)
    pk = otters.teams["D"].pk
    for route in ("warband", "print_warband"):
        shown = page(otters, route, pk)
        assert all(name in shown for name in ("River Otters", "Holt Elder", "Harpoon", "Deep Breath", "Flood (7+)"))
    assert "Grand Souffle" in page(otters, "warrior", otters["D0"].id, language="fr")
    assert "Advance · Deep Breath" in page(otters, "warrior", otters["D0"].id)
    assert "Loutres du fleuve" in page(otters, "warbands", language="fr")
    listed = browser_of(None).get(f"/api/v1/leagues/{otters.league.slug}/warriors", {"warband": pk}).json()
    elder = listed["items"][0]
    assert (elder["warband_type"]["key"], elder["skills"]) == (
        "otters",
        [{"key": "deep_breath", "name": "Deep Breath"}],
    )


def test_a_home_made_spell_list_has_its_own_die(camp):
    camp.changes(**OTTERS | {"spells": OTTERS["spells"] | {"ebb": OTTERS["spells"]["ebb"] | RETIRED}})
    camp.found("D", "otters")
    shown = prompt(camp.recruit("D1", "seer").progress("D1", "spell"), camp.band("D"))
    assert shown.heading == "Which spell or prayer · D3"
    assert [str(choice.note) for choice in shown.choices] == ["Roll again", "Flood", "Eddy"]
    camp.decide("D1", "spell", 1, 3)
    assert "Starting spell or prayer · Eddy" in page(camp, "warrior", camp["D1"].id)


def test_the_importer_knows_the_content_of_its_league(camp, other):
    camp.changes(**OTTERS)
    sheet = (
        "Warband,Type of warband,Type of warrior,Equipment,Skills\nHolt,River Otters,Holt Elder,Harpon,Deep Breath\n"
    )
    assert [question.prompt for question in attempt(other.boss, sheet).review.unanswered][:1] == [
        "Which type of warband is “River Otters”?"
    ]
    bring(camp.boss, sheet)
    elder = books_of(Warband.objects.get(name="Holt")).band.leader
    assert (elder.profile.key, elder.gear, elder.skills) == ("elder", {"harpoon": 1}, ["deep_breath"])


def test_the_importer_asks_about_a_warrior_whatever_his_warband_is_called(camp):
    camp.changes(warbands={"reikland": named("100% Reikland")})
    [question] = attempt(camp.boss, "Warband,Type of warband,Type of warrior\nOdd,Reikland,Juggler\n").review.unanswered
    assert question.prompt == "Which type of warrior is “Juggler”? (100% Reikland)"


def test_a_version_of_the_content_is_built_once(camp):
    warband = camp.changes(**OTTERS).teams["A"]
    assert books_of(warband).band.catalogue is warband.catalogue


HARSHER = reikland(warrior={"lost_on": 5, "rating": 30})


def test_a_correction_is_worked_out_under_the_content_of_its_day(camp):
    first = camp.fight(AG=4, B1=41)
    then = ratings(first)
    camp.changes(
        warbands=HARSHER,
        hired_swords={"hired_otter": otter("Otter", 5, hired_by=["reikland"]) | {"race": "", "equipment": ""}},
    )
    camp.recruit("A3", "hired_otter")
    first.correcting("B1").correct()
    assert (ratings(first), fought(first).content, camp["AG"].record.models) == (then, "", 3)
    assert is_as_planned(first)
    second = camp.fight(AG=4)
    assert (fought(second).content, camp["AG"].record.models) == (camp.league.content_version, 2)


def test_a_knock_on_is_worked_out_under_the_content_of_its_day(camp):
    first = camp.fight(A2=41)
    filed_under = camp.changes(warbands=HARSHER).league.content_version
    second = camp.fight(AG=4)
    then = ratings(second)[0]
    camp.changes(warbands={"reikland": None})
    first.correcting().type(won_by=1).correct()
    assert (ratings(second)[0], fought(second).content, camp["AG"].record.models) == (then - 1, filed_under, 2)
    assert is_as_planned(second)


def test_a_report_that_waits_is_settled_as_it_was_filed(camp):
    battle = camp.battle("AB").all_fall(AG=4).file()
    camp.changes(warbands=HARSHER)
    battle.confirm()
    assert camp["AG"].record.models == 3


def test_a_limit_that_was_lowered_since_raises_no_conflict(camp):
    first = camp.fight(A1=41)
    camp.recruit("A3", "champion").changes(warbands=reikland(champion={"most": 1}))
    first.correcting("A1").correct()
    assert not camp.league.conflicts.exists()


def test_a_past_day_shows_the_content_of_that_day(site):
    with as_of(timezone.now() - timedelta(days=3)):
        camp = Campaign("reikland", "undead")
    camp.changes(warbands=reikland(champion={"en": "Sergeant"}))
    day = {"on": camp.league.today() - timedelta(days=1)}
    then = text(browser_of(camp.boss).get(camp.url("past_warband", camp.teams["A"].pk), day))
    assert ("Champion" in then, "Sergeant" in then) == (True, False)
    assert "Sergeant" in page(camp, "warband", camp.teams["A"].pk)
    assert verify_league(camp.league) == []


def test_a_retired_skill_or_list_is_not_learnt():
    warband = band(
        "reikland",
        "champion",
        catalogue=build({"skills": {"step_aside": RETIRED}, "skill_lists": {"strength": RETIRED}}),
    )
    skills = set(learnable(warband, warband.leader))
    assert ("combat_master" in skills, skills & {"step_aside", "mighty_blow"}) == (True, set())


def test_a_warband_with_one_skill_list_promotes_with_that_one():
    assert asked(lambda ask: choose_lists(ask, band("otters", "elder", catalogue=build(OTTERS)))) == ["swimming"]


def test_a_retired_spell_is_rolled_again_and_a_retired_list_owes_none():
    seer = band("possessed", "magister", catalogue=build({"spells": {"dark_blood": RETIRED}})).leader
    assert (seer.spells_due, asked(lambda ask: random_spell(ask, seer, "chaos"), 3, 6)) == (1, "word_of_pain")
    assert band("possessed", "magister", catalogue=build({"spell_lists": {"chaos": RETIRED}})).leader.spells_due == 0


def test_a_retired_material_takes_its_weapons_off_sale():
    warband = band("reikland", "captain", catalogue=build({"materials": {"gromril": RETIRED}}))
    assert {item.material for item in prices.on_sale(warband)} == {"", "ithilmar"}


def test_a_location_gives_what_the_league_says_and_nothing_retired():
    finds = [{"gold": 7}, {"item": "sword"}, {"item": "sword", "or": ["axe"]}, {"artefact": True}]
    catalogue = build(
        {"locations": {"6x2": {"finds": finds}}, "items": {"sword": RETIRED}, "found": {"artefact_1": RETIRED}}
    )
    warband = band("reikland", "captain", catalogue=catalogue)
    found = asked(lambda ask: Visit(ask, warband, warband.heroes).search("6x2"), 1, 2)
    assert (found.gold, found.items) == (7, {"axe": 1, "artefact_2": 1})


def test_a_retired_location_is_not_found(camp):
    camp.changes(locations={"6x4": RETIRED}).fight()
    before = camp.gold("A")
    assert camp.decide("A", "explore", 6, 6, 6, 6)
    assert (camp.gold("A"), camp.band("A").stash, camp.band("A").coffers.shards) == (before, {}, 4)
    assert "infiltrate" not in camp.band("A").coffers.boons  # All that the Catacombs give.

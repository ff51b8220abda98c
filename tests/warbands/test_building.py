import pytest

from leagues.errors import Refused
from leagues.models.league import new_token
from tests.support.world import at_once, browser_of, text
from tests.warbands.campaign import Campaign
from warbands.rules.catalogue import packaged
from warbands.services import dealing, recruiting, trading


def test_a_group_and_its_swords_are_paid_for_once(camp):
    camp.found("D", "reikland")
    camp.recruit("DG", "warrior", count=4).buy("DG", "sword")
    assert (camp.gold("D"), camp["DG"].gear) == (500 - 60 - 140, {"dagger": 1, "sword": 1})
    recruiting.reinforce(*camp.own("D"), camp["DG"].id)
    camp.note("DG", xp=1)
    assert (camp.gold("D"), camp.band("D").rating) == (500 - 60 - 175, 25 + 30)


@pytest.mark.parametrize("faction", packaged().factions)
def test_every_type_of_warrior_can_be_hired_equipped_and_printed(loaded, faction):
    camp = Campaign("reikland", "reikland")
    warband, client = camp.found("D", faction), browser_of(camp.boss)
    camp.note("D", gold=3000)
    for profile in (*warband.faction.warriors.values(), *warband.faction.hired_swords):
        if not profile.leads:
            camp.recruit(f"D {profile.key}", profile.key, mutations=["spines", "nurgles_rot"])
    for who in camp.band("D").roster:
        assert client.get(camp.url("equip", who.id)).status_code == 200
    sheet = text(client.get(camp.url("print_warband", warband)))
    assert [fighter.name for fighter in camp.band("D").roster if fighter.name not in sheet] == []


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (lambda c: c.note("A", gold=7 - c.gold("A")).buy("AG", "axe"), "The warband is 8 gc short."),
        (lambda c: c.note("A", gold=-c.gold("A")).recruit("A3", "champion"), "The warband is 35 gc short."),
        (lambda c: c.buy("A1", "flail"), "Flail: not on this warrior’s equipment list."),
        (lambda c: c.buy("A1", "sword", "axe", "mace"), "a dagger and 2 more close-combat weapons"),
        (lambda c: c.recruit("A3", "captain"), "A new leader can never be hired."),
        (lambda c: c.recruit("B3", "hired_pit_fighter"), "He does not work for this type of warband."),
        (lambda c: c.found("D", "possessed") and c.recruit("D1", "mutant"), "one mutation or more"),
        (lambda c: c.fight() and c.buy("A1", "pistol"), "it has to be looked for after a battle"),
        (lambda c: trading.give(*c.own("A"), "sword", c["A1"].id), "Sword: the stash lacks 1."),
        (lambda c: trading.buy(*c.own("A"), "sword", c["B1"].id), "not in this warband"),
        (lambda c: c.note("A", shards=-1), "more than the warband has: 0."),
    ],
)
def test_a_refusal_says_why(camp, move, reason):
    with pytest.raises(Refused, match=reason):
        move(camp)


def test_the_page_shows_a_refusal_and_charges_nothing(camp):
    camp.note("A", gold=-camp.gold("A"))
    data = {"do": "buy", "item": "sword", "batch": new_token()}
    assert "The warband is 10 gc short." in text(
        browser_of(camp.coaches["A"]).post(camp.url("equip", camp["A1"].id), data, follow=True)
    )
    assert (camp.gold("A"), camp["A1"].gear) == (0, {"dagger": 1})


def test_before_the_first_battle_everything_is_refunded_and_after_it_half(camp):
    start = camp.gold("A")
    camp.recruit("A3", "champion").buy("A3", "pistol", "dagger").buy("AG", "sword")
    trading.take(*camp.own("A"), "sword", camp["AG"].id)
    camp.decide("A3", "dismiss", "leave:1")
    assert (camp.gold("A"), camp.band("A").stash) == (start, {})

    camp.buy("AG", "axe").fight()
    trading.take(*camp.own("A"), "axe", camp["AG"].id)
    trading.sell(*camp.own("A"), "axe")
    trading.give(*camp.own("A"), "axe", camp["A1"].id)
    assert (camp.gold("A"), camp.band("A").stash, camp["AG"].gear) == (start - 15 + 2, {"axe": 1}, {"dagger": 1})
    camp.decide("A1", "dismiss", "leave:1")
    assert (camp.gold("A"), camp.band("A").stash) == (start - 15 + 2, {"axe": 2, "dagger": 1})


def test_a_form_sent_twice_counts_once_and_the_last_move_can_be_undone(camp):
    start, batch = camp.gold("A"), new_token()
    for _twice in range(2):
        trading.buy(*camp.own("A"), "sword", camp["A1"].id, batch)
    assert camp.gold("A") == start - 10
    for _twice in range(2):
        dealing.undo(*camp.own("A"), batch)
    assert (camp.gold("A"), camp["A1"].gear) == (start, {"dagger": 1})


@pytest.mark.commits
def test_two_purchases_with_the_last_coins(camp):
    camp.note("A", gold=10 - camp.gold("A"))
    outcomes = at_once(lambda: camp.buy("A1", "sword"), lambda: camp.buy("A2", "sword"))
    assert (sum(isinstance(outcome, Refused) for outcome in outcomes), camp.gold("A")) == (1, 0)


def test_a_refund_and_a_new_hiring_bring_the_same_spell(camp, loaded):
    loaded(2, 5, 6, 1)
    known = []
    for _twice in range(2):
        camp.recruit("AW", "hired_warlock")
        while ("spell", "AW") in camp.waiting("A"):
            camp.decide("AW", "spell", "roll")
        known.append(camp["AW"].record.spells)
        camp.decide("AW", "dismiss", "leave:1")
    assert len(known[0]) == 2
    assert known[0] == known[1]


def test_a_roster_is_frozen_while_its_report_waits(camp):
    camp.battle("AB").file()
    with pytest.raises(Refused, match="Band A"):
        camp.buy("A1", "sword")


def test_a_disbanded_warband_does_nothing_more(camp):
    battle = camp.battle("AB")
    camp.decide("A", "disband", "word:disband")
    assert battle.errors == ["Band A is no more, and cannot fight."]
    with pytest.raises(Refused, match="Band A is no more"):
        camp.buy("A1", "sword")


@pytest.mark.database
def test_names_stay_text(camp):
    name = "<b>Łukasz</b> & 'Co'"
    recruiting.rename(*camp.own("A"), name, {camp["A1"].id: name})
    client, hero = browser_of(camp.boss), camp.row(name)
    pages = [("warbands",), ("warband", camp.teams["A"]), ("print_warband", camp.teams["A"]), ("warrior", hero)]
    for page in (client.get(camp.url(*route)) for route in [*pages, ("equip", hero)]):
        assert name in text(page)
        assert "<b>Łukasz" not in page.text


def test_goblins_sent_back_cannot_leave_their_squigs_to_start_alone(loaded):
    camp = Campaign("orcs", "reikland").recruit("AH", "goblin", count=2).recruit("AS", "cave_squig", count=2)
    camp.decide("AH", "dismiss", "leave:1")
    assert camp.battle("AB").errors == ["Band A cannot start like this. There cannot be more Squigs than Goblins."]


def test_an_undone_hiring_leaves_its_number_free(camp):
    for _twice in range(2):
        recruiting.recruit(*camp.own("A"), "marksman", batch=(batch := new_token()))
        dealing.undo(*camp.own("A"), batch)
    recruiting.recruit(*camp.own("A"), "marksman")
    assert camp.band("A").groups[-1].name == "Marksman"


def test_the_last_move_says_who_and_how_much(camp):
    camp.recruit("AM", "marksman", count=2)
    page = text(browser_of(camp.coaches["A"]).get(camp.url("equip", camp["AM"].id)))
    last_move = page[page.index("Last move") :].partition("Undo")[0]
    assert "AM" in last_move
    assert "50" in last_move

import pytest
from django.core.exceptions import PermissionDenied

from leagues.errors import Refused
from tests.support.world import browser_of, text
from tests.warbands.campaign import Campaign
from warbands.display.prompts import prompt
from warbands.services import captives, dealing


def leader(camp, letter):
    return str(camp.band(letter).leader)


def test_the_successor_is_found_after_every_injury_and_before_experience(camp):
    camp.recruit("A3", "champion").note("A3", xp=1).recruit("A4", "youngblood").note("A4", stat="Ld", step=3)
    battle = camp.battle("AB").falls("A0", 11).falls("A4", 12)
    battle.falls("B2", 41, by="A1").falls("BG", 6, by="A1").play()
    assert (leader(camp, "A"), camp["A1"].record.xp, camp["A3"].record.xp) == ("A3", 11, 10)


def test_a_tie_is_rolled_in_roster_order(camp, loaded):
    loaded(4, 4, 2, 5)
    camp.recruit("A3", "champion").fight(A0=11)
    assert leader(camp, "A") == "A3"


def test_without_the_servers_dice_a_tie_waits_and_the_warband_cannot_fight(loaded):
    camp = Campaign(server_dice=False)
    camp.recruit("A3", "champion").fight(A0=11)
    assert camp.waiting("A")[0] == ("succession", "A")
    assert camp.battle("AB").errors == ["Band A has no leader. A successor has to be found first."]
    camp.decide("A", "succession", 6, 1)
    assert leader(camp, "A") == "A1"


@pytest.mark.parametrize(("dice", "then"), [(61, "A0"), ((35, 3), "A0"), (65, "A0"), ((16, 2, 31, 1, 31), "A1")])
def test_only_a_permanent_loss_ends_a_reign(camp, dice, then):
    camp.fight(A0=dice)
    assert leader(camp, "A") == then


@pytest.mark.database
def test_with_no_hero_left_the_commissioner_decides(camp):
    camp.fight(A0=11, A1=11, A2=11)
    replies = (f"warrior:{camp['AG'].id}", "list:combat", "list:speed")
    with pytest.raises(PermissionDenied):
        camp.decide("A", "succession", *replies)
    assert "Find a successor" in text(browser_of(camp.boss).get(camp.url("league")))
    camp.decide("A", "succession", *replies, actor=camp.boss)
    assert (camp.band("A").leader.profile.key, camp["AG"].record.models, camp.band("A").size) == ("warrior", 2, 3)


def test_the_necromancer_leads_until_a_vampire_is_hired_one_battle_later(camp):
    camp.note("B2", stat="Ld", step=2).fight(B0=11)
    assert leader(camp, "B") == "B1"
    with pytest.raises(Refused, match="only after one more battle"):
        camp.recruit("B3", "vampire")
    camp.fight()
    camp.recruit("B3", "vampire")
    assert (leader(camp, "B"), camp["B1"].is_active) == ("B3", True)


@pytest.mark.parametrize("battles", [[{"B0": 11, "B1": 11}], [{"B1": 11}, {"B0": 11}], [{"B0": 11}, {"B1": 11}]])
def test_the_undead_collapse_without_either(camp, battles):
    for falls in battles:
        assert not camp.band("B").coffers.ended
        camp.fight(**falls)
    assert (camp.band("B").coffers.ended, camp.waiting("B")) == ("collapsed", [])


@pytest.mark.parametrize(("replies", "magic"), [(("word:spell", 2), "chaos"), (("word:advance", 3, 3, 1), "")])
def test_a_casters_successor_is_offered_a_spell_once(camp, replies, magic):
    camp.note("C1", xp=1).fight("AC", C0=11)
    camp.decide("C1", "advance", *replies)
    assert (camp["C1"].magic, len(camp["C1"].record.spells), camp["C1"].advances_due) == (magic, bool(magic), 0)
    assert camp.note("C1", xp=2).progress("C1", "advance").question == "growth-1"


def ransom(camp, name, price, captor="B"):
    captives.propose(camp.coaches[captor], camp.row(name), price)
    captives.accept(camp.coaches[name[0]], camp.row(name), f"{price}.0")


@pytest.fixture
def held(camp):
    """A1 is B's captive, with a sword."""
    camp.buy("A1", "sword").fight(A1=61)
    return camp


def test_a_captive_is_listed_and_cannot_fight(held):
    assert "A1" in text(browser_of(None).get(held.url("prisoners")))
    with pytest.raises(Refused, match="is not in this battle"):
        held.battle("AC").falls("A1")


@pytest.mark.database
def test_a_ransom(held):
    before = held.gold("A"), held.gold("B")
    ransom(held, "A1", 40)
    assert (held.gold("A"), held.gold("B")) == (before[0] - 40, before[1] + 40)
    assert (held["A1"].absence, held["A1"].gear) == (None, {"dagger": 1, "sword": 1})
    assert dealing.undoable(held.teams["A"]) == dealing.undoable(held.teams["B"]) == []
    with pytest.raises(Refused, match="no longer a captive"):
        captives.accept(held.coaches["A"], held.row("A1"), "40.0")


@pytest.mark.database
def test_a_ransom_needs_the_gold_and_the_word_of_each_side(held):
    gold, hero = held.gold("A"), held.row("A1")
    with pytest.raises(Refused, match=f"Band A cannot pay {gold + 1} gc: it has {gold} gc."):
        ransom(held, "A1", gold + 1)
    with pytest.raises(Refused, match="The terms have changed"):
        captives.accept(held.coaches["A"], hero, "5.0")
    with pytest.raises(PermissionDenied):
        captives.propose(held.coaches["A"], hero, 0)
    with pytest.raises(PermissionDenied):
        captives.accept(held.coaches["B"], hero, f"{gold + 1}.0")
    captives.decline(held.coaches["A"], hero)
    assert (captives.offer_for(held["A1"]), held["A1"].absence, held.gold("A")) == (None, "captive", gold)


def test_an_exchange(held):
    held.fight("CB", B1=61)
    held.fight(B2=61)
    with pytest.raises(Refused, match="each warband to hold a hero of the other"):
        captives.propose(held.coaches["B"], held.row("A1"), in_exchange=held.row("B1"))
    captives.propose(held.coaches["B"], held.row("A1"), in_exchange=held.row("B2"))
    captives.accept(held.coaches["A"], held.row("A1"), f"0.{held['B2'].id}")
    assert [held[name].absence for name in ("A1", "B2", "B1")] == [None, None, "captive"]
    assert held["A1"].gear == {"dagger": 1, "sword": 1}


@pytest.mark.parametrize(
    ("captor", "fate", "dice", "gains"),
    [("B", "sold", [4], (20, 0, 0)), ("B", "raised", [], (0, 1, 0)), ("C", "sacrificed", [], (0, 0, 1))],
)
def test_a_captors_own_three_fates_change_both_rosters_and_end_a_reign(camp, captor, fate, dice, gains):
    def standing():
        band = camp.band(captor)
        return band.coffers.gold, band.size, band.leader.record.xp

    camp.buy("A0", "sword").fight("A" + captor, A0=61)
    before = standing()
    batch = camp.decide("A0", fate, f"word:{fate}", *dice, by=captor)
    assert tuple(now - then for now, then in zip(standing(), before, strict=True)) == gains
    assert (camp.band(captor).stash, camp["A0"].gear) == ({"dagger": 1, "sword": 1}, {})
    assert (camp["A0"].record.fate, leader(camp, "A")) == (fate, "A1")
    assert {"warband.spoils", "warrior.left", "warband.led"} <= set(camp.kinds(batch=batch))


def test_a_fate_needs_the_right_captor_and_a_zombie_needs_room(held):
    held.recruit("BH", "zombie", count=5).recruit("BI", "zombie", count=4)
    for fate, by in (("raised", "B"), ("sacrificed", "B"), ("sold", "C"), ("sold", "A")):
        with pytest.raises(Refused, match="no longer possible"):
            held.decide("A1", fate, f"word:{fate}", by=by)


def test_the_captive_of_a_disbanded_warband_walks_free(held):
    held.decide("B", "disband", "word:disband")
    held.decide("A1", "escape")
    assert held["A1"].absence is None


@pytest.fixture
def in_the_pits(camp):
    camp.fight()
    camp.buy("A0", "sword", "helmet", "lantern").fight(A0=65)
    return camp


@pytest.mark.database
def test_the_pit_page_shows_both_fighters_and_who_charges(in_the_pits):
    page = browser_of(in_the_pits.coaches["A"]).get(
        in_the_pits.url("decide", in_the_pits.teams["A"], "pit", in_the_pits["A0"].id)
    )
    ring = page.context["ring"]
    assert (list(ring["foe"].fighter.stats.values()), ring["charges"]) == (
        [4, 4, 3, 4, 4, 1, 4, 2, 7],
        True,
    )
    assert "Morning star" in text(page)


def test_a_win_in_the_pits(in_the_pits):
    camp, gold, before = in_the_pits, in_the_pits.gold("A"), in_the_pits["A0"]
    assert before.absence == "pit"
    camp.decide("A0", "pit", "word:won")
    assert (camp.gold("A"), camp["A0"].record.xp) == (gold + 50, before.record.xp + 2)
    assert (camp["A0"].gear, camp["A0"].absence) == (before.gear, None)


def test_a_defeat_in_the_pits(in_the_pits):
    camp = in_the_pits
    camp.decide("A0", "pit", "word:lost", 66, 36, 26)
    assert (camp["A0"].gear, camp["A0"].stats["T"], camp.band("A").stash) == ({"lantern": 1}, 2, {})


def test_a_death_in_the_pits_brings_a_successor(in_the_pits):
    in_the_pits.decide("A0", "pit", "word:lost", 13)
    assert leader(in_the_pits, "A") == "A1"


def test_a_warband_that_has_collapsed_is_given_no_battle(camp):
    drawn = camp.battle("BC")
    camp.fight("AB", B0=12, B1=12)
    with pytest.raises(Refused, match="Band B is no more"):
        camp.battle("AB")
    page = text(browser_of(camp.boss).get(drawn.url()))
    assert (page.count("Band B is no more, and cannot fight."), page.count("Everyone is fit")) == (1, 1)


def test_a_sacrifice_waits_for_a_leader_to_gain_by_it(camp):
    camp.fight("CA", A1=61, C0=12, C1=12, C2=12)
    with pytest.raises(Refused, match="no longer possible"):
        camp.decide("A1", "sacrificed", "word:sacrificed", by="C")
    assert "A sacrifice needs a leader" in text(browser_of(camp.coaches["C"]).get(camp.url("captive", camp["A1"].id)))


def test_the_graveyard_says_who_killed_a_hero(camp):
    camp.battle("AB").falls("B2", 12, by="A0").falls("A1", 65).play()
    camp.decide("A1", "pit", "word:lost", 44)
    assert prompt(camp.progress("A1", "pit"), camp.band("A")).told == ["44 does not count here. Roll again."]
    camp.decide("A1", "pit", 12)
    page = text(browser_of(None).get(camp.url("fallen")))
    assert ("Put out of action by A0" in page, "Pit Fighter" in page, "Parts with" in page) == (True, True, False)
    assert "Did not count" in text(browser_of(None).get(camp.url("warrior", camp["A1"].id)))


def test_the_succession_page_forgets_the_heroes_of_another_type_of_warband(site):
    page = browser_of(None).get("/rules/succession/", {"warband": "skaven", "type-1": "dreg"})
    assert not page.context["form"].errors


@pytest.mark.parametrize(("dice", "words"), [(61, "Captured by Band A"), (65, "Sold to the pits")])
def test_whoever_confirms_is_warned_of_a_hero_at_risk_after_the_dead(camp, dice, words):
    battle, coach = camp.battle("AB").falls("B1", dice), browser_of(camp.coaches["B"])
    draft = camp.url("draft", battle.pk)
    assert "Puts a career at risk" in text(coach.get(draft))
    battle.falls("B2", 11)
    assert "Ends a career" in text(coach.get(draft))
    battle.file()
    warned = text(coach.get(battle.fixture.get_absolute_url())).partition("If this is confirmed")[2]
    assert warned.strip().startswith(f"B2 (Band B) Dead B1 (Band B) {words}")

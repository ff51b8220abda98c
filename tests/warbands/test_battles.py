import pytest
from django.core.exceptions import PermissionDenied

from leagues import tasks
from leagues.errors import Refused
from leagues.models import League
from leagues.services import reports
from tests.support.world import browser_of, text
from tests.warbands.campaign import Campaign
from warbands.services import battles


def gained(camp, *names):
    return [camp[name].record.xp - camp[name].record.start_xp for name in names]


def test_experience_and_the_table(camp):
    battle = camp.battle("AB").falls("B2", 41, by="A1").falls("BG", 6, by="A1").falls("BG", 6, by="AG")
    battle.falls("AG", 1, by="B0").falls("A2", 66).play(shards_0=2, gold_1=15)
    assert gained(camp, "A0", "A1", "A2", "AG") == [2, 3, 2, 1]
    assert gained(camp, "B0", "B1", "B2", "BG") == [2, 1, 1, 0]
    assert (camp["AG"].record.models, camp["BG"].record.models) == (2, 3)
    assert (camp.band("A").coffers.shards, camp.gold("B")) == (2, 500 - 110 - 35 - 20 - 45 + 15)
    assert camp.points()[0] == ("A", 3)


def test_the_underdog_bonus_uses_the_ratings_before_the_battle_and_skips_the_dead_and_the_absent(camp):
    camp.note("B0", xp=51 + camp.band("A").rating - camp.band("B").rating).note("A2", misses=1)
    camp.battle("BA").falls("B0", 11).falls("A1", 11).play()
    assert gained(camp, "A0", "A1", "A2", "AG", "B1") == [2, 0, 0, 2, 1]


@pytest.mark.parametrize(
    ("scenario", "names", "xp", "refusal"),
    [
        ("wyrdstone-hunt", ["A1", "A1"], 2, None),
        ("breakthrough", ["AG"], 1, "AG has already earned this"),
        ("street-fight", ["A1"], 1, "Only one hero"),
        ("hidden-treasure", ["A1"], 2, "Only one hero"),
    ],
)
def test_a_scenarios_experience(camp, scenario, names, xp, refusal):
    battle = camp.battle("AB").type(scenario=scenario)
    for name in names:
        battle.feat(scenario, name)
    if refusal:
        with pytest.raises(Refused, match=refusal):
            battle.feat(scenario, names[0])
    battle.play()
    assert gained(camp, names[0]) == [1 + xp]


def test_the_server_rolls_what_was_not_typed_and_the_chronicle_shows_every_die(camp, loaded):
    loaded(3, 22, 12, 35, 2, 64)
    camp.battle("AB").falls("A1", 16, by="B0").play()
    hero = camp["A1"]
    assert (hero.stats["M"], hero.record.misses, hero.traits) == (3, 2, ["fear"])
    page = browser_of(None).get(camp.url("warrior", hero.id))
    dice = [throw.value for chapter in page.context["chapters"] for line in chapter for throw in line.entry.throws]
    assert dice == [16, 3, 22, 12, 35, 2, 64]
    told = [text(page).index(phrase) for phrase in ("by B0", "Multiple injuries", "Leg wound", "Deep wound", "scars")]
    assert told == sorted(told)


@pytest.mark.parametrize(
    ("dice", "gear", "stash", "fate"),
    [
        ((11,), None, {}, "dead"),
        ((36,), {}, {}, ""),
        ((23, 1), {"dagger": 1, "helmet": 1}, {"double_handed_weapon": 1}, ""),
        ((16, 2, 31, 1, 31), {}, {"dagger": 1, "double_handed_weapon": 1, "helmet": 1}, "retired"),
    ],
)
def test_what_an_injury_does_to_his_gear(camp, dice, gear, stash, fate):
    gold = camp.buy("A1", "double_handed_weapon", "helmet").gold("A")
    camp.fight(A1=dice)
    assert (camp.band("A").stash, camp["A1"].record.fate, camp.gold("A")) == (stash, fate, gold)
    assert gear in (None, camp["A1"].gear)


def test_penalties_stack_and_stop_at_zero_with_a_warning(camp):
    camp.fight(A1=(16, 6, *[22] * 6))
    assert (camp["A1"].stats["M"], camp["A1"].record.changes, camp["A1"].is_active) == (0, {"M": -4}, True)
    assert "Down to 0: M" in text(browser_of(None).get(camp.url("warband", camp.teams["A"])))


@pytest.mark.parametrize(
    ("die", "culprit", "hated"),
    [(1, "B1", "B1"), (3, "BG", "B0"), (2, None, "B0"), (4, "B1", "B0"), (5, "B1", "warband"), (6, "B1", "faction")],
)
def test_whom_he_hates(camp, die, culprit, hated):
    camp.battle("AB").falls("A1", 56, die, by=culprit).play()
    whom = {"warband": f"warband:{camp.teams['B'].pk}", "faction": "faction:undead"}
    assert camp["A1"].traits == ["hates:" + (whom.get(hated) or f"warrior:{camp[hated].id}")]


def test_a_hero_out_for_two_battles_counts_in_the_rating_gains_nothing_and_fights_the_third(camp):
    camp.fight(A1=(35, 2))
    for _twice in range(2):
        battle = camp.battle("AB")
        assert battle.section.muster.hosts[0].force.rating == sum(fighter.rating for fighter in camp.band("A").ever)
        for fall in ({"victim": "A1"}, {"victim": "B1", "by": "A1"}):
            with pytest.raises(Refused, match=r"A1 \(Band A\) is not in this battle: "):
                battle.falls(**fall)
        battle.play()
        assert gained(camp, "A1") == [1]
        with pytest.raises(Refused):
            camp.progress("A1", "search")
    camp.fight()
    assert gained(camp, "A1") == [2]


@pytest.mark.parametrize(("adds", "misses"), [(False, 2), (True, 3)])
def test_absences_overlap_unless_the_campaign_adds_them(loaded, adds, misses):
    camp = Campaign(rules={"adds_absences": adds})
    camp.fight(A1=(16, 2, 35, 2, 25, 3))
    assert camp["A1"].record.misses == misses


def test_an_old_wound_is_rolled_once_before_each_battle(camp, loaded):
    camp.fight(A1=(16, 2, 32, 32))
    battle = camp.battle("AB")
    assert battle.errors == ["Roll for the old battle wound of A1."]
    loaded(1, 6)
    for _twice in range(2):
        battles.roll_old_wounds(battle.filer, battle.fixture)
    battle.play()
    assert gained(camp, "A1") == [1]
    camp.battle("AB").play(**{f"wound_{camp['A1'].id}": 2})
    assert gained(camp, "A1") == [2]


def test_a_warrior_left_out_after_he_was_tapped_stops_the_filing(camp):
    battle = camp.battle("AB").falls("A1").type(**{f"out_{camp['A1'].id}": "on"})
    assert battle.errors[0] == "A1 (Band A) is not in this battle: left out."
    with pytest.raises(Refused, match="cannot be filed yet"):
        battle.file()


@pytest.mark.parametrize(
    ("victims", "by", "reason"),
    [
        (["A1", "A1"], None, "Every model of A1 is already out"),
        (["AG"] * 4, None, "Every model of AG is already out"),
        (["A1"], "A2", "Only an enemy"),
        (["C1"], None, "is not on a roster of this battle"),
    ],
)
def test_an_impossible_fall(camp, victims, by, reason):
    battle = camp.battle("AB")
    for victim in victims[:-1]:
        battle.falls(victim)
    with pytest.raises(Refused, match=reason):
        battle.falls(victims[-1], by=by)


def test_a_servers_die_comes_back_when_its_fall_is_removed_and_tapped_again(camp, loaded):
    loaded(12, 66)
    battle = camp.battle("AB").falls("A1", "roll").without("A1")
    assert [name for name, _throws in battle.section.dropped] == ["A1 (Band A)"]
    battle.falls("A1", by="B1").play()
    assert camp["A1"].record.fate == "dead"


def test_without_the_servers_dice_every_injury_has_to_be_typed(loaded):
    camp = Campaign(server_dice=False)
    battle = camp.battle("AB").falls("A1", 23)
    assert "Enter this injury’s dice or result" in battle.errors[0]
    battle.without("A1").falls("A1", 23, 2).play()
    assert (camp["A1"].record.misses, camp.league.rolls.count()) == (1, 0)


def test_an_extra_tough_dwarf_is_asked_before_the_report_is_filed(loaded):
    camp = Campaign("dwarfs", "reikland").note("A0", xp=4)
    camp.decide("A0", "advance", 1, 1, "skill:extra_tough")
    battle = camp.battle("AB").falls("A0")
    assert "Extra Tough" in battle.errors[0]
    loaded(11, 22)
    battle.without("A0").falls("A0", "roll", "word:reroll").play()
    assert (camp["A0"].is_active, camp["A0"].stats["M"]) == (True, 2)


def test_every_side_of_three_confirms(camp):
    battle = camp.battle("ABC").falls("B1", 61, by="C1").falls("C2", 61).file()
    with pytest.raises(PermissionDenied):
        reports.confirm(camp.coaches["B"], battle.fixture, 1)
    assert battle.approved_by("B").approved_by("B").status == "submitted"
    assert "Band C" in text(browser_of(camp.coaches["B"]).get(battle.url()))
    battle.approved_by("C")
    tasks.sweep()
    assert (battle.status, camp.points()[0]) == ("settled", ("A", 3))
    assert [camp[name].record.captor for name in ("B1", "C2")] == [camp.teams["C"].pk, camp.teams["A"].pk]


def test_a_new_filing_needs_every_word_again(camp):
    battle = camp.battle("ABC").file().approved_by("B")
    reports.dispute(camp.coaches["C"], battle.fixture, 1, "We won.")
    assert battle.type(won_by=2).file().approved_by("C").status == "submitted"


def test_a_battle_with_no_winner_is_a_draw(camp):
    camp.battle("ABC").play(won_by="draw")
    assert ([points for _letter, points in camp.points()], gained(camp, "A0")) == ([1, 1, 1], [1])


def test_a_battle_is_settled_by_the_worker(site):
    camp = Campaign()
    battle = camp.fight(B2=12)
    assert (battle.status, camp["B2"].record.fate) == ("settled", "dead")
    assert "B2" in text(browser_of(None).get(camp.url("fallen")))


@pytest.mark.parametrize(("language", "foreign"), [("en", "team"), ("fr", "équipe")])
def test_a_campaign_speaks_of_warbands(camp, language, foreign):
    battle, client = camp.fight(), browser_of(camp.boss)
    for url in [battle.url(), *map(camp.url, ("league", "table", "fixtures", "draw", "people", "audit"))]:
        assert foreign not in text(client.get(url, headers={"Accept-Language": language})).lower(), url


def test_a_draft_says_when_a_typed_injury_no_longer_counts(camp):
    battle = camp.battle("AB")
    battle.falls("B1", 22)
    client = browser_of(battle.filer)
    assert "no longer counts" not in text(client.get(battle.url("draft")))
    League.objects.update(typed_dice=False, typed_results=False, version="changed")
    camp.league.refresh_from_db()
    assert "what was typed for this injury no longer counts" in text(client.get(battle.url("draft")))


def test_a_group_at_the_end_of_its_track_still_counts_its_battles(camp):
    camp.note("AG", xp=14).fight()
    assert (camp["AG"].record.xp, camp["AG"].record.tallies["battles"]) == (14, 1)

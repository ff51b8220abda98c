from dataclasses import asdict

import pytest

from leagues.display.corrections import preview
from leagues.display.trail import warnings
from leagues.reports.drafts import open_draft
from leagues.reports.sheets import Sheet
from leagues.services import conflicts, corrections
from tests.support.world import browser_of, text
from tests.warbands.test_leaders_and_captives import leader, ransom
from warbands.entries import kinds
from warbands.report import sheet as part


def picture(camp):
    bands = [camp.band(letter) for letter in camp.teams]
    return [(asdict(warband.coffers), [(who.name, asdict(who.record)) for who in warband.roster]) for warband in bands]


def reasons(camp):
    return [(conflict.kind, conflict.data.get("why")) for conflict in camp.league.conflicts.open()]


def reverse_all(camp):
    while conflict := camp.league.conflicts.open().last():
        conflicts.reverse(camp.boss, conflict)


def test_a_dead_hero_is_not_refunded_and_comes_back_whole(camp):
    camp.recruit("A3", "champion").buy("A3", "sword", "light_armour", "helmet", "shield")
    gold, rating = camp.gold("A"), camp.band("A").rating
    battle = camp.fight(A3=14)
    assert (camp.gold("A"), camp.band("A").rating) == (gold, rating - 13 + 2 + 1 + 1 + 3)
    battle.correcting("A3").correct()
    assert (camp["A3"].record.xp, len(camp["A3"].gear), camp.band("A").rating) == (9, 5, rating + 8)
    assert "A3" not in text(browser_of(None).get(camp.url("fallen")))


def test_voiding_a_death_a_capture_and_a_collapse_restores_everything(camp):
    before = picture(camp)
    camp.fight(A0=11, A1=61, A2=(23, 1), AG=1, B0=11, B1=11).void()
    assert (picture(camp), camp.conflicts()) == (before, [])


def test_a_succession_is_undone_and_done_with_the_same_dice(camp, loaded):
    loaded(12, 1, 6, 66, 6, 1)
    battle = camp.recruit("A3", "champion").battle("AB").falls("A0").play()
    first = picture(camp)
    battle.correcting("A0").correct()
    assert leader(camp, "A") == "A0"
    battle.correcting().falls("A0").correct()
    assert (leader(camp, "A"), picture(camp)) == ("A3", first)


def test_a_correction_changes_who_holds_a_captive(camp):
    battle = camp.battle("ABC").falls("A1", 61, by="B1").play()
    battle.correcting("A1").falls("A1", 61, by="C1").correct()
    assert (camp.row("A1").held_by, camp.conflicts()) == (camp.teams["C"].pk, [])


def test_a_correction_that_keeps_the_capture_keeps_its_ransom(camp):
    battle = camp.fight(A1=61)
    ransom(camp, "A1", 30)
    battle.correcting().falls("B2", 22).correct()
    assert (camp["A1"].absence, camp.conflicts()) == (None, [])


@pytest.mark.parametrize(
    ("falls", "then", "why"),
    [
        ({"A1": 61}, lambda c: ransom(c, "A1", 30), "captive"),
        ({"A1": 61}, lambda c: c.decide("A1", "raised", "word:raised", by="B"), "captive"),
        ({"A0": 61}, lambda c: c.decide("A0", "sold", "word:sold", 3, by="B"), "captive"),
        ({"A1": 65}, lambda c: c.decide("A1", "pit", "word:won"), "pit"),
        ({"A1": 41}, lambda c: c.explore("A"), "dice"),
        ({"A1": (23, 1)}, lambda c: c.note("A", item="double_handed_weapon", count=-1), "gear"),
    ],
)
def test_a_decision_left_without_grounds_is_listed_and_reversed_on_both_rosters(camp, falls, then, why):
    camp.buy("A1", "double_handed_weapon")
    battle = camp.fight()
    expected = picture(camp)
    battle.correcting().all_fall(**falls).correct()
    then(camp)
    battle.correcting(*falls).correct()
    assert reasons(camp) == [("warband.groundless", why)]
    assert browser_of(camp.boss).get(camp.url("conflicts")).status_code == 200
    reverse_all(camp)
    assert picture(camp) == expected


@pytest.mark.database
def test_a_successors_spell_is_listed_when_the_leader_lives(camp):
    battle = camp.note("C1", xp=1).fight("AC", C0=11)
    camp.decide("C1", "advance", "word:spell", 2)
    battle.correcting("C0").correct()
    assert reasons(camp) == [("warband.groundless", "heir")]
    reverse_all(camp)
    assert (leader(camp, "C"), camp["C1"].magic, camp["C1"].advances_due) == ("C0", "", 1)


def test_a_new_vampire_is_listed_when_the_old_one_lives(camp):
    battle = camp.fight(B0=11)
    camp.fight()
    camp.recruit("B3", "vampire")
    battle.correcting("B0").correct()
    assert reasons(camp) == [("warrior.kept-out", None), ("warband.groundless", "crowded")]
    assert "The warband can have 1 of this type at most." in text(browser_of(camp.boss).get(camp.url("conflicts")))
    conflicts.reverse(camp.boss, camp.league.conflicts.open().last())
    assert (leader(camp, "B"), camp["B3"].is_active) == ("B0", False)


def test_a_hero_who_dies_in_a_correction_is_taken_out_of_his_later_battle(camp):
    first = camp.fight()
    second = camp.battle("AB").falls("B2", 22, by="A1").play()
    first.correcting().falls("A1", 11).correct()
    assert reasons(camp) == [("warrior.fielded", "dead")]
    page = text(browser_of(camp.boss).get(camp.url("conflicts")))
    assert ("He had died before this battle" in page, "and so does his death" in page) == (True, True)
    corrections.mend(camp.boss, camp.league.conflicts.open().get())
    second.correct()
    assert (camp.conflicts(), camp["A1"].record.xp, camp["B2"].stats["M"]) == ([], 8, 3)


def test_gold_and_advances_that_a_correction_takes_away(camp):
    camp.note("A", gold=-camp.gold("A"))
    battle = camp.battle("AB").falls("B2", 41, by="A2").play(gold_0=20)
    camp.buy("A1", "sword").decide("A2", "advance", 3, 3, 1)
    battle.correcting("B2").type(gold_0=0).correct()
    assert sorted(camp.conflicts()) == ["warband.overdrawn", "warrior.unearned"]
    reverse_all(camp)
    assert (camp.gold("A"), camp["A2"].stats["S"]) == (0, 3)


def test_a_collapse_that_was_not_due_is_reversed_and_the_lost_pit_fight_stands(camp):
    battle = camp.fight("AB", B0=12, B1=65)
    camp.decide("B1", "pit", "word:lost", 12)
    assert camp.band("B").coffers.ended == "collapsed"
    battle.correcting("B0").correct()
    page = text(browser_of(camp.boss).get(camp.url("conflicts")))
    assert "Lost to the Pit Fighter" not in page
    conflicts.reverse(camp.boss, camp.league.conflicts.open().get())
    assert (camp.band("B").coffers.ended, camp.band("B").leader.name, camp["B1"].record.fate) == ("", "B0", "dead")
    assert camp.conflicts() == []


@pytest.mark.database
def test_a_conflict_names_all_that_it_is_about_and_only_its_like_are_accepted_with_it(camp):
    battle = camp.fight("AB", B1=61)
    camp.decide("B1", "sold", "word:sold", 3, by="A")
    camp.explore("B")
    battle.void()
    page = text(browser_of(camp.boss).get(camp.url("conflicts")))
    assert "B1 (Band B) · Sold as a slave" in page
    assert "(+15 gc)" in page
    conflicts.accept(camp.boss, camp.league.conflicts.open().get(data__why="battle"), and_alike=True)
    assert [conflict.data["why"] for conflict in camp.league.conflicts.open()] == ["captive"]


def test_after_a_correction_the_fall_is_still_told_before_the_injury(camp):
    battle = camp.battle("AB").falls("B1", 22).falls("A1", 26).play()
    battle.correcting("B1").falls("B1", 22, by="A0").correct()
    page = text(browser_of(None).get(camp.url("warrior", camp["B1"].id)))
    assert page.index("Put out of action by A0") < page.index("Leg wound")
    steps = {step.key: lines for step, lines in browser_of(None).get(battle.url()).context["steps"]}
    told = [(line.subject[:2], line.entry.kind) for line in steps["injuries"]]
    assert told == [(name, kind) for name in ("A1", "B1") for kind in (kinds.FELL, kinds.INJURED)]


def previewed(battle):
    fixture = battle.fixture
    steps = preview(fixture, battle.revision, open_draft(fixture).sheet()).steps
    return [f"{line.subject}: {line.text}" for _step, lines in steps for line in lines]


def taken_out(camp, battle):
    corrections.mend(camp.boss, camp.league.conflicts.open().get(kind="warrior.fielded"))
    return battle


def test_a_change_of_winner_reads_as_one(camp):
    assert previewed(camp.fight().correcting().type(won_by=1))[:4] == [
        "Band A: Cancelled: Won, with a rating of 58",
        "Band B: Cancelled: Lost, with a rating of 58",
        "Band A: Lost, with a rating of 58",
        "Band B: Won, with a rating of 58",
    ]


def test_a_battle_that_comes_to_end_a_mourning_says_so(camp):
    first, second = camp.fight(), camp.fight()
    first.correcting().falls("B0", 11).correct()
    assert previewed(taken_out(camp, second))[:2] == [
        "Band B: Cancelled: Lost, with a rating of 60 · A battle without its Vampire",
        "Band B: Lost, with a rating of 35 · A battle without its Vampire",
    ]


def test_a_battle_that_an_injured_hero_is_taken_out_of_counts_towards_his_recovery(camp):
    first, second = camp.fight(), camp.fight()
    first.correcting().falls("A1", 25, 3).correct()
    said = "A1 (Band A): Missed the battle: left out · It counts towards his recovery"
    assert said in previewed(taken_out(camp, second))
    second.correct()
    assert camp["A1"].absence is None


def test_the_winning_leaders_point_passes_to_the_successor_of_one_who_is_taken_out_as_dead(camp):
    first, second = camp.fight(), camp.fight()
    first.correcting().falls("A0", 11).correct()
    xp = camp["A1"].record.xp
    second.correcting().type(gold_0=5).correct()
    assert (leader(camp, "A"), camp["A1"].record.xp) == ("A1", xp)
    taken_out(camp, second).correct()
    assert (camp["A1"].record.xp, camp.conflicts()) == (xp + 1, [])
    assert "A0 (no longer on the roster)" in text(browser_of(None).get(second.fixture.get_absolute_url()))


def fielding(camp, battle, name):
    return battle.correcting().type(**{f"out_{camp[name].id}": ""})


@pytest.mark.parametrize("is_revived_first", [True, False])
def test_a_leader_who_is_put_back_has_his_point_back(camp, is_revived_first):
    first, second = camp.fight(), camp.fight()
    before = picture(camp)
    first.correcting().falls("A0", 11).correct()
    taken_out(camp, second).correct()
    if is_revived_first:
        first.correcting("A0").correct()
        assert camp.conflicts() == ["warrior.kept-out"]
        second.correcting().type(gold_0=5).correct().correcting().type(gold_0=0).correct()
        assert (camp["A1"].record.xp, camp.conflicts()) == (11, ["warrior.kept-out"])
        fielding(camp, second, "A0").correct()
    else:
        fielding(camp, second, "A0").correct()
        first.correcting("A0").correct()
    assert (picture(camp), camp.conflicts()) == (before, [])


def test_a_dead_hero_who_is_taken_out_of_a_battle_leaves_its_rating_and_an_absent_one_does_not(camp):
    camp.note("A2", xp=40)
    first, second = camp.fight(), camp.fight()

    def ratings():
        return [force.rating for force in part.read(Sheet.of(second.revision)).forces], camp["B1"].record.xp

    assert ratings() == ([105, 61], 10)
    first.correcting().falls("B0", 11).correct()
    second.correcting().type(gold_0=5).correct()
    assert ratings() == ([105, 60], 10)
    taken_out(camp, second).correct()
    assert ratings() == ([105, 35], 11)
    first.correcting("B0").correct()
    fielding(camp, second, "B0").correct()
    assert ratings() == ([105, 61], 10)
    second.correcting().type(**{f"out_{camp['B0'].id}": "on"}).correct()
    assert ratings() == ([105, 61], 10)


@pytest.mark.parametrize("name", ["B0", "B2"])
def test_a_battle_settled_without_a_dead_hero_is_listed_when_he_lives_and_rated_again(camp, name):
    camp.note("A2", xp=45)
    first, second = camp.fight(), camp.fight()
    first.correcting().falls(name, 11).correct()
    taken_out(camp, second).correct()
    assert (camp["B1"].record.xp, camp.conflicts()) == (11, [])
    first.correcting(name)
    assert "but he was on the roster and able to fight" in text(browser_of(camp.boss).get(first.url("correction")))
    first.correct()
    ratings = [force.rating for force in part.read(Sheet.of(second.fixture.report.revision)).forces]
    assert (ratings, camp["B1"].record.xp, camp.conflicts()) == ([110, 61], 10, ["warrior.kept-out"])


def test_a_preview_says_that_a_successor_is_to_be_rolled(camp, loaded):
    battle = camp.recruit("A3", "champion").fight().correcting().falls("A0", 11)
    assert "Band A: New leader · To be rolled" in previewed(battle)
    loaded(1, 6)
    battle.correct()
    assert leader(camp, "A") == "A3"
    assert not camp.league.entries.filter(kind=kinds.UNLED).exists()


def test_a_correction_warns_only_of_the_losses_that_it_adds(camp):
    battle = camp.battle("AB").falls("BG", 1, by="A1").play()

    def warned():
        steps = preview(battle.fixture, battle.revision, open_draft(battle.fixture).sheet()).steps
        return [line.text for line in warnings(steps)]

    battle.correcting("BG").falls("BG", 1, by="A2")
    assert warned() == []
    battle.falls("BG", 2, by="A2")
    assert warned() == ["Put out of action by A2 (Band A) · One of them is lost for good"]


def test_the_advance_of_a_hero_who_had_died_is_one_conflict(camp):
    battle = camp.battle("AB").falls("B2", 41, by="A2").play()
    camp.decide("A2", "advance", 3, 3, 1)
    battle.correcting().falls("A2", 11).correct()
    assert reasons(camp) == [("warband.groundless", "gone")]


def test_the_home_page_tells_the_confirming_coach_who_won_and_who_filed(camp):
    camp.battle("AB").file()
    assert "Winner: Band A · Filed by coach-A." in text(browser_of(camp.coaches["B"]).get("/"))

"""A change to the past reaches a campaign's later battles."""

import pytest

from leagues.reports.planner import difference
from leagues.reports.sheets import Sheet
from leagues.services import conflicts, corrections
from leagues.services.audit import verify_league
from tests.support.world import browser_of, text
from tests.warbands.campaign import Campaign
from tests.warbands.test_corrections import reasons
from warbands.conflicts import move_of
from warbands.report import sheet as part


def fought(battle):
    return part.read(Sheet.of(battle.fixture.report.revision))


def ratings(battle):
    return [force.rating for force in fought(battle).forces]


def is_as_planned(battle):
    return not difference(battle.fixture, Sheet.of(battle.fixture.report.revision))


def reverse(camp, why):
    conflicts.reverse(camp.boss, camp.league.conflicts.open().get(data__why=why))


class ThreeUndead(Campaign):
    def enter(self, letter, faction):
        if faction != "undead":
            return super().enter(letter, faction)
        self.found(letter, faction)
        return self.recruit("B1", "necromancer").recruit("BG", "zombie").decide("B1", "spell", 1)


@pytest.fixture
def vampire_lost(site):
    """The Vampire of a warband of three dies in the first battle. The second is settled without him."""
    camp = ThreeUndead("reikland", "undead")
    first = camp.note("A2", xp=9).fight(B0=11)
    return camp, first, camp.fight()


@pytest.mark.database
def test_a_vampire_who_did_not_die_counts_in_the_next_battle_and_takes_its_underdog_bonus_away(vampire_lost):
    camp, first, second = vampire_lost
    assert (ratings(second), camp["B1"].record.xp) == ([74, 19], 11)
    review = text(browser_of(camp.boss).get(first.correcting("B0").url("correction"))).partition("Knock-on effects")[2]
    assert ("Lost, with a rating of 45" in review, "nderdog" in review) == (True, True)
    first.correct()
    assert (ratings(second), camp["B1"].record.xp, is_as_planned(second)) == ([74, 45], 10, True)
    assert (camp.conflicts(), verify_league(camp.league)) == (["warrior.kept-out"], [])


def test_he_can_be_put_into_that_battle_and_no_other_correction_does_it_unasked(vampire_lost):
    camp, first, second = vampire_lost
    first.correcting("B0").correct()
    second.correcting().type(gold_0=5).correct()
    assert (camp["B0"].record.xp, camp.conflicts()) == (21, ["warrior.kept-out"])
    corrections.mend(camp.boss, camp.league.conflicts.get())
    second.correct()
    assert (ratings(second), camp["B0"].record.xp, camp.conflicts()) == ([74, 45], 22, [])


def test_he_can_be_put_in_even_if_the_battle_was_let_stand(vampire_lost):
    camp, first, second = vampire_lost
    corrections.correct(camp.boss, first.correcting("B0").fixture, "He lived.", let_stand="Agreed by both.")
    assert (ratings(second), camp.conflicts()) == ([74, 19], [])
    second.correcting().type(**{f"out_{camp['B0'].id}": ""}).correct()
    assert (ratings(second), camp["B0"].record.xp) == ([74, 45], 22)


def test_voiding_a_battle_takes_its_experience_out_of_later_ratings(camp):
    first, second = camp.fight(), camp.fight()
    first.void()
    assert (ratings(second), is_as_planned(second)) == ([58, 58], True)


def test_a_reversed_zombie_counts_in_no_later_battle(camp):
    first = camp.fight(A1=61)
    camp.decide("A1", "raised", "word:raised", by="B")
    second = camp.fight()
    with_him = ratings(second)[1]
    first.correcting("A1").correct()
    reverse(camp, "captive")
    [zombies] = [place for place in fought(second).forces[1].places if place.warrior == camp["BG"].id]
    assert (ratings(second)[1], zombies.models, is_as_planned(second)) == (with_him - 5, 3, True)


def test_a_group_whose_recruitment_is_reversed_can_be_taken_out_of_a_later_battle(camp):
    first = camp.fight(BG=1)
    camp.note("B", gold=500)
    for label, models in zip("HIJ", (5, 4, 1), strict=True):
        camp.recruit(f"B{label}", "zombie", count=models)
    assert camp.band("B").size == 15
    second = camp.fight()
    first.correcting("BG").correct()
    reverse(camp, "crowded")
    corrections.mend(camp.boss, camp.league.conflicts.open().get(kind="warrior.fielded"))
    assert "In the line-up: BJ" in text(browser_of(camp.boss).get(second.url("correction")))
    second.correct()
    assert (camp.conflicts(), is_as_planned(second)) == ([], True)


def test_a_hero_whose_injury_is_corrected_away_was_kept_out_for_nothing(camp):
    first, second = camp.fight(A1=(25, 3)), camp.fight()
    first.correcting("A1").correct()
    assert "A1 (wrongly thought unable to fight)" in text(browser_of(None).get(second.url()))
    first.correcting().falls("A1", 25, 3).correct()
    assert (camp.conflicts(), camp["A1"].absence, is_as_planned(second)) == ([], None, True)


def test_an_eye_lost_by_a_correction_makes_a_later_one_the_second(camp):
    first, _second = camp.fight(), camp.fight(A1=(31, 1))
    assert first.correcting().falls("A1", 31, 1).correct().world["A1"].record.fate == "retired"


def test_wyrdstone_is_paid_for_by_the_size_that_the_warband_really_had(camp):
    first = camp.fight("BA", AG=1).correcting().type(shards_1=1).correct()
    camp.recruit("AH", "marksman").explore("A")
    gold = camp.gold("A")
    camp.decide("A", "wyrdstone", "sale:1:40")
    first.correcting("AG").correct()
    assert (camp.band("A").size, camp.gold("A"), camp.conflicts()) == (7, gold + 35, [])


@pytest.fixture
def explored_wrongly(camp):
    """A explores with three heroes and sells two shards; one of them turns out to have fallen."""
    first = camp.fight()
    camp.explore("A")
    camp.decide("A", "wyrdstone", "sale:2:55")
    return first


@pytest.mark.database
@pytest.mark.parametrize("key", ["explore", "explore-again"])
def test_a_reversed_exploration_gives_a_new_one_in_its_place(camp, explored_wrongly, key):
    if key == "explore-again":
        camp.fight()
        camp.explore("A")
    shards = camp.band("A").coffers.shards
    explored_wrongly.correcting().falls("A1", 41).correct()
    reverse(camp, "dice")
    assert (reasons(camp), (key, "A") in camp.waiting("A")) == ([("warband.groundless", "shards")], True)
    roster = text(browser_of(None).get(camp.url("warband", camp.teams["A"])))
    assert ("Wyrdstone 0 (2 owed)" in roster) == (key == "explore")
    page = text(browser_of(camp.boss).get(camp.url("conflicts")))
    assert "This took more wyrdstone than the warband had by then: 2, out of 0." in page
    assert "Dice to roll: 3." in text(browser_of(camp.coaches["A"]).get(camp.url("decide", camp.teams["A"], key, 0)))
    camp.decide("A", key, 1, 2, 4)
    assert (camp.band("A").coffers.shards, camp.conflicts()) == (shards, [])
    assert [waiting for waiting, _who in camp.waiting("A") if "explore" in waiting] == []


def test_a_sale_that_was_priced_again_is_listed_once_in_its_conflict(camp):
    first = camp.fight()
    camp.explore("A")
    camp.decide("A", "wyrdstone", "sale:2:55")
    first.correcting().falls("A1", 41).correct()
    reverse(camp, "dice")
    first.correcting().falls("AG", 1).falls("AG", 1).falls("AG", 1).correct()
    assert "warband.wyrdstone" in camp.kinds(cause="knock-on")
    assert [entry.amount for entry in move_of(camp.league.conflicts.open().get(data__why="shards"))] == [60]


def test_the_exploration_of_a_voided_battle_is_not_owed(camp):
    battle = camp.fight().world.fight()
    camp.explore("A")
    battle.void()
    reverse(camp, "battle")
    assert "explore-again" not in dict(camp.waiting("A"))

"""Before a match."""

import pytest

from leagues.errors import Refused
from leagues.models import Report
from teams.models import Player
from teams.rules.events import HireRole
from teams.services import hiring, lineups, market
from tests.support.world import World, browser_of, text


def induce(match, letter, role, name, thousands, batch="one"):
    hiring.hire_other(match.filer, match.fixture, match.side(letter), HireRole(role), name, 1000 * thousands, batch)


def test_sixteen_on_the_books_six_out_and_no_gold_bring_one_journeyman(world):
    world.set("A", treasury=250_000)
    for _ in range(5):
        market.hire(world.boss, world.team("A"), "human_lineman")
    for number in range(11, 17):
        world.set(f"A{number}", injured=True)
    match = world.match("AB")
    squad = match.squad("A")
    assert (world.team("A").treasury, len(squad.playing), len(squad.absent)) == (0, 11, 6)
    assert [(player.number, player.skills) for player in squad.journeymen] == [(17, ["Loner (4+)"])]
    assert squad.value == world.team("A").current_value + 50_000
    assert not Player.objects.filter(role="journeyman").exists()
    match.scores("A17", "A17").play()
    assert (world.player("A17").spp, len(world.team("A").on_books)) == (6, 16)


def test_two_phones_that_tap_the_same_new_journeyman_get_one(world):
    match = world.set("A9", injured=True).match("AB")
    who = f"{match.side('A')}:{match.id_of('A12')}"
    for coach, token in ((match.filer, "a" * 32), (match.opponent, "b" * 32)):
        browser_of(coach).post(match.url("tap", "touchdown"), {"token": token, "who": who})
    match.play()
    assert [player.spp for player in Player.objects.filter(role="journeyman")] == [6]


def test_the_coach_leaves_players_out_and_picks_his_journeymen(site):
    world = World(races=("shambling_undead", "human", "human", "human"))
    match = world.match("AB")
    ten = [player.pk for player in match.squad("A").playing[:10]]
    for journeymen in ([], ["zombie_lineman"]):
        lineups.pick(match.filer, match.fixture, match.side("A"), ten, journeymen)
    assert [player.position_key for player in match.squad("A").journeymen] == ["zombie_lineman"]
    assert Report.objects.get(fixture=match.pk).started_at is None


def test_a_mercenary_scores_under_his_name_and_is_gone_afterwards(world):
    match = world.set("C", rerolls=5).match("AC")
    induce(match, "A", "mercenary", "Sellsword", 80)
    match.scores("A80").hurt("A80", "block", "C1").play()
    assert sorted(match.revision.score) == [0, 1]
    assert "Touchdown · #80 Sellsword" in text(browser_of(None).get(match.url()))
    assert "Sellsword" not in text(browser_of(None).get(world.url("team", world.teams["A"])))
    assert world.kinds(subject_type="player", subject_id=world.player("A80").pk) == []
    assert len(world.match("AB").squad("A").playing) == 11


def test_the_treasury_pays_only_what_the_gap_does_not(world):
    match = world.set("C", rerolls=5).rules(typed_winnings=True).match("AC")
    induce(match, "C", "inducement", "Keg", 30)
    with pytest.raises(Refused, match="170k left"):
        induce(match, "A", "star", "Too dear", 175)
    for _ in range(2):
        induce(match, "A", "star", "Famous", 150)
    match.gate("A", takings=0).gate("C", takings=0).play()
    assert [world.team(letter).treasury for letter in "AC"] == [20_000, 10_000]


def test_inducements_that_can_no_longer_be_paid_stop_the_filing(world):
    match = world.set("C", rerolls=5).match("AC")
    induce(match, "A", "inducement", "Bribe", 100)
    world.set("C", rerolls=3)
    with pytest.raises(Refused, match="cannot be filed yet"):
        match.file()
    assert "Team A has 100k more of inducements" in text(browser_of(match.filer).get(match.url("draft")))
    client, data = browser_of(match.filer), {"do": f"drop-{match.side('A')}", "hire": "one"}
    page = client.get(match.url("line_ups")).content.decode()
    assert all(f'name="{name}" value="{value}"' in page for name, value in data.items())
    client.post(match.url("line_ups"), data)
    assert match.play().status == "settled"


def test_petty_cash_that_is_not_spent_stays_in_the_treasury(site):
    world = World(edition="crp").set("A", treasury=100_000).rules(typed_winnings=True)
    match = world.match("AC")
    lineups.set_petty_cash(match.filer, match.fixture, match.side("A"), 80_000)
    induce(match, "A", "inducement", "Babe", 50)
    assert match.squad("C").allowance.free == 80_000
    match.gate("A", takings=0).gate("C", takings=0).play()
    assert world.team("A").treasury == 50_000


def test_the_crowd_rolled_before_the_match_is_the_one_that_pays(world, loaded):
    match = world.match("AB")
    loaded(3, 2)
    for _ in range(2):
        lineups.roll_crowds(match.filer, match.fixture)
    match.gate("A", crowd=1).play()
    assert [entry.amount for entry in world.league.entries.filter(kind="team.winnings")] == [45_000, 45_000]


def test_a_late_report_does_not_see_later_hires_or_skills_unless_the_coach_brings_them_in(world):
    world.match("AB").scores("A9", "A9").play(days_ago=2)
    world.set("A", treasury=50_000).learn("A9", "block")
    hired = market.hire(world.boss, world.team("A"), "human_lineman")
    late = world.match("AC").type(days_ago=9)
    squad = late.squad("A")
    assert (len(squad.playing), squad.playing[8].learnt, squad.spare) == (11, [], [hired])
    lineups.pick(late.filer, late.fixture, late.side("A"), [player.pk for player in [*squad.playing, hired]])
    late.scores("A12").play()
    assert (world.player("A12").spp, world.conflicts()) == (3, [])


def test_a_journeyman_keeps_clear_of_the_regulars_numbers_and_ignores_the_mercenaries(world):
    match = world.set("A9", injured=True).set("C", rerolls=5).match("AC")
    induce(match, "A", "mercenary", "Sellsword", 0)
    match.scores("A12")
    market.hire(world.set("A10", injured=True).set("A", treasury=50_000).boss, world.team("A"), "human_lineman")
    match.play()
    assert [shirt["number"] for shirt in match.revision.parts["blood-bowl"]["lineups"][match.side("A")]["playing"]][
        -3:
    ] == [12, 13, 80]
    assert world.player("A13").spp == 3


def test_a_correction_that_needs_one_journeyman_less_keeps_the_one_who_scored(world):
    match = world.set("A9", injured=True).set("A10", injured=True).match("AB").scores("A13").play().correcting()
    lineups.pick(
        world.boss,
        match.fixture,
        match.side("A"),
        [player.pk for player in world.team("A").on_books if player.number != 9],
    )
    playing = match.correct().revision.parts["blood-bowl"]["lineups"][match.side("A")]["playing"]
    assert ([shirt["number"] for shirt in playing][-2:], world.player("A13").spp) == ([11, 13], 3)


def test_a_late_report_leaves_out_a_player_who_was_injured_on_its_day(world):
    world.match("AB").hurt("A9", result="miss-next-game").play(days_ago=9)
    world.match("AC").play(days_ago=1)
    late = world.match("AD").type(days_ago=5)
    assert late.squad("A").absent == [world.player("A9")]
    late.play()
    assert (world.player("A9").injured, world.conflicts()) == (False, [])

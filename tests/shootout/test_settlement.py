"""What a shootout does to players, tables and brackets, and how it is corrected."""

import pytest

from leagues.errors import Refused
from leagues.models import Format
from leagues.services import corrections
from leagues.services.audit import verify_league
from shootout import entries
from shootout.display import records
from teams.report.events import DraftEvent
from teams.rules.events import Given
from teams.services.events import give_injury
from tests.shootout.sheet import Shooting, agreed
from tests.support.world import World, browser_of, fresh, text


def spp(world, *shirts):
    return [world.player(shirt).spp for shirt in shirts]


def points(world):
    return dict(world.points())["A"], dict(world.points())["B"]


@pytest.fixture
def match(world):
    """1–1. Both 2s score; then A3 injures B1, and B3 loses the ball."""
    match = agreed(world.match("AB")).scores("A9", "B9")
    sheet = Shooting(match).prepare().attempts("touchdown", "touchdown", "sweeper-removed")
    sheet.tap("exits", sweeper="injured").tap("sweeper", player=match.id_of("B4")).attempts("touchdown")
    sheet.attempts("touchdown", "ball-lost")
    injury = DraftEvent.of(match.event_taps.get(data__act="casualty"))
    give_injury(match.filer, match.fixture, injury, Given({}, "niggling"), injury.edits)
    return match.play(days_ago=1)


def test_only_the_winning_touchdown_counts_with_all_other_experience_and_injuries(world, match):
    assert spp(world, "A9", "A2", "A3", "A4", "B2", "B3") == [3, 0, 2, 3, 0, 0]
    assert (world.player("B1").niggling, world.kinds().count(entries.TOUCHDOWN)) == (1, 1)
    assert not verify_league(world.league)


def test_the_score_stays_level_and_the_winner_gets_a_wins_points(world, match):
    assert points(world) == (3, 0)
    assert [(entrant.scored, entrant.conceded, entrant.won, entrant.lost) for entrant in map(world.entrant, "AB")] == [
        (1, 1, 1, 0),
        (1, 1, 0, 1),
    ]
    visitor = browser_of(None)
    assert "Team A win the shootout." in text(visitor.get(match.url()))
    assert "Shootouts 1–0" in text(visitor.get(world.url("table")))
    assert "1–1 after a shootout" in text(visitor.get(world.url("player", world.player("A2"))))


def test_a_season_sets_other_points_even_afterwards(world, match):
    scoring = {"win": 3, "draw": 1, "loss": 0, "forfeit": 0, "shootout-win": 2, "shootout-loss": 1}
    browser_of(world.boss).post(world.url("scoring", world.season), scoring)
    world.match("CD").scores("C9").play()
    assert world.points() == [("C", 3), ("A", 2), ("B", 1), ("D", 0)]
    assert "Shootouts: 2 for a win and 1 for a loss" in text(browser_of(None).get(world.url("table")))
    assert not verify_league(world.league)


def test_attackers_and_sweepers_have_records(world, match):
    boards = records.boards(world.league, None)

    def board(rows):
        return {f"{player.team.name[-1]}{player.number}": str(tally) for player, tally in rows}

    assert board(boards.attackers) == {"A2": "1/1", "A3": "1/1", "A4": "1/1", "B2": "1/2", "B3": "1/1"}
    assert board(boards.sweepers) == {"A1": "1/3", "B1": "0/2", "B4": "0/1"}
    assert [(team.name, won, lost) for team, won, lost in boards.teams] == [("Team A", 1, 0), ("Team B", 0, 1)]
    assert "1 winning touchdown" in text(browser_of(None).get(world.url("shootouts")))
    assert "Stops as Sweeper 1/3" in text(browser_of(None).get(world.url("player", world.player("A1"))))


def test_a_correction_moves_the_win_and_the_touchdown_and_nothing_else(world, match):
    injured = world.league.entries.standing().filter(kind__startswith="player.", subject_id=match.id_of("B1"))
    before = list(injured)
    Shooting(match.correcting()).undo(2).attempts("time-out", "touchdown")
    assert points(world) == (3, 0)
    match.correct()
    assert (points(world), spp(world, "A3", "A4", "B2")) == ((0, 3), [2, 0, 3])
    assert (list(injured.all()), verify_league(world.league)) == (before, [])


def test_a_correction_that_changes_nothing_or_is_abandoned_leaves_the_sheet_whole(world, match):
    with pytest.raises(Refused, match="changes nothing"):
        match.correcting().correct()
    Shooting(match).tap("clear")
    corrections.abandon(world.boss, match.fixture)
    with pytest.raises(Refused, match="changes nothing"):
        match.correcting().correct()


@pytest.mark.database
def test_a_correction_that_breaks_the_tie_must_take_the_shootout_out(world, match):
    with pytest.raises(Refused):
        match.correcting().scores("B9").correct()
    Shooting(match).tap("clear")
    match.correct()
    assert (points(world), spp(world, "A3", "A4"), world.player("B1").niggling) == ((0, 3), [0, 0], 0)
    assert (records.boards(world.league, None).fixtures, verify_league(world.league)) == ([], [])


def test_a_correction_can_add_a_shootout(world):
    match = world.match("AB").play()
    assert points(world) == (1, 1)
    Shooting(match.correcting()).prepare(attests="on").attempts("touchdown", "time-out")
    match.correct()
    assert (points(world), spp(world, "A2")) == ((3, 0), [3])


def test_voiding_takes_back_the_shootout_and_its_agreement(world, match):
    match.void()
    assert (points(world), spp(world, "A4"), records.boards(world.league, None).attackers) == ((0, 0), [0], [])
    assert "unless both coaches agreed" in Shooting(match).tries("begin")


def test_a_shootouts_sending_off_earns_the_referee_his_experience(world):
    match = agreed(world.match("AB")).type(referee=world.referee)
    Shooting(match).prepare().attempts("touchdown").tap("exits", attacker="sent-off").attempts("time-out")
    match.play()
    assert (fresh(world.referee).xp, spp(world, "A2")) == (5, [3])


def test_a_biased_referees_call_in_a_shootout_earns_the_leagues_referee_nothing(world):
    match = agreed(world.set("A", rerolls=8).match("AB").hires("B", "biased_referee")).type(referee=world.referee)
    sheet = Shooting(match).prepare().attempts("touchdown")
    sheet.tap("exits", attacker="sent-off", attacker_biased="on").attempts("time-out")
    match.play()
    assert (fresh(world.referee).send_offs, world.player("A2").send_offs) == (0, 1)


def test_a_shootouts_winner_goes_through_a_knock_out_round(site):
    world = World.of_scores(4, format=Format.KNOCK_OUT)
    match = agreed(world.match("DA")).score(1, 1)
    Shooting(match).prepare().attempts("touchdown", "ball-lost")
    match.play()
    assert sorted(world.play_out().to_play()[0]) == ["B", "D"]
    assert "after a shootout" in browser_of(None).get(world.url("table")).content.decode()


def test_a_league_of_bare_scores_can_name_just_the_winner(site):
    world = World.of_scores(2)
    match = world.match("AB").score(2, 2)
    match.play(shootout_agreed="on", shootout_winner=match.side("B"))
    assert points(world) == (0, 3)


@pytest.mark.parametrize(("face", "cause", "earned"), [(13, "foul", 2), (12, "crowd", 2), (13, "crowd", 0)])
def test_a_match_long_prayer_rewards_the_opponent_who_fouled_or_pushed(world, face, cause, earned):
    world.set("A", treasury=500_000, rerolls=8)
    match = agreed(world.match("AB")).hires("A", "prayer_to_nuffle").prays("A", face)
    sheet = Shooting(match).prepare().attempts("sweeper-removed").tap("exits", sweeper="injured", sweeper_by=cause)
    sheet.tap("sweeper", player=match.id_of("B4")).attempts("ball-lost")
    assert match.events[0].happening.culprit == (match.id_of("A2") if earned else None)
    match.play()
    assert spp(world, "A2") == [earned]


def test_a_casualty_by_a_skill_is_offered_to_whoever_has_it_and_earns_its_spp(world):
    match = agreed(world.set("B1", learnt=["arm_bar"]).match("AB"))
    sheet = Shooting(match).prepare().attempts("attacker-down")
    page = browser_of(match.filer).get(match.url("shootout")).text
    assert (page.count('value="arm-bar"'), page.count('value="lethal-flight"')) == (1, 0)
    assert "lacks that skill" in sheet.tries("exits", attacker="injured", attacker_by="lethal-flight")
    assert "(an Arm Bar)" in sheet.tap("exits", attacker="injured", attacker_by="arm-bar").attempts("touchdown").page
    match.play()
    assert spp(world, "B1") == [2]

"""The agreement, and the sheet at the table."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from leagues.errors import Refused
from leagues.models.league import new_token
from leagues.rules.scoring import Scoring, Terms
from leagues.services.scoring import set_scoring
from ledger.models import Roll
from shootout.services.agreement import agree
from teams.rules.events import Given
from teams.services.events import give_injury
from tests.shootout.sheet import Shooting, agreed
from tests.support.world import World, browser_of, text


@pytest.fixture
def match(world):
    return agreed(world.match("AB"))


@pytest.fixture
def sheet(match):
    return Shooting(match)


@pytest.fixture
def wait(monkeypatch):
    """Stops the server's time, and moves it on by so many seconds."""
    moments = [timezone.now()]
    monkeypatch.setattr("django.utils.timezone.now", lambda: moments[-1])
    return lambda seconds: moments.append(moments[-1] + timedelta(seconds=seconds))


@pytest.mark.database
def test_both_coaches_must_agree_and_either_can_withdraw_until_kick_off(world):
    match = world.match("AB")
    sheet, url = Shooting(match), match.url("shootout_agreement")

    def say(letter, word):
        return browser_of(world.coaches[letter]).post(url, {"team": world.teams[letter].pk, word: ""}, follow=True)

    say("A", "agree")
    assert "unless both coaches agreed" in sheet.tries("begin")
    assert "If the match ends level, a shootout settles it." in text(say("B", "agree"))
    say("A", "withdraw")
    assert "unless both coaches agreed" in sheet.tries("begin")
    say("A", "agree")
    match.tap("completion", "A1")
    assert "too late to agree to a shootout or to withdraw" in text(say("B", "withdraw"))
    sheet.tap("begin")


def test_a_coach_agrees_only_for_his_own_team(world):
    with pytest.raises(PermissionDenied):
        agree(world.coaches["A"], world.match("AB").fixture, world.teams["B"])


def test_an_agreement_away_from_any_screen_is_put_to_the_other_coach(world):
    match = world.match("AB")
    Shooting(match).prepare(attests="on").attempts("touchdown", "ball-lost")
    assert "Confirming the report attests that." in text(browser_of(match.opponent).get(match.file().url()))


def test_a_season_can_forbid_shootouts(world):
    set_scoring(world.boss, world.season, Scoring(showdowns=(Terms("shootout", forbidden=True),)))
    match = world.match("AB")
    with pytest.raises(Refused, match="forbids shootouts"):
        agreed(match)
    assert Shooting(match).tries("begin", attests="on") == "This season forbids shootouts."
    assert "hootout" not in text(browser_of(match.filer).get(match.url()))


def test_only_a_level_match_has_a_shootout(match, sheet):
    match.scores("A9")
    assert "settles only a level match" in sheet.tries("begin")
    match.scores("B9")
    sheet.prepare().attempts("touchdown", "ball-lost")
    with pytest.raises(Refused):
        match.scores("B9").file()
    assert "settles only a level match" in text(sheet.client.get(match.url("draft")))


def test_a_level_match_cannot_be_filed_with_its_shootout_unfinished(match, sheet):
    sheet.prepare().attempts("touchdown")
    with pytest.raises(Refused):
        match.file()
    assert "Finish it, or untick the box" in sheet.section.errors_of(None)[0]


def test_players_who_are_injured_sent_off_or_absent_are_neither_offered_nor_accepted(world):
    world.set("A7", injured=True)
    match = agreed(world.match("AB")).hurt("A5", result="badly-hurt")
    match.tap("send-off", "A6", "referee")
    sheet, side = Shooting(match).tap("begin"), match.side("A")
    assert [figure.number for figure, _place in sheet.context["benches"][side].able] == [1, 2, 3, 4, 8, 9, 10, 11, 12]
    for shirt, words in (("A5", "was injured"), ("A6", "was sent off"), ("A7", "line-up"), ("B1", "line-up")):
        assert words in sheet.tries("pick", side=side, player=match.id_of(shirt))
    assert "only one place" in sheet.tap("pick", side=side, player=match.id_of("A12")).tries(
        "pick", side=side, player=match.id_of("A12")
    )


def test_an_injury_added_to_the_match_afterwards_stops_the_filing(match, sheet):
    sheet.prepare().attempts("touchdown", "ball-lost")
    with pytest.raises(Refused):
        match.hurt("A2", result="badly-hurt").file()
    assert "#2 was injured in the match" in text(sheet.client.get(sheet.url))


def test_the_sheet_says_who_won_and_takes_no_attempt_after_the_end(sheet):
    sheet.prepare().attempts("touchdown", "ball-lost")
    assert "0–0, Team A win the shootout. Decided in round 1. #2 gets the winning touchdown." in sheet.page
    assert "The shootout is over" in sheet.tries("attempt", outcome="touchdown")
    assert "Round 2" in sheet.undo().attempts("touchdown").page


def test_the_team_that_runs_over_the_minute_loses_a_re_roll(match, sheet, wait):
    sheet.tap("begin", timed="on", rerolls_0=2, rerolls_1=2).line_up("A")
    wait(61)
    rerolls = sheet.line_up("B").section.card.rerolls
    assert (rerolls[match.side("A")], rerolls[match.side("B")]) == (2, 1)
    assert sheet.tap("late", side=match.side("B")).section.card.rerolls == [2, 2]


def test_the_server_keeps_the_clock_and_a_delayed_tap_counts_from_when_it_was_made(sheet, wait):
    sheet.prepare(timed="on").tap("start")
    wait(20)
    assert sheet.client.get(sheet.url).context["seconds"] == 40
    sheet.tap("stop", at=timezone.now().timestamp() - 5).tap("stop")
    wait(300)
    assert sheet.tap("start").context["seconds"] == 45
    wait(10)
    assert sheet.attempts("touchdown").context["seconds"] == 60
    wait(10)
    assert sheet.undo().context["seconds"] == 35


def test_an_undone_toss_stays_visible_and_comes_back_the_same(sheet, loaded):
    loaded(2, 1)
    sheet.tap("begin").line_up("A").line_up("B").tap("toss")
    assert "It was undone, and will come back the same." in sheet.undo().page
    assert (sheet.tap("toss").section.card.toss, Roll.objects.count()) == (1, 1)


def test_a_league_that_takes_only_the_servers_dice_must_toss(site):
    sheet = Shooting(agreed(World(typed_dice=False, typed_results=False).match("AB")))
    assert sheet.tap("begin", timed="on").line_up("A").line_up("B").tries("first", side=0) == "Toss the coin first."


def test_each_coach_undoes_his_own_preparation(match, sheet):
    sheet.tap("begin").line_up("A")
    own = sheet.section.moves[-1][0].pk
    card = sheet.tap("pick", side=match.side("B"), player=match.id_of("B1")).tap(undo=own).section.card
    assert (card.picks[match.side("A")], card.picks[match.side("B")]) == ([match.id_of("A1")], [match.id_of("B1")])


@pytest.mark.database
def test_casualties_go_in_the_report_and_come_out_with_undo(match, sheet):
    def events():
        live = [event.happening for event in match.events]
        return [(event.act, event.player, event.culprit, event.phase) for event in live]

    assert "knocked out or injured" in sheet.prepare().attempts("sweeper-removed").tries("exits")
    sheet.tap("exits", attacker="sent-off", sweeper="injured")
    assert events() == [
        ("send-off", match.id_of("A2"), None, "shootout"),
        ("casualty", match.id_of("B1"), match.id_of("A2"), "shootout"),
    ]
    assert "choose who replaces him" in sheet.tries("attempt", outcome="touchdown")
    assert "from that team’s queue" in sheet.tries("sweeper", player=match.id_of("B9"))
    sheet.undo()
    assert events() == []
    sheet.tap("exits", sweeper="injured").tap("clear")
    assert (events(), sheet.section.moves) == ([], [])


def test_an_outcome_sent_twice_or_from_both_phones_counts_once(sheet):
    same = {"token": new_token(), "last": sheet.prepare().context["last"], "outcome": "touchdown"}
    sheet.tap("attempt", **same).tap("attempt", **same)
    assert "has just recorded “Touchdown”" in sheet.tries("attempt", outcome="ball-lost", last=same["last"])
    assert len(sheet.section.card.attempts) == 1


@pytest.mark.parametrize("other_phone", [lambda sheet: sheet.attempts("ball-lost"), Shooting.undo])
def test_an_injury_never_lands_on_another_attempts_player(match, sheet, other_phone):
    about = sheet.prepare().attempts("time-out", "time-out").context["about"]
    other_phone(sheet)
    assert "has moved on" in sheet.tries("exits", attacker="injured", about=about)
    assert not match.event_taps.exists()


def test_a_player_who_should_not_be_in_the_queue_is_taken_out_and_play_goes_on(match, sheet):
    side = match.side("A")
    sheet.prepare().attempts("touchdown", "touchdown")
    match.hurt("A3", result="badly-hurt")
    sheet.tries("attempt", outcome="touchdown")
    assert (sheet.page.count("#3 was injured in the match"), "Take #3" in sheet.page) == (1, True)
    assert "yet to play" in sheet.tries("drop", side=side, player=match.id_of("A2"))
    sheet.tap("drop", side=side, player=match.id_of("A3")).attempts("touchdown", "time-out")
    assert "#4 gets the winning touchdown" in text(browser_of(None).get(match.play().url()))


def test_re_rolls_are_mended_at_the_toss(sheet):
    sheet.tap("begin", rerolls_0=4, rerolls_1=1).line_up("A").line_up("B").tap("recount", rerolls_0=0, rerolls_1=1)
    assert sheet.section.card.rerolls == [0, 1]


def test_undoing_back_to_the_preparation_makes_nobody_late(sheet, wait):
    sheet.prepare(timed="on")
    wait(600)
    assert sheet.undo(3).line_up("B").section.card.late == [False, False]


def test_an_undone_injury_roll_stays_visible(match, sheet):
    sheet.prepare().attempts("sweeper-removed").tap("exits", sweeper="injured")
    (event,) = match.events
    give_injury(match.filer, match.fixture, event, Given(), event.edits, roll_now=True)
    for page in (sheet.undo().page, text(sheet.client.get(match.url("draft")))):
        assert "The server rolled an injury for #1 (Team B), which this report does not list." in page


@pytest.mark.parametrize("at", ["nan", "inf", "-1e308"])
def test_a_phone_cannot_break_the_clock(sheet, wait, at):
    sheet.prepare(timed="on").tries("start", at=at)
    assert sheet.context["seconds"] == 60


def test_the_printed_sheet_is_blank_or_filled_in_and_keeps_a_draft_private(match, sheet):
    sheet.prepare().attempts("touchdown", "ball-lost")

    def rows(who, query=""):
        page = browser_of(who).get(match.url("print_shootout") + query)
        assert (b"<svg" in page.content, page.context["back"]) == (True, match.url())
        return [(attempt.attacker, attempt.outcome) for attempt in page.context["attempts"] if attempt]

    played = [("#2", "touchdown"), ("#2", "ball-lost")]
    assert (rows(match.filer), rows(match.filer, "?blank"), rows(None)) == (played, [], [])
    match.play()
    assert rows(None) == played

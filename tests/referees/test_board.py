"""Assigning by hand and by proposal, and the fairness figures."""

from datetime import datetime, time, timedelta

import pytest

from leagues.display.todo import agenda
from leagues.errors import Refused
from leagues.services import fixtures, reports, seasons
from referees.models import Assignment
from referees.queries import referee_of
from referees.rules.board import Weights
from referees.services import availability
from referees.services.assignments import assign, mark, pin, swap
from referees.services.corps import adjust_xp, appoint
from referees.services.proposals import Proposal, accept
from tests.support.world import World, at_once, browser_of, text


@pytest.fixture
def board(site):
    """Round 1 is A–D and B–C. Xan and Yor may take one match a round; Whistler is away."""
    world = World(("human", "skaven", "orc", "human"), {"format": "round-robin"})
    availability.set_aims(world.boss, Weights(), 1)
    world.x, world.y = appoint(world.boss, "Xan", "orc"), appoint(world.boss, "Yor", "norse")
    today = world.league.today()
    availability.declare_absence(world.boss, world.referee, today, today + timedelta(days=99))
    world.round = world.season.rounds.first()
    world.first, world.second = world.match("AD").fixture, world.match("BC").fixture
    assert {world.first.round, world.second.round} == {world.round}
    return world


def held(world):
    names = dict(Assignment.objects.values_list("fixture", "referee__name"))
    return [names.get(fixture.pk) for fixture in (world.first, world.second)]


def test_two_referees_swapped_and_swapped_back_have_one_match_each(board):
    assign(board.boss, board.first, board.x)
    assign(board.boss, board.second, board.y)
    for _tap in range(2):
        swap(board.boss, board.first, board.second, board.y)
        assert held(board) == ["Yor", "Xan"]
    swap(board.boss, board.first, board.second, board.x)
    assert (held(board), Assignment.objects.count()) == (["Xan", "Yor"], 2)


def test_a_swap_that_breaks_a_limit_for_either_referee_changes_nothing(board):
    assign(board.boss, board.first, board.x)
    assign(board.boss, board.second, board.y)
    availability.declare_interest(board.boss, board.x, board.teams["C"])
    with pytest.raises(Refused, match="Xan has declared a conflict with Team C"):
        swap(board.boss, board.first, board.second, board.y)
    assert held(board) == ["Xan", "Yor"]
    page = browser_of(board.boss).get(board.url("board", board.round), {"fixture": board.first.pk})
    assert not any(candidate.swaps for candidate in page.context["candidates"])


def test_each_hard_limit_refuses_a_choice_by_hand(board):
    assign(board.boss, board.first, board.x)
    for referee, words in ((board.x, "no room left in this round"), (board.referee, "is unavailable on")):
        with pytest.raises(Refused, match=words):
            assign(board.boss, board.second, referee)
    availability.set_aims(board.boss, Weights(), 2)
    assign(board.boss, board.second, board.x)
    assert held(board) == ["Xan", "Xan"]


def test_a_reported_match_keeps_its_referee_busy_and_a_forfeit_or_a_cancellation_frees_him(board):
    match = board.match("AD").type(referee=board.x).file()
    with pytest.raises(Refused, match="no room"):
        assign(board.boss, board.second, board.x)
    match.confirm().void()
    assign(board.boss, board.first, board.x)
    fixtures.remove(board.boss, board.first)
    assign(board.boss, board.second, board.x)
    assert "Xan" not in text(browser_of(None).get(match.url()))


def test_the_board_says_where_a_filed_report_stands(board):
    def shown():
        page = text(browser_of(board.boss).get(board.url("board", board.round)))
        return [status for status in ("To confirm", "Disputed", "Settled") if status in page]

    assert shown() == []
    match = board.match("AD").type(referee=board.x).file()
    assert shown() == ["To confirm"]
    reports.dispute(board.coaches["D"], match.fixture, 1, "It was a draw.")
    assert shown() == ["Disputed"]
    match.file().confirm()
    assert shown() == ["Settled"]


@pytest.mark.commits
def test_two_commissioners_cannot_both_take_a_referees_last_place(board):
    results = at_once(
        *(lambda fixture=fixture: assign(board.boss, fixture, board.x) for fixture in (board.first, board.second))
    )
    assert (sum(isinstance(result, Refused) for result in results), Assignment.objects.count()) == (1, 1)


def test_a_clash_that_comes_later_shows_on_the_board_the_fixture_and_the_home_page(board):
    assign(board.boss, board.first, board.x)
    day = board.league.today() + timedelta(days=2)
    availability.declare_absence(board.boss, board.x, day)
    client, urls = browser_of(board.boss), [board.url("board", board.round), board.url("fixtures")]
    assert not any("Xan is unavailable" in text(client.get(url)) for url in urls)
    seasons.schedule(board.coaches["A"], board.first, datetime.combine(day, time(20), board.league.zone))
    assert all("Xan is unavailable" in text(client.get(url)) for url in urls)
    assert "Xan is unavailable" in agenda(board.boss).tasks[0].detail
    assert "The pinned choice cannot stay. Xan is unavailable" in text(client.get(board.url("proposal", board.round)))


def test_a_proposal_gives_its_reasons_and_saves_nothing_until_accepted(board):
    client, url = browser_of(board.boss), board.url("proposal", board.round)
    page = client.get(url)
    assert "Proposed: Xan . No other match this season. Both teams are new to him this season. Neither" in text(page)
    assert held(board) == [None, None]
    seen = page.context["proposal"].fingerprint
    assert client.get(url).context["proposal"].fingerprint == seen
    assert [client.post(url, {"seen": seen}).status_code for _tap in range(2)] == [302, 302]
    assert held(board) == ["Xan", "Yor"]  # Team C are orcs, like Xan.
    assert "It changes nothing." in text(client.get(url))


@pytest.mark.parametrize(
    "change",
    [
        lambda board: assign(board.boss, board.first, board.y),
        lambda board: availability.declare_interest(board.boss, board.x, board.teams["A"]),
        lambda board: availability.set_aims(board.boss, Weights(race=0), 1),
        lambda board: fixtures.remove(board.boss, board.second),
        lambda board: board.match("AB").play(referee=board.x, turns_near=0),
    ],
)
def test_a_stale_proposal_is_refused(board, change):
    seen = Proposal(board.league, board.round).fingerprint
    change(board)
    before = held(board)
    refused = browser_of(board.boss).post(board.url("proposal", board.round), {"seen": seen}, follow=True)
    assert refused.redirect_chain == [(board.url("proposal", board.round), 302)]
    assert "so it was not saved" in text(refused)
    assert held(board) == before


@pytest.mark.database
def test_a_pinned_choice_stays_and_an_unpinned_one_may_move(board):
    assign(board.boss, board.second, board.x)
    accept(board.boss, board.round, Proposal(board.league, board.round).fingerprint)
    assert held(board) == ["Yor", "Xan"]
    pin(board.boss, board.second, pinned=False)
    accept(board.boss, board.round, Proposal(board.league, board.round).fingerprint)
    assert held(board) == ["Xan", "Yor"]


def test_the_rest_of_the_season_is_shared_evenly(board):
    appoint(board.boss, "Zed", "goblin")
    accept(board.boss, board.round, Proposal(board.league, board.round, onwards=True).fingerprint, onwards=True)
    assert [referee.assignments.count() for referee in board.league.referees.all()] == [0, 2, 2, 2]


@pytest.mark.database
def test_the_senior_referee_gets_the_key_match_and_an_empty_fixture_says_why(board):
    adjust_xp(board.boss, board.x, 80, "A veteran.", "0" * 32)
    mark(board.boss, board.second, is_key=True)
    availability.declare_interest(board.boss, board.y, board.teams["A"])
    availability.declare_interest(board.boss, board.y, board.teams["B"])
    page = text(browser_of(board.boss).get(board.url("proposal", board.round)))
    assert "so his level (5) was weighed too." in page
    assert "Busy in this round (Xan). Declared conflict (Yor). Unavailable that day (Whistler)." in page


@pytest.mark.database
def test_a_board_that_is_behind_does_not_overwrite_another_commissioners_choice(board):
    assign(board.boss, board.first, board.x, seen=0)
    for referee, seen in ((board.y, 0), (None, board.y.pk)):
        with pytest.raises(Refused, match="Xan has just been given this match"):
            assign(board.boss, board.first, referee, seen=seen)
    assign(board.boss, board.first, board.x, seen=0)
    assert held(board) == ["Xan", None]


def test_an_overdue_fixture_needs_a_referee_who_is_there_today(board):
    seasons.set_deadline(board.boss, board.round, board.league.today() - timedelta(days=5))
    with pytest.raises(Refused, match="unavailable"):
        assign(board.boss, board.first, board.referee)


def test_a_proposal_follows_the_draft_of_a_match_under_way(board):
    board.match("AD").type(referee=board.y, turns_near=4)
    assert "The coaches’ draft names Yor." in text(browser_of(board.boss).get(board.url("board", board.round)))
    accept(board.boss, board.round, Proposal(board.league, board.round).fingerprint)
    assert (referee_of(board.match("AD").fixture), held(board)[1]) == (board.y, "Xan")


@pytest.mark.database
def test_a_referee_who_is_back_gets_his_fixtures_as_pinned_as_they_were(board):
    accept(board.boss, board.round, Proposal(board.league, board.round).fingerprint)
    board.match("AB").play(referee=board.x, turns_near=0).void()
    assert (held(board), Assignment.objects.filter(pinned=True).count()) == (["Xan", "Yor"], 0)


@pytest.mark.database
def test_a_report_that_names_a_barred_referee_is_filed_with_a_warning(board):
    availability.declare_interest(board.boss, board.referee, board.teams["A"])
    match, client = board.match("AD").type(referee=board.referee), browser_of(board.boss)
    pages = [text(client.get(match.url("draft"))), text(client.get(match.play().url()))]
    assert all("conflict with Team A. Whistler was declared unavailable on that day." in page for page in pages)
    assert "Team A Declared conflict" in text(client.get(board.url("career", board.referee)))


def test_a_career_counts_matches_and_sendings_off_by_team(world):
    for pair, shirts in (("AB", ["A1", "A2", "B1"]), ("AC", ["A3", "C"]), ("BD", ["D1"])):
        match = world.match(pair)
        for shirt in shirts:
            match.tap("send-off", shirt, "referee")
        match.play(referee=world.referee, turns_near=16)
    match.void()
    page = browser_of(None).get(world.url("career", world.referee))
    found = page.context["fairness"]
    assert [(row.team.name, row.matches, row.send_offs, row.opponents_sent_off) for row in found.teams] == [
        ("Team A", 2, 3, 1),
        ("Team B", 1, 1, 2),
        ("Team C", 1, 0, 1),
    ]
    assert "is 2 matches, with 5 sendings-off. His average against one team is 1.25 a match." in text(page)
    assert "Team B 1 1 1.00 2 Team C 1 0–1 – 1–2" in text(page)
    assert "1 sending-off names no player" in text(page)

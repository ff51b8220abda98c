"""Correcting and voiding reports."""

import pytest
from django.core.exceptions import PermissionDenied

from leagues import tasks
from leagues.errors import Refused
from leagues.models import League
from leagues.seasons.table import standings
from leagues.services import conflicts, corrections
from leagues.services.audit import verify_league
from teams import aftermath as after_match
from teams.models import HouseRules
from teams.services import lineups, market, rosters
from tests.support.world import World, at_once, browser_of, fresh, program_of, text


@pytest.fixture(autouse=True)
def _always_verified(site):
    yield
    assert [verify_league(league) for league in League.objects.all()] == [[]] * League.objects.count()


def points(world):
    return {
        str(row.entrant)[-1]: row.entrant.points for row in standings(world.league, world.season) if row.entrant.played
    }


def answer(world, word):
    conflict = world.league.conflicts.open().first()
    assert f'value="{word}"' in browser_of(world.boss).get(world.url("conflicts")).content.decode()
    data = {"conflict": conflict.pk, "entry": conflict.entry_id or "", "answer": word}
    return browser_of(world.boss).post(world.url("conflicts"), data, follow=True)


def approve(world, url):
    client = browser_of(world.boss)
    return client.post(url, {"seen": client.get(url).context["form"]["seen"].value(), "reason": "Wrong."}, follow=True)


def test_voiding_takes_the_winnings_back_and_opens_the_fixture(world):
    match = world.set("A", treasury=20_000).match("AB").scores("A1").gate("A", crowd=2).gate("B", crowd=2).play()
    assert world.team("A").treasury == 70_000
    assert "Voided by boss: Wrong." in text(approve(world, match.url("void")))
    assert (world.team("A").treasury, world.team("A").fans, match.status, points(world)) == (20_000, 1, "open", {})
    assert (match.play().revision.number, match.revision.score, points(world)) == (2, [0, 0], {"A": 1, "B": 1})


def test_a_report_that_is_confirmed_but_stuck_can_be_voided(world, no_dispatch):
    match = world.match("AB").play().void()
    tasks.sweep()
    assert (match.status, world.kinds(cause="report")) == ("open", [])


def test_only_the_effects_that_differ_are_reversed_and_posted(world):
    match = world.match("AB").scores("A1", "A2").hurt("B1").play(referee=world.referee, turns_near=30)
    match.correcting("touchdown").scores("A1", "A3")
    assert world.player("A2").spp == 3
    preview = text(browser_of(world.boss).get(match.url("correction")))
    assert "Removed: Team A · Touchdown · #2 Added: Team A · Touchdown · #3" in preview
    assert "#2 (Team A) Cancelled: Touchdown −3 SPP #3 (Team A) Touchdown +3 SPP" in preview
    approve(world, match.url("correction"))
    assert list(world.league.entries.filter(cause="correction").values_list("kind", "amount")) == [
        ("player.touchdown", -3),
        ("player.touchdown", 3),
    ]
    pages = [text(browser_of(None).get(match.url("revision", number))) for number in (1, 2)]
    assert ["Touchdown · #2" in page.partition("Events")[2] for page in pages] == [True, False]
    assert "Corrected by boss: Wrong." in pages[1]


def test_the_servers_dice_outlast_corrections_and_voiding(world):
    match = world.match("AB").scores("A1").hurt("B1").play(days_ago=1)
    rolls, harms = list(world.league.rolls.values()), world.league.entries.get(kind="player.injured").data
    match.correcting("casualty").correct().correcting().hurt("B1", result="badly-hurt").correct()
    assert world.league.entries.standing().get(kind="player.injured").data == harms
    match.void().scores("A1").hurt("B1", casualty=1).play(days_ago=1)
    assert (list(world.league.rolls.values()), world.league.entries.standing().get(kind="player.injured").data) == (
        rolls,
        harms,
    )


def test_a_later_hire_or_skill_is_on_no_earlier_sheet_corrected_or_not(world):
    match = world.match("AB").scores("A9", "A9").play(days_ago=3)
    world.set("A", treasury=50_000).learn("A9", "wrestle")
    market.hire(world.boss, world.team("A"), "human_lineman", "Latecomer")
    for _ in range(2):
        for route in ("match", "print_match"):
            page = text(browser_of(None).get(match.url(route)))
            assert ("Latecomer" in page, "Wrestle" in page, "#11" in page) == (False, False, True)
        with pytest.raises(Refused, match="out of this match"):
            match.correcting().scores("A12")
        match.scores("B1").correct()


def test_a_death_corrected_in_and_out_leaves_his_later_matches_whole(world):
    first = world.match("AB").play(days_ago=9)
    world.match("AC").scores("A9").play(days_ago=5)
    world.match("AD").scores("A9").play(days_ago=1)
    first.correcting().hurt("A9", result="dead")
    assert text(browser_of(world.boss).get(first.url("correction"))).count("He had died before this match") == 2
    first.correct()
    assert (world.player("A9").dead, world.conflicts()) == (True, ["player.fielded"] * 2)
    answer(world, "accept-alike")
    assert world.conflicts() == []
    first.correcting("casualty").correct()
    player = world.player("A9")
    assert (player.dead, player.is_available, player.spp) == (False, True, 6)
    assert not world.league.conflicts.filter(holds=True).exists()


def test_a_match_entered_late_costs_exactly_one_match_and_the_commissioner_is_told(world):
    world.match("AC").play(days_ago=2)
    world.match("AB").hurt("A9", result="miss-next-game").play(days_ago=9)
    assert "1 conflict in the history" in text(browser_of(world.boss).get("/"))
    assert "Accepted" in text(answer(world, "accept"))
    world.match("AD").play()
    assert (world.kinds(kind="player.missed"), world.player("A9").injured, world.conflicts()) == (
        ["player.missed"],
        False,
        [],
    )


def test_an_acceptance_lapses_with_its_match_and_a_new_report_is_judged_afresh(world):
    def lists():
        page = text(browser_of(world.boss).get(world.url("conflicts")))
        return [half.count("Accepted boss") for half in page.partition("No longer in force")[::2]]

    first = world.match("AB").play(days_ago=9)
    later = world.match("AC").scores("A9").play(days_ago=2)
    first.correcting().hurt("A9", result="miss-next-game").correct()
    answer(world, "accept")
    assert lists() == [1, 0]
    later.void()
    assert (lists(), world.conflicts()) == ([0, 1], [])
    assert "Decided" not in text(browser_of(world.boss).get(world.url("conflicts")))

    first.correcting("casualty").correct()
    later.scores("A9").play(days_ago=2)
    first.correcting().hurt("A9", result="miss-next-game").correct()
    assert (lists(), world.conflicts()) == ([0, 1], ["player.fielded"])
    answer(world, "accept")
    assert lists() == [1, 1]
    rows = program_of(world.boss).get(f"/api/v1/leagues/{world.league.slug}/conflicts").json()["items"]
    assert sorted(row["lapsed"] for row in rows) == [False, True]


@pytest.mark.database
def test_a_voided_match_filed_again_as_it_was_raises_its_accepted_conflict_again(world):
    later = world.match("AC").scores("A9").play(days_ago=2)
    world.match("AB").hurt("A9", result="miss-next-game").play(days_ago=9)
    answer(world, "accept")
    later.void()
    world.match("AB").void()
    earlier = world.match("AB").hurt("A9", result="miss-next-game").type(days_ago=9).file()
    later.scores("A9").type(days_ago=2).file().confirm()
    earlier.confirm()
    assert list(world.league.conflicts.values_list("kind", "state", "holds")) == [
        ("player.fielded", "accepted", False),
        ("player.fielded", "open", True),
    ]


def test_a_later_match_that_he_sat_out_serves_an_injury_entered_late(world):
    later = world.match("AC")
    lineups.pick(later.filer, later.fixture, later.side("A"), [player.pk for player in world.team("A").on_books[:-1]])
    later.play(days_ago=2)
    world.match("AB").hurt("A11", result="miss-next-game").play(days_ago=9)
    assert (world.player("A11").injured, world.conflicts(), world.kinds(kind="player.played-since")) == (False, [], [])


@pytest.mark.database
def test_reversing_a_line_up_conflict_corrects_the_later_match_without_him(world):
    later = world.match("AC").scores("A9").play(days_ago=2)
    world.match("AB").hurt("A9", result="miss-next-game").play(days_ago=9)
    assert "Sat this match out" in text(answer(world, "reverse"))
    later.correct()
    player = world.player("A9")
    assert (sum(later.revision.score), player.spp, player.injured, world.conflicts()) == (1, 0, False, [])


def test_a_worse_injury_corrected_in_does_not_cost_a_second_match(world):
    first = world.match("AB").hurt("A9", result="miss-next-game").play(days_ago=9)
    world.match("AC").play(days_ago=5)
    world.match("AD").play(days_ago=1)
    first.correcting("casualty").hurt("A9", result="niggling").correct()
    assert (world.player("A9").niggling, world.player("A9").injured, world.conflicts()) == (1, False, [])


def test_a_correction_reads_the_dice_with_the_injuries_and_fans_of_its_day(world):
    first = world.match("AB").hurt("A9", casualty=8).gate("A", crowd=1).gate("B", crowd=1).play(days_ago=9)
    world.match("AC").scores("A1").hurt("A9", result="niggling").play(days_ago=1)
    world.rules(spp={"completion": 9}, typed_winnings=True)
    first.correcting().tap("completion", "A2")
    first.correct()
    assert list(world.league.entries.filter(cause="correction").values_list("kind", "amount")) == [
        ("player.completion", 1)
    ]


def test_a_skill_whose_spp_are_gone_is_a_conflict_to_reverse(world):
    match = world.match("AB").scores("A9", "A9").play()
    world.learn("A9", "block")
    match.correcting("touchdown").scores("A9", "A8").correct()
    assert (world.player("A9").spp, world.player("A9").learnt, world.conflicts()) == (
        -3,
        ["block"],
        ["player.unearned"],
    )
    answer(world, "reverse")
    assert (world.player("A9").spp, world.player("A9").learnt, world.conflicts()) == (3, [], [])


def test_a_debt_is_reversed_a_purchase_at_a_time_and_once_accepted_returns_only_if_it_deepens(world):
    match = (
        world.rules(typed_winnings=True)
        .set("A", treasury=0)
        .match("AB")
        .gate("A", takings=70)
        .gate("B", takings=0)
        .play()
    )
    market.hire(world.boss, world.team("A"), "human_lineman")
    market.change_staff(world.boss, world.team("A"), "assistants", 1)
    match.correcting().gate("A", takings=30).correct()
    answer(world, "reverse")
    assert (world.team("A").treasury, world.team("A").assistants, world.conflicts()) == (-20_000, 0, ["team.overdrawn"])
    answer(world, "accept")
    assert match.correcting().gate("A", takings=40).correct().world.conflicts() == []
    assert match.void().world.conflicts() == ["team.overdrawn"]
    answer(world, "reverse")
    assert (world.team("A").treasury, len(world.team("A").on_books), world.conflicts()) == (0, 11, [])


def test_a_player_brought_back_to_life_may_be_one_too_many(world):
    match = world.match("AB").hurt("A1", result="dead").play()
    market.hire(world.set("A", treasury=140_000).boss, world.team("A"), "ogre")
    match.correcting("casualty").correct()
    assert sorted(player.number for player in world.team("A").on_books) == list(range(1, 13))
    assert "Ogre: 1 at most" in text(browser_of(world.boss).get(world.url("conflicts")))
    answer(world, "reverse")
    assert (len(world.team("A").on_books), world.team("A").treasury) == (11, 140_000)


def test_a_correction_can_be_abandoned_and_changes_nothing_meanwhile(world):
    match = world.match("AB").scores("A1").play(referee=world.referee, turns_near=30)
    match.correcting("touchdown").type(turns_near=1)
    with pytest.raises(Refused, match="already been filed"):
        world.match("AB").scores("A2")
    assert (match.status, points(world)["A"], fresh(world.referee).struck_off) == ("settled", 3, False)
    corrections.abandon(world.boss, match.fixture)
    with pytest.raises(Refused, match="changes nothing"):
        match.correcting().correct()


def test_nobody_applies_a_difference_that_they_have_not_seen(world):
    match = world.match("AB").play().correcting().scores("A1")
    client, url = browser_of(world.boss), match.url("correction")
    seen = client.get(url).context["form"]["seen"].value()
    match.scores("A2")
    page = client.post(url, {"seen": seen, "reason": "One touchdown."})
    assert ("Something has changed" in text(page), "One touchdown." in text(page)) == (True, True)
    assert "Give a reason." in text(client.post(url, {"seen": page.context["form"]["seen"].value()}))
    assert match.fixture.revisions.count() == 1


@pytest.mark.commits
def test_a_correction_sent_four_times_at_once_applies_once(world):
    match = world.match("AB").play().correcting().scores("A1")
    assert [result.revision.number for result in at_once(*[match.correct] * 4)] == [2] * 4
    assert world.player("A1").spp == 3


def test_only_a_commissioner_corrects_voids_or_decides(world):
    match, coach = world.match("AB").scores("A9", "A9").play(), world.coaches["A"]
    world.learn("A9", "block")
    conflict = match.correcting("touchdown").correct().world.league.conflicts.get()
    for attempt in (
        lambda: corrections.begin(coach, match.fixture),
        lambda: corrections.void(coach, match.fixture, "No."),
        lambda: conflicts.accept(coach, conflict),
        lambda: conflicts.reverse(coach, conflict),
    ):
        with pytest.raises(PermissionDenied):
            attempt()


def test_a_bare_score_is_corrected_as_one_whatever_the_league_tracks_since(site):
    world = World(tracks_players=False)
    match = world.match("AB").play(home_score=2)
    HouseRules.objects.update(tracks_players=True)
    world.league.refresh_from_db()
    match.correcting().type(away_score=2).correct()
    assert (points(world), world.kinds(kind="team.winnings")) == ({"A": 1, "B": 1}, [])


def test_a_corrected_date_moves_the_match_in_the_order_of_play(world):
    hurt = world.match("AB").hurt("A9", result="miss-next-game").play(days_ago=2)
    world.match("AC").play(days_ago=5)
    assert world.conflicts() == []
    preview = text(browser_of(world.boss).get(hurt.correcting().type(days_ago=9).url("correction")))
    assert ("effects only move to the new date" in preview, "Cancelled:" in preview) == (True, False)
    assert hurt.correct().world.conflicts() == ["player.fielded"]


def test_a_voided_match_reported_again_goes_back_to_its_place(site):
    def figures():
        return [(team.treasury, team.fans) for team in map(world.team, "ABC")], world.player("A9").banned

    def report(match, days_ago):
        match.type(days_ago=days_ago).scores("A1").tap("send-off", "A9", "replacement")
        return match.play()

    world = World(ban_after=2)
    first = report(world.match("AB"), 9)
    second = report(world.match("AC"), 5)
    before = figures()
    assert "was voided. If this is the same match" in text(browser_of(first.filer).get(first.void().url("draft")))
    report(first, 9)
    bans = world.league.entries.standing().filter(kind="player.banned")
    assert (figures(), world.conflicts(), [ban.revision.fixture_id for ban in bans]) == (before, [], [second.pk])
    assert not after_match.aftermath(first.fixture, world.team("A")).is_last
    with pytest.raises(Refused, match="changes nothing"):
        second.correcting().correct()


def test_a_late_report_pays_for_the_fans_of_its_day(world):
    world.match("AC").scores("A1").play(days_ago=2)
    late = world.match("AB").gate("A", crowd=1).gate("B", crowd=1).play(days_ago=9)
    assert [entry.amount for entry in late.revision.entries.filter(kind="team.winnings")] == [30_000, 30_000]


def test_a_stricter_roster_limit_is_no_conflict(world):
    match = world.match("AB").play()
    market.hire(world.set("A", treasury=50_000).boss, world.team("A"), "human_lineman")
    world.rules(most_players=11)
    assert match.correcting().scores("A1").correct().world.conflicts() == []


def test_a_hiring_that_is_reversed_conflicts_with_the_matches_he_has_played(world):
    first = world.rules(typed_winnings=True).match("AB").gate("A", takings=10).gate("B", takings=0).play(days_ago=5)
    market.hire(world.boss, world.team("A"), "human_lineman")
    second = world.match("AC").scores("A12").gate("A", takings=0).gate("C", takings=0).play()
    first.correcting().gate("A", takings=0).correct()
    assert "His hiring has been cancelled" in text(answer(world, "reverse"))
    answer(world, "reverse")
    assert (second.correct().world.conflicts(), world.player("A12").spp) == ([], 0)


def test_voiding_a_teams_only_match_does_not_reopen_its_builder(world):
    world.match("AB").play().void()
    with pytest.raises(Refused, match="has played"):
        rosters.rebuild(world.boss, world.team("A"), rosters.present_plan(world.team("A")))


def test_a_casualty_reported_again_gets_back_the_apothecary_rolled_for_it(world, loaded):
    loaded(16, 8)
    match = world.set("A", apothecary=1).match("AB").hurt("A9", apothecary=True).play().void()
    match.tap("casualty", "A9", "crowd")
    assert not match.play().world.player("A9").dead

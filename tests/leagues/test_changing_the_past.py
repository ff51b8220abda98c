"""Who is told of a change to the past, what the journal keeps of it, and how it bears on closing a season."""

from datetime import timedelta

import pytest

from leagues.display.journal import describe
from leagues.display.todo import agenda
from leagues.errors import Refused
from leagues.plugins import Topic
from leagues.services import closing, conflicts, corrections, playoffs
from news import notices
from news.models import Subscriber
from teams.services.rosters import enter_team
from tests.support.world import World, browser_of, fresh, text
from tests.teams.test_knock_ons import two_matches


def told(actor):
    return [f"{task.title}. {task.detail}" for task in agenda(actor).tasks if task.topic is Topic.ROSTER]


def journalled(world, *stems):
    rows = [row for row in world.league.journal.all() if row.kind.startswith(stems)]
    return [line.text for line in describe(world.league, rows)]


@pytest.mark.database
def test_the_coaches_whose_rosters_a_correction_reaches_are_told_for_a_fortnight(world, clock):
    first, second = two_matches(world)
    second.play()
    name = first.correcting("touchdown").correct().fixture
    assert {letter: told(coach) for letter, coach in world.coaches.items()} == {
        "A": [f"The history of Team A has changed. The report of {name} was corrected."],
        "B": [f"The history of Team B has changed. The report of {name} was corrected."],
        "C": [
            "The history of Team C has changed. "
            f"A change to the report of {name} has had knock-on effects on its later matches."
        ],
        "D": [],
    }
    assert "The history of Team C has changed" in text(browser_of(world.coaches["C"]).get("/"))
    clock.shift(timedelta(days=15))
    assert told(world.coaches["C"]) == []


def test_a_notice_is_dismissed_by_its_own_coach_alone_and_a_later_change_is_told_afresh(world):
    match, coach = world.match("AB").play().correcting().scores("A1").correct(), world.coaches["A"]
    [url] = [task.dismiss_url for task in agenda(coach).tasks if task.topic is Topic.ROSTER]
    for other in (world.coaches["B"], world.boss):
        assert (browser_of(other).post(url).status_code, len(told(coach))) == (302, 1)
    assert [browser_of(coach).post(url).status_code for _tap in range(2)] == [302, 302]
    assert (told(coach), len(told(world.coaches["B"]))) == ([], 1)
    match.correcting().scores("A1").correct()
    assert len(told(coach)) == 1


def test_a_notice_is_mailed(world):
    subscriber = Subscriber.objects.create(user=world.coaches["A"].user, address="a@example.org", is_confirmed=True)
    world.match("AB").play().void()
    notices.collect(world.league)
    assert subscriber.notices.get(topic=Topic.ROSTER).title == "The history of Team A has changed"


def test_a_coach_is_told_of_a_conflict_until_it_is_decided_and_then_of_its_reversal(world):
    match = world.match("AB").scores("A9", "A9").play()
    world.learn("A9", "block")
    match.void()
    assert told(world.coaches["A"]) == [
        f"The history of Team A has changed. The report of {match.fixture} was voided.",
        "A commissioner has to decide a conflict in the history of Team A. "
        "#9 (Team A) · 13 May 2026 · He is 6 SPP short of what his advancements took.",
    ]
    conflicts.reverse(world.boss, world.league.conflicts.get())
    [notice] = told(world.coaches["A"])
    assert notice.endswith("was voided. A commissioner has reversed something that had lost its grounds.")
    assert journalled(world, "conflict") == [
        "Conflict reversed · Conflict: He is 6 SPP short of what his advancements took."
    ]


def test_the_journal_has_the_life_of_a_correction(world):
    match = world.match("AB").play(days_ago=2)
    corrections.abandon(world.boss, match.correcting().fixture)
    match.correcting().scores("A1").type(days_ago=3).correct().void()
    rows = world.league.journal.filter(pk__gt=world.league.journal.get(kind="report.confirmed").pk)
    assert [(row.kind, row.reason) for row in rows] == [
        ("correction.opened", ""),
        ("correction.abandoned", ""),
        ("correction.opened", ""),
        ("report.corrected", "It was wrong."),
        ("report.voided", "It never happened."),
    ]
    row = rows.get(kind="report.corrected")
    assert (sum(row.old["score"]), sum(row.new["score"]), row.old["played_at"] > row.new["played_at"]) == (0, 1, True)
    assert "interested" not in row.new


def test_a_commissioner_who_changes_his_own_match_is_marked_and_is_not_told_of_it(world):
    world.coaches["E"] = world.boss
    world.teams["E"] = enter_team(world.boss, "Team E", "human", world.boss.member)
    world.draw("Two")
    world.match("EA").play().correcting().scores("E1").correct().void()
    rows = world.league.journal.filter(kind__in=["report.corrected", "report.voided"])
    assert ([row.new["interested"] for row in rows], told(world.boss)) == ([True, True], [])


def test_a_team_that_falls_out_of_the_play_offs_is_told_the_cut_and_the_date(site):
    world = World.of_scores().play_out()
    seeds = {world.entrant(letter).pk: seed for seed, letter in enumerate("AB", 1)}
    playoffs.draw(world.boss, world.season, seeds, world.league.today())
    world.match("BC").correcting().score(0, 1).correct()
    page = text(browser_of(world.boss).get(world.url("conflicts")))
    assert f"is now 3. The last place to qualify is 2. {world.league.today():%-d %B %Y}" in page


def test_closing_warns_of_a_corrected_semi_final_before_it_crowns_its_loser(site):
    world = World.of_scores(format="knock-out").play_out().play_out()
    world.match("AD").correcting().score(0, 1).correct()
    client, url = browser_of(world.boss), world.url("close_season", world.season)
    page = text(client.get(url))
    assert page.index("1 is about this season’s results") < page.index("now belongs to Team D") < page.index("Honours")
    with pytest.raises(Refused, match="open conflicts"):
        closing.close(world.boss, world.season)
    assert (fresh(world.season).closed_at, world.honours()) == (None, set())
    closing.close(world.boss, world.season, despite_conflicts=True)
    closing.reopen(world.boss, world.season)
    closing.reopen(world.boss, world.season)
    assert journalled(world, "season.closed", "season.reopened") == [
        "Season closed · Champion: Team A · Conflicts still open: 1",
        "Season reopened",
    ]

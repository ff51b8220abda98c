"""Assignments, and what a match does to its referee."""

import pytest

from leagues.errors import Refused
from leagues.reports.drafts import open_draft
from leagues.services import content
from referees.models import Assignment, Departure, Referee
from referees.rules.catalogue import packaged
from referees.services.advances import take_advance
from referees.services.assignments import assign
from referees.services.corps import adjust_xp, appoint
from tests.support.world import browser_of, fresh, text
from tests.teams.content.examples import position

ENDINGS = [({"turns_near": 7}, "has been struck off"), ({"injury": "dice", "casualty": 16}, "has died")]


def test_a_commissioner_creates_a_referee_of_each_race(world):
    boss = browser_of(world.boss)
    for race in packaged().races:
        boss.post(world.url("corps"), {"name": f"Mr {race}", "race": race})
    assert Referee.objects.filter(name__startswith="Mr").count() == 13
    skaven = Referee.objects.get(name="Mr skaven")
    assert ([str(figure) for figure in skaven.characteristics], skaven.skills) == (["7", "3", "3+", "4+", "8+"], [])


def test_a_league_that_edits_a_lineman_moves_no_referees_figures(world):
    human = appoint(world.boss, "Mr Human", "human")
    content.amend(world.boss, position("human", "human_lineman", stats=[9, 3, 3, 4, 9]))
    assert world.team("A").roster.positions["human_lineman"].stats["MA"] == 9
    assert str(fresh(human).characteristics[0]) == "6"


def test_his_xp_counts_his_own_calls_and_casualties_only(world):
    match = world.match("AB").hurt("A1", "referee", result="badly-hurt").hurt("A2", "crowd", result="badly-hurt")
    for shirt, by in [("A3", "referee"), ("B", "referee"), ("B4", "replacement")]:
        match.tap("send-off", shirt, by)
    match.play(referee=world.referee, turns_near=25)
    referee = fresh(world.referee)
    assert (referee.xp, referee.send_offs, referee.casualties, referee.advances_due) == (22, 2, 1, 2)
    page = text(browser_of(None).get(match.url()))
    assert "Sent off #3 (Team A) +5 XP 5 XP for each player he sends off." in page
    assert "Reached 16 XP, and earned advance no. 2" in page


@pytest.mark.parametrize(
    ("typed", "xp", "struck_off"),
    [
        ({}, 0, False),
        ({"turns_near": 0}, 0, True),
        ({"turns_near": 8}, 0, False),
        ({"turns_near": 7, "shaken": "on"}, 0, False),
        ({"turns": 4, "turns_near": 4}, 10, False),
    ],
)
def test_his_share_near_the_ball_is_judged_only_when_it_was_counted(world, typed, xp, struck_off):
    world.match("AB").play(referee=world.referee, **typed)
    referee = fresh(world.referee)
    assert (referee.xp, referee.struck_off, referee.matches) == (xp, struck_off, 1)


def test_the_report_may_name_another_referee_or_none(world):
    other = appoint(world.boss, "Stand-in", "orc")
    for pair, named in (("AB", other), ("CD", None)):
        match = world.match(pair)
        assign(world.boss, match.fixture, world.referee)
        match.play(referee=named, turns_near=30)
        assert "The commissioner had assigned Whistler." in text(browser_of(None).get(match.url()))
    assert (fresh(world.referee).matches, fresh(other).xp) == (0, 10)


def test_an_injury_lasts_but_costs_him_no_match(world):
    world.match("AB").play(days_ago=3, referee=world.referee, injury="niggling")
    world.match("AC").play(days_ago=2, referee=world.referee, injury="dice", casualty=12, lasting=3)
    referee = fresh(world.referee)
    assert (referee.niggling, str(referee.characteristics[0]), referee.is_active) == (1, "3", True)
    assert "misses the next" not in text(browser_of(None).get(referee.get_absolute_url()))


def test_a_personal_apothecary_rolls_twice(world):
    adjust_xp(world.boss, world.referee, 6, "For the test.", "t")
    take_advance(world.boss, world.referee, 1, {"advance": 1, "advance_again": 2, "racial": 1}, "personal-apothecary")
    world.match("AB").play(referee=world.referee, injury="dice", casualty=16, casualty_again=11)
    assert (fresh(world.referee).dead, fresh(world.referee).niggling) == (False, 1)


@pytest.mark.parametrize(("ending", "news"), ENDINGS)
def test_a_departed_referee_loses_his_assignments_and_cannot_be_given_more(world, ending, news):
    last, coming, filed = world.match("AB"), world.match("AC"), world.match("CD")
    for match in (last, coming, filed):
        assign(world.boss, match.fixture, world.referee)
    filed.type(days_ago=1).file()
    last.play(days_ago=2, **ending)
    assert set(Assignment.objects.values_list("fixture", flat=True)) == {last.pk, filed.pk}

    boss = browser_of(world.boss)
    assert f"Whistler {news} 1 coming assignment was released." in text(boss.get("/"))
    boss.post(world.url("dismiss_departure", Departure.objects.get()))
    assert news not in text(boss.get("/"))

    appoint(world.boss, "Spare", "orc")
    answer = boss.post(coming.url("assign"), {"referee": world.referee.pk}, headers={"HX-Request": "true"})
    assert '<p class="error" role="alert">Whistler ' in answer.content.decode()
    assert f'value="{world.referee.pk}"' not in answer.content.decode()
    assert not Assignment.objects.filter(fixture=coming.pk).exists()
    assert (
        "before this match"
        in open_draft(coming.type(referee=world.referee).fixture).section_with("referee").errors_of("referee")[0]
    )

    filed.confirm()
    assert world.kinds(subject_type="referee", revision=filed.revision) == ["referee.not-credited"]


def test_a_struck_off_referee_keeps_that_matchs_xp_and_a_dead_one_has_no_advance(world):
    doomed = appoint(world.boss, "Doomed", "goblin")
    for pair, referee, ending in (("AB", world.referee, ENDINGS[0][0]), ("CD", doomed, ENDINGS[1][0])):
        match = world.match(pair)
        for number in (1, 2):
            match.tap("send-off", f"{pair[0]}{number}", "referee")
        match.play(referee=referee, **ending)
    assert [(referee.xp, referee.advances_due) for referee in map(fresh, (world.referee, doomed))] == [(10, 1), (10, 0)]
    assert "referee.levelled" not in world.kinds(subject_type="referee", subject_id=doomed.pk)


def test_a_match_played_before_his_striking_off_is_still_his(world):
    world.match("AB").play(days_ago=1, referee=world.referee, turns_near=0)
    world.match("CD").play(days_ago=6, referee=world.referee, turns_near=30)
    assert (fresh(world.referee).xp, fresh(world.referee).struck_off) == (10, True)


def test_an_assignment_can_be_changed_or_cleared_until_the_report_is_filed(world):
    match, other = world.match("AB"), appoint(world.boss, "Other", "orc")
    for referee in (world.referee, other, None, other):
        assign(world.boss, match.fixture, referee)
        assert [assignment.referee for assignment in Assignment.objects.all()] == ([referee] if referee else [])
    match.file()
    with pytest.raises(Refused, match="the one in the report"):
        assign(world.boss, match.fixture, world.referee)


def test_a_new_assignment_does_not_hand_over_turns_already_typed(world):
    match, other = world.match("AB"), appoint(world.boss, "Other", "orc")
    assign(world.boss, match.fixture, world.referee)
    match.type(turns_near=7)
    with pytest.raises(Refused, match="Change its referee in its report"):
        assign(world.boss, match.fixture, other)
    match.play()
    assert (fresh(world.referee).struck_off, fresh(other).struck_off) == (True, False)

"""Paper results, settlement, and what a fighter carries to his next bout."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.formats import date_format

from duels.rules.health import BodilyHarm
from leagues.errors import Refused
from leagues.models import Format, Stage
from leagues.reports.drafts import open_draft
from leagues.reports.planner import plan
from leagues.services import entrants, fixtures, seasons
from ledger.models import Roll
from tests.support.world import browser_of, program_of, text


def page(club, letter):
    return text(browser_of(None).get(club.teams[letter].get_absolute_url()))


def in_days(club, days):
    return date_format(club.league.today() + timedelta(days=days), "j F Y")


def test_a_critical_hit_bleeds_brings_fever_and_costs_an_arm_for_weeks(club, loaded):
    match = club.match("AB").type(days_ago=1).begin().move("A", "attack", 1, 20, 20, 5, 4, 2, 3).move("B", "yield")
    assert [entry.data.get("pending") for entry in plan(match.fixture, open_draft(match.fixture).sheet())].count(
        True
    ) == 2
    assert not Roll.objects.exists()
    loaded(2, 3, 6, 6, 1)  # Fever strikes, for 3 days; then the nights.
    match.play()
    assert [club.condition("B", ago).lost for ago in (2, 1, 0, -2, -3, -4, -5)] == [0, 13, 13, 13, 7, 1, 0]
    assert [[ailment.harm for ailment in club.condition("B", ago).ailments] for ago in (0, -12, -13)] == [
        ["arm", "fever"],
        ["arm"],
        [],
    ]
    told = page(club, "B")
    assert f"Unfit until {in_days(club, 13)} 17 EV of 30 Right arm useless , until {in_days(club, 13)}" in told
    assert "AT 8 10 PRD 5 8" in told
    assert "Fit 30 EV of 30" in page(club, "A")
    assert (club.points()[0], club.entrant("A").tallies) == (("A", 3), {"dealt": 11})


def test_he_enters_his_next_bout_as_he_is_on_its_date(club):
    club.match("AB").on_paper(
        "A", days_ago=10, life_B=12, critical_B_1="19 1 1 3", ending="incapacity", fever_B=20, nights_B="6 6 6"
    ).play()
    entered = [club.match("BC").type(days_ago=ago).section.setup for ago in (11, 9, 0)]
    fighters = [setup.contenders[club.match("BC").side("B")].steps_in(0) for setup in entered]
    assert [(fighter.life, fighter.value("AT")) for fighter in fighters] == [(30, 10), (18, 7), (30, 7)]
    assert "AT, PRD, IN, AD −3 , for good" in page(club, "B")


def test_an_unhurt_bout_lets_the_earlier_nights_run_on(club):
    club.match("AB").on_paper("A", days_ago=3, life_B=20, nights_B="1 1 1 1 6").play()
    club.match("BC").on_paper("B", days_ago=2).play()
    assert [club.condition("B", ago).lost for ago in (2, 0, -2)] == [9, 7, 0]


def test_bleeding_can_kill_after_the_bout(club):
    match = club.match("AB").on_paper("A", "incapacity", life_B=2, critical_B_1="10 1 1").file()
    assert "Bleeds to death" in text(browser_of(match.opponent).get(match.url()))
    match.confirm()
    assert club.condition("B").dead


def test_the_dead_fight_no_more_and_can_be_forfeited(club):
    other = seasons.draw_season(club.boss, "Other", [club.teams["A"], club.teams["C"]], club.league.today(), 7)
    club.match("AB").on_paper("A", "death", days_ago=1, critical_B_1="20").play()
    match = club.match("BC")
    assert match.problems == ["Fighter B is dead. A commissioner can record a forfeit."]
    with pytest.raises(Refused, match="is dead"):
        match.begin()
    with pytest.raises(Refused, match="is dead"):
        fixtures.arrange(club.boss, match.fixture.round, [club.teams["A"], club.teams["B"]], Stage.FRIENDLY)
    assert f"Fighter B · Died on {in_days(club, -1)}" in text(browser_of(None).get(match.url()))
    for enter in (lambda: club.draw("Two"), lambda: entrants.join_late(club.boss, other, club.teams["B"])):
        with pytest.raises(Refused, match="Fighter B is dead"):
            enter()
    assert "Fighter B" not in text(browser_of(club.boss).get(club.url("draw")))
    match.forfeited_by("B")
    club.match("AC").on_paper("A").play()
    assert dict(club.points())["C"] == 3


def test_the_schedule_warns_only_of_a_bout_before_he_is_fit(club_of):
    club = club_of("007")
    club.match("AB").on_paper("A", wound_B=2).play()
    match, warning = club.match("BC"), f"Fighter B · Unfit until {in_days(club, 14)}"
    for days, warns in ((13, True), (14, False)):
        seasons.schedule(club.boss, match.fixture, timezone.now() + timedelta(days=days))
        urls = (match.url(), f"{club.url('fixtures')}?round={match.fixture.round.number}")
        assert [warning in text(browser_of(None).get(url)) for url in urls] == [warns] * 2


def test_one_who_is_in_no_state_to_fight_is_told_so(club):
    club.match("AB").on_paper("A", "incapacity", life_B=4).play()
    match = club.match("BC")
    for _before_and_after in range(2):
        assert "4 EV of 30 In no state to fight" in text(browser_of(match.filer).get(match.url("bout")))
        match = match if match.section.bout else match.begin()
    assert match.section.result == "Fighter C wins · By incapacity"


def test_a_wound_of_007_carries_over_and_adds_up(club_of):
    club = club_of("007")
    club.match("AB").on_paper("A", days_ago=8, wound_B=3).play()
    match = club.match("CB")
    match.begin(dice=(6, 1) if match.side("C") == 0 else (1, 6)).move("C", "punch", 1).move("B", "take").play()
    assert [club.condition("B", ago).lost for ago in (8, 1, 0, -7, -28)] == [3, 2, 4, 3, 0]
    assert "Fighter C wins · By incapacity" in text(browser_of(None).get(match.url()))


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        ({"life_A": 5}, "Fighter A is out of the bout, and cannot have won it"),
        ({"critical_A_1": "16 1 1", "life_A": 9}, "cannot have won it"),
        ({"life_B": 0}, "These wounds kill Fighter B"),
        ({"ending": "death"}, "these wounds kill nobody"),
        ({"ending": "incapacity", "life_B": 6}, "Fighter B could still fight"),
        ({"life_B": 31}, "from 0 to 30"),
        ({"critical_B_1": "5 6"}, "2 more dice: D6 (left or right) and D6 (how long). Type them after the first, such"),
        ({"critical_B_1": "11 2"}, "“Chest · PI +2 · Bleeds 1 EV a turn · Fever +2”. It takes no other die"),
        ({"critical_B_1": "11"}, "alone leave 24 EV at most"),
        ({"life_B": 5}, "put Fighter B out, so the bout ended by incapacity"),
        ({"critical_B_1": "21"}, "A D20 cannot show 21."),
        ({"nights_B": "7"}, "Give one D6 for each night"),
    ],
)
def test_a_paper_result_that_cannot_be_is_refused(club, values, problem):
    (found,) = club.match("AB").on_paper("A", **values).problems
    assert problem in found


def test_a_paper_result_has_a_winner_if_only_one_is_out(club):
    problems = club.match("AB").on_paper(None, "death", life_B=0).problems
    assert problems == ["With these wounds only Fighter A can still fight, and so has won."]
    assert club.match("AC").on_paper(None, "flight").problems == ["A bout that ends this way has a winner."]


def test_the_simple_table_on_paper(club_of):
    club = club_of(rules={"detailed_criticals": False})
    club.match("AB").on_paper("A", "incapacity", life_B=20, critical_B_1="3 5").play()
    assert [(ailment.harm, ailment.count) for ailment in club.condition("B").ailments] == [(BodilyHarm.UNCONSCIOUS, 5)]


def test_without_server_dice_the_fever_and_the_nights_are_typed(club_of):
    club = club_of(server_dice=False)
    match = club.match("AB").on_paper("A", life_B=24, critical_B_1="11")
    assert match.problems == ["Type in this die."]
    assert match.on_paper("A", fever_B=3, nights_B="3 3").problems == [
        "Roll a D6 for each night, until they add up to 7."
    ]
    match.on_paper("A", nights_B="331").play()
    assert (club.condition("B", -2).lost, Roll.objects.count()) == (1, 0)


def test_a_knock_out_asks_for_a_decider_only_when_nobody_has_won(club_of):
    club = club_of(fighters=2, shape={"format": Format.KNOCK_OUT})
    match = club.match("AB")
    assert match.problems == ["Fight the bout on the bout sheet, or say who won and how it ended."]
    assert match.on_paper(None).problems == ["A knock-out match needs a winner. Say who won the decider."]
    match.play(winner=match.side("B"))
    assert "Beat Fighter A · By a decider" in page(club, "B")
    assert re.search(r"Fighter B wins the tie \D+ ✓", text(browser_of(None).get(club.league.get_absolute_url())))


def test_the_listings(club):
    club.match("AB").on_paper("A", life_B=20, critical_B_1="10 6 1", fever_B=20, nights_B="6 6").play()
    client = program_of(None)
    fighter = client.get(club.url("api:fighters"), {"fighter": club.teams["B"].pk}).json()["items"][0]
    assert (fighter["lost"], fighter["figures"]["EV"], fighter["bouts"], fighter["died_at"]) == (12, 30, 1, None)
    assert fighter["fit_at"].startswith(str(club.league.today() + timedelta(days=7)))
    (bout,) = client.get(club.url("api:bouts")).json()["items"]
    assert (bout["winner"]["name"], bout["ending"]["key"], bout["rounds"]) == ("Fighter A", "yield", None)
    sheet = (
        client.get(f"{club.league.get_absolute_url()}export/fighters.csv")
        .getvalue()
        .decode("utf-8-sig")
        .replace('"', "")
        .splitlines()
    )
    assert sheet[0].startswith("Fighter,Coach,Class or arts,CO,IN,CH,AD,FO,AT,PRD,EV,PI,PR,")
    assert "18 EV of 30,Right leg useless: can only crawl (until" in sheet[2]


def test_his_page_follows_his_healing_as_the_nights_pass(club, loaded, clock):
    loaded(4, 6)
    club.match("AB").on_paper("A", life_B=20).play()
    seen = []
    for _night in range(3):
        seen.append(re.search(r"(\d+) EV of 30", page(club, "B"))[1])
        clock.shift(timedelta(days=1))
    assert seen == ["20", "24", "30"]

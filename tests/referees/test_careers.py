"""Advances, moves, adjustments and the pages that audit them."""

import csv
import io
import re

import pytest
from django.core.exceptions import PermissionDenied

from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import League, Role
from leagues.reports.drafts import open_draft
from leagues.services import people
from leagues.services.audit import verify_league
from referees.services import corps
from referees.services.advances import roll_advance, take_advance
from tests.support.world import World, at_once, browser_of, found, fresh, text

PLAIN = {"advance": 1, "advance_again": 2, "racial": 1}


@pytest.fixture
def due(world):
    """Whistler has two advances to pick."""
    corps.adjust_xp(world.boss, world.referee, 16, "Brought over from paper.", "token")
    return world


def offered(response):
    return re.findall(r'name="choice" value="([^"]+)"', response.content.decode())


def test_typed_dice_offer_only_the_legal_choices(due):
    boss, url = browser_of(due.boss), due.url("advance", due.referee)
    assert "A D6 cannot show 9." in text(boss.post(url, {"nth": 1, "advance": 9, "advance_again": 5}))
    assert "Type in this die." in text(boss.post(url, {"nth": 1, "advance": 5}))
    dice = {"nth": 1, "advance": 5, "advance_again": 5, "racial": 3}
    choices = offered(boss.post(url, dice, follow=True))
    assert {"MA", "AV", "chainsaw", "mighty-blow", "drilled"} <= set(choices)
    assert not {"ST", "AG", "stubborn", "claws", "alert"} & set(choices)
    assert "do not allow that choice" in text(boss.post(url, dice | {"take": "", "choice": "ST"}, follow=True))

    boss.post(url, dice | {"take": "", "choice": "MA"})
    referee = fresh(due.referee)
    assert (referee.skill_keys, str(referee.characteristics[0]), referee.advances_due) == (["stubborn"], "5", 1)
    take_advance(due.boss, referee, 2, PLAIN, "block")
    assert fresh(referee).skill_keys == ["stubborn", "block"]
    assert not due.league.rolls.exists()


def test_the_entries_of_an_advance_explain_its_skills(due):
    take_advance(due.boss, due.referee, 1, PLAIN, "block")
    page = browser_of(None).get(due.url("career", due.referee)).text
    assert re.search(r"Advance 1: <button[^>]+popovertarget[^>]+>Block</button>", page)
    assert re.search(r"Racial skill: <button[^>]+popovertarget", page)


def test_the_servers_dice_stand_whatever_is_typed_or_rolled_afterwards(due):
    first = roll_advance(due.boss, due.referee, 1, {})
    assert all(roll_advance(due.boss, due.referee, 1, {}) == first for _ in range(10))
    assert roll_advance(due.boss, due.referee, 1, {"advance": 6, "advance_again": 6, "racial": 1}) == first
    assert offered(browser_of(due.boss).get(due.url("advance", due.referee))) == [*first.stats, *first.skills]
    assert due.league.rolls.count() == 3


@pytest.mark.commits
def test_an_advance_is_taken_once_and_only_when_due(due):
    def take(choice):
        return lambda: take_advance(due.boss, fresh(due.referee), 1, PLAIN, choice)

    results = at_once(take("block"), take("strict"))
    assert sorted(type(result).__name__ for result in results) == ["NoneType", "Refused"]
    take_advance(due.boss, due.referee, 2, PLAIN, "fast")
    take_advance(due.boss, due.referee, 2, PLAIN, "fast")
    with pytest.raises(Refused, match="not due"):
        roll_advance(due.boss, due.referee, 3, {})
    assert (fresh(due.referee).advances, len(fresh(due.referee).skills)) == (2, 3)


def test_the_league_chooses_whose_dice_count(due):
    League.objects.update(server_dice=False)
    with pytest.raises(Refused, match="Type in this die"):
        roll_advance(Actor.of(due.boss.user, fresh(due.league)), fresh(due.referee), 1, {})
    League.objects.update(server_dice=True, typed_dice=False)
    with pytest.raises(Refused, match="Type in this die"):
        take_advance(Actor.of(due.boss.user, fresh(due.league)), fresh(due.referee), 1, PLAIN, "block")


@pytest.mark.database
def test_a_struck_off_referee_moves_with_his_career_and_never_back(due):
    take_advance(due.boss, due.referee, 1, PLAIN, "block")
    due.match("AB").play(referee=due.referee, turns_near=1, injury="loses-MA")
    second, third = World(name="Second", edition="crp"), found("Third")
    with pytest.raises(Refused, match="already taken"):
        corps.move(due.boss, due.referee, second.league, "Whistler")

    moved = corps.move(due.boss, due.referee, second.league, "Whistler II")
    assert (moved.xp, moved.skill_keys, moved.advances_due, moved.is_active) == (16, ["drilled", "block"], 1, True)
    assert [str(figure) for figure in moved.characteristics] == ["3", "3", "2", "9"]
    assert (fresh(due.referee).struck_off, fresh(due.referee).advances_due) == (True, 0)
    assert corps.move(due.boss, due.referee, second.league, "Whistler II") == moved
    with pytest.raises(Refused, match="only once"):
        corps.move(due.boss, due.referee, third.league, "Whistler")

    second.match("AB").play(referee=moved, turns_near=1)
    assert list(corps.destinations(second.boss, moved)) == [third.league]
    with pytest.raises(Refused, match="never go back"):
        corps.move(second.boss, moved, due.league, "Somebody Else")
    assert verify_league(due.league) == verify_league(second.league) == []


@pytest.mark.parametrize("match", [{"turns_near": 20}, {"turns_near": 1, "injury": "dead"}])
def test_an_active_or_dead_referee_cannot_move(world, match):
    world.match("AB").play(referee=world.referee, **match)
    with pytest.raises(Refused, match="Only a living referee who has been struck off"):
        corps.move(world.boss, world.referee, found("Second").league, "Whistler")


def test_a_move_needs_both_leagues_and_cannot_escape_rolled_dice(due):
    due.match("AB").play(referee=due.referee, turns_near=1)
    elsewhere = found("Second")
    deputy = due.joins("deputy", Role.COMMISSIONER)
    people.join(deputy.user, people.invite(elsewhere, Role.AUDITOR))
    with pytest.raises(PermissionDenied):
        corps.move(deputy, due.referee, elsewhere.league, "Whistler")
    roll_advance(due.boss, due.referee, 1, {})
    with pytest.raises(Refused, match="Pick that advance first"):
        corps.move(due.boss, due.referee, elsewhere.league, "Whistler")


def test_a_career_does_not_name_a_private_league_to_outsiders(world):
    world.match("AB").play(referee=world.referee, turns_near=1)
    corps.move(world.boss, world.referee, found("Hidden Club", is_public=False).league, "Whistler")
    url = world.url("career", world.referee)
    assert not re.search("hidden[ -]club", browser_of(None).get(url).content.decode(), re.I)
    assert "His career goes on in: Hidden Club" in text(browser_of(world.boss).get(url))


def test_an_adjustment_needs_a_reason_counts_once_and_is_flagged(world):
    boss, url = browser_of(world.boss), world.url("manage_referee", world.referee)
    form = {"adjust": "", "token": "a" * 32, "amount": 7, "reason": "A forgotten match."}
    assert "This field is required." in text(boss.post(url, form | {"reason": " "}))
    assert "must stay between 0" in text(boss.post(url, form | {"amount": -1}))
    boss.post(url, form)
    boss.post(url, form)
    assert fresh(world.referee).xp == 7
    auditor = browser_of(world.joins("auditor", Role.AUDITOR))
    assert "1 manual adjustment" in text(auditor.get(world.url("audit")))
    only = text(auditor.get(world.url("audit"), {"cause": "adjustment"}))
    assert re.search(
        r"History 1 .*⚑ Manual adjustment boss · .* A forgotten match. Whistler XP adjusted by hand \+7 XP", only
    )


@pytest.fixture
def career(world):
    first = world.match("AB")
    first.tap("send-off", "A1", "referee")
    first.play(days_ago=20, referee=world.referee, turns_near=25, injury="dice", casualty=11)
    world.match("DC").play(days_ago=2, referee=world.referee, turns_near=8)
    return world


def export(client, world, **filters):
    response = client.get(world.url("career", world.referee), {"format": "csv", **filters})
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_a_career_traces_each_point_to_its_report_filer_confirmer_and_dice(career):
    client = browser_of(None)
    page = client.get(career.url("career", career.referee))
    assert [point.xp for point in page.context["chart"].points] == [15, 15]
    assert [(outing.duty.turns_near, outing.xp) for outing in page.context["outings"]] == [(8, 0), (25, 15)]
    for words in (
        "78% · 25/32 · Commended",
        "25% · 8/32 · Adequate",
        "Filed by coach-A. Confirmed by coach-B.",
        "typed in",
    ):
        assert words in text(page)
    rows = export(client, career)
    assert sum(int(row["Amount"]) for row in rows) == fresh(career.referee).xp == 15
    assert {(row["Filed by"], row["Confirmed by"]) for row in rows if row["Amount"] != "0"} == {("coach-A", "coach-B")}
    assert [row["Dice"] for row in rows if row["Dice"]] == ["D16: 11 (typed)"]


def test_filters_narrow_the_page_and_its_export_alike(career):
    client, last_week = browser_of(None), career.match("CD").fixture.report.revision.played_at.date()
    for filters, entries, matches in [
        ({"kind": "referee.send-off"}, 1, 2),
        ({"team": career.teams["C"].pk}, 1, 1),
        ({"since": last_week, "cause": "report", "time": "happened"}, 1, 1),
        ({"season": career.season.pk, "until": "2001-01-01"}, 0, 0),
    ]:
        page = client.get(career.url("career", career.referee), filters)
        assert (page.context["trail"].page.paginator.count, len(page.context["outings"])) == (entries, matches)
        assert len(export(client, career, **filters)) == entries
    assert "Enter a valid date" in text(
        client.get(career.url("career", career.referee), {"since": "x", "format": "csv"})
    )


def test_the_corps_page_sorts_by_any_figure(career):
    keen = corps.appoint(career.boss, "Keen", "orc")
    career.match("AC").play(referee=keen, turns_near=32)
    for sort, first in (("xp", "Whistler"), ("near", "Keen"), ("nonsense", "Whistler")):
        assert browser_of(None).get(career.url("corps"), {"sort": sort}).context["referees"][0].name == first


def test_a_share_is_never_rounded_onto_a_line(world):
    world.match("AB").play(referee=world.referee, turns=61, turns_near=15)
    assert "24.6% · 15/61 · Struck off" in text(browser_of(None).get(world.url("career", world.referee)))


def test_a_move_waits_for_his_filed_reports_then_closes_his_record(world):
    second = World(name="Second")
    world.match("AB").play(days_ago=2, referee=world.referee, turns_near=1)
    late = world.match("CD").type(days_ago=5, referee=world.referee, turns_near=32).file()
    with pytest.raises(Refused, match="A filed report names him"):
        corps.move(world.boss, world.referee, second.league, "Moved")
    late.confirm()
    moved = corps.move(world.boss, world.referee, second.league, "Moved")
    assert moved.xp == 10

    def objection(match, referee):
        return (
            open_draft(match.type(days_ago=9, referee=referee).fixture).section_with("referee").errors_of("referee")[0]
        )

    assert "closed his record here" in objection(world.match("AC"), world.referee)
    assert "still in his former league" in objection(second.match("AC"), moved)
    with pytest.raises(Refused, match="closed his record here"):
        corps.adjust_xp(world.boss, world.referee, 1, "Why not.", "token")


def test_advances_earned_on_an_easier_table_move_with_him(site):
    world = World(thresholds="third-edition")
    corps.adjust_xp(world.boss, world.referee, 27, "Brought over from paper.", "token")
    world.match("AB").play(referee=world.referee, turns_near=1)
    moved = corps.move(world.boss, world.referee, found("Second", thresholds="crp").league, "Whistler")
    assert (moved.advances_due, moved.next_threshold) == (3, 51)


@pytest.mark.database
def test_his_race_can_be_corrected_until_his_career_begins(world):
    corps.correct_race(world.boss, world.referee, "orc")
    assert "Race corrected: Dwarf, now Orc" in text(browser_of(None).get(world.url("career", world.referee)))
    world.match("AB").type(referee=world.referee).file()
    with pytest.raises(Refused, match="race is fixed"):
        corps.correct_race(world.boss, world.referee, "norse")
    assert fresh(world.referee).race_key == "orc"


def test_typed_dice_can_be_corrected_before_the_choice(due):
    boss = browser_of(due.boss)
    chosen = boss.post(due.url("advance", due.referee), {"nth": 1, "advance": 4, "advance_again": 4}, follow=True)
    assert "Total 8, and a double." in text(chosen)
    again = boss.get(chosen.context["correct_url"])
    assert 'name="advance" value="4"' in again.content.decode()
    assert "that die stands" in text(again)


@pytest.mark.database
def test_a_fairness_link_keeps_the_other_filters_and_is_not_offered_where_it_would_change_the_count(world):
    world.match("AB").play(referee=world.referee)
    url, client, team = world.url("career", world.referee), browser_of(None), world.teams["B"].pk
    assert f'href="?team={team}#matches"' in client.get(url).content.decode()
    assert f'href="?cause=report&amp;team={team}#matches"' in client.get(url, {"cause": "report"}).content.decode()
    assert f"team={team}#matches" not in client.get(url, {"team": world.teams["A"].pk}).content.decode()

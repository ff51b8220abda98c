import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from leagues.services import people, seasons
from referees.services.assignments import assign
from teams.services.rosters import name_team
from tests.support.world import World, browser_of, found


def events(url):
    response = browser_of(None).get(url)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return {int(re.findall(r"\d+", event["uid"])[0]): event for event in Calendar.from_ical(response.content).events}


def test_times_are_right_on_both_sides_of_a_change_of_clocks(site):
    world = World(time_zone="Europe/Paris")
    for pair, day in (("AB", 24), ("CD", 25)):
        seasons.schedule(
            world.boss, world.match(pair).fixture, datetime(2040, 3, day, 20, 30, tzinfo=ZoneInfo("Europe/Paris"))
        )
    feed = events(world.url("league_calendar"))
    starts = [feed[world.match(pair).pk].start for pair in ("AB", "CD")]
    assert starts == [datetime(2040, 3, 24, 19, 30, tzinfo=UTC), datetime(2040, 3, 25, 18, 30, tzinfo=UTC)]
    undated, deadline = feed[world.match("AC").pk], world.match("AC").fixture.round.deadline
    assert (undated.start, undated.end, undated["status"]) == (deadline, deadline + timedelta(days=1), "TENTATIVE")


@pytest.mark.database
def test_a_teams_and_a_referees_feeds_have_their_own_matches_and_keep_names_as_text(world):
    name = "Blåbär; Grum's Gitz, \\ END:VEVENT"
    name_team(world.boss, world.teams["A"], name, {})
    played = world.match("AB").scores("A9").play(referee=world.referee)
    assign(world.boss, world.match("CD").fixture, world.referee)
    own = events(world.url("team_calendar", world.teams["A"]))
    assert (len(own), all(name in event["summary"] for event in own.values())) == (3, True)
    assert re.search(r"\((1–0|0–1)\)$", own[played.pk]["summary"])
    his = events(world.url("referee_calendar", world.referee) + "?lang=fr")
    assert (set(his), "Arbitre · Whistler" in his[played.pk]["description"]) == (
        {played.pk, world.match("CD").pk},
        True,
    )


def test_a_private_leagues_feed_needs_a_members_key_for_that_league(site):
    world = World(is_public=False)

    def address(who):
        return browser_of(who).get(world.url("calendars")).context["groups"].mapping["The whole league"][0][2]

    def status(url):
        return browser_of(None).get(url).status_code

    first, leaving = address(world.boss), address(world.coaches["A"])
    elsewhere = first.replace(world.league.slug, found("Other", is_public=False).league.slug)
    assert list(map(status, [first, leaving, first[:-1], elsewhere, world.url("league_calendar")])) == [
        200,
        200,
        404,
        404,
        404,
    ]
    people.remove(world.boss, world.coaches["A"].member)
    browser_of(world.boss).post(world.url("calendars"))
    assert list(map(status, [first, leaving, address(world.boss)])) == [404, 404, 200]

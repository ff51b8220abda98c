"""A private league, as seen from outside it."""

import json
import re

import pytest
from django.urls import reverse

from accounts.models import User
from leagues.models import League, Role
from leagues.services import people
from leagues.services.leagues import save_settings
from news.calendars import key_for
from news.mail import deliver
from news.notices import collect
from news.subscribing import subscriber_of
from referees.services import corps
from tests.news.test_mail import subscribe
from tests.support.routes import IN_LEAGUE, LEAGUE, SITE, Stage
from tests.support.world import World, account, browser_of, found, fresh, program_of


def turn_private(world):
    world.league.is_public = False
    save_settings(world.boss, world.league, [])


def seen(response, slug=""):
    """All that an answer tells, but for the address asked for and the form's random token."""
    page = re.sub(r'value="\w{64}"', "", response.getvalue().decode()).replace(slug, "")
    return response.status_code, page, sorted(set(response.headers) - {"Content-Length"})


@pytest.mark.sweep
def test_from_outside_it_cannot_be_told_from_no_league_and_from_inside_it_is_not_for_shared_caches(loaded):
    stage = Stage()
    League.objects.update(is_public=False)
    member, outsiders = program_of(stage.world.boss), [program_of(user) for user in (None, account("outsider"))]
    for index, (name, route) in enumerate(IN_LEAGUE.items()):
        url, client = stage.url(name), outsiders[index % 2]
        slug = url.partition("leagues/")[2].split("/")[0]
        hidden, missing = client.get(url), client.get(stage.url(name, "no-such-league"))
        assert seen(hidden, slug) == seen(missing, "no-such-league"), name
        if route.get:
            assert "private" in member.get(url)["Cache-Control"], name
    token_only = browser_of(None).get(stage.url("api:league"), **member.defaults)
    assert (token_only.status_code, token_only["Cache-Control"]) == (200, "private, no-cache")
    key = key_for(subscriber_of(stage.world.boss.user), stage.world.league)
    for url in (f"{stage.url('league_calendar')}?key={key}", stage.url("join"), stage.url("stop_mail")):
        response = browser_of(None).get(url)
        assert (response.status_code, "private" in response["Cache-Control"]) == (200, True), url


@pytest.mark.sweep
def test_no_page_of_a_public_league_names_a_private_one_that_shares_its_people_and_referees(loaded):
    stage, hidden = Stage(), World(name="Sub Rosa", is_public=False)
    world = stage.world
    hidden.match("AB").play(referee=hidden.referee, turns_near=1)
    arrived = corps.move(hidden.boss, hidden.referee, world.league, "Newcomer")
    gone = world.league.referees.get(name="Gone")
    corps.move(world.boss, gone, hidden.league, "Gone")
    urls = [stage.url(name) for name, route in (SITE | LEAGUE).items() if route.get]
    urls += [
        world.url(name, referee)
        for name in ("career", "manage_referee", "referee_calendar")
        for referee in (arrived, gone)
    ]
    urls += [f"{world.url(*route)}?format=csv" for route in (["audit"], ["career", arrived], ["career", gone])]

    def naming(who):
        client = program_of(who)
        return [url for url in urls if re.search(rb"(?i)sub.rosa", client.get(url).getvalue())]

    assert naming(world.joins("second", Role.COMMISSIONER)) == []
    assert b"Sub Rosa" in browser_of(world.boss).get(world.url("career", arrived)).content


def test_founding_a_league_does_not_show_that_a_private_one_has_its_name(site):
    private = found("Cup", is_public=False).league
    curious = User.objects.create(username="curious", is_founder=True)
    form = SITE["new_league"].data | {"name": "Cup", "is_public": "on"}
    assert browser_of(curious).post(reverse("new_league"), form).url == "/leagues/cup/"
    assert re.fullmatch(r"cup-[0-9a-f]{8}", private.slug)


@pytest.mark.database
def test_a_league_that_turns_private_closes_at_once(world):
    urls = [world.url(name) for name in ("league", "table", "league_calendar", "api:league", "api:teams")]
    urls.append(world.url("spreadsheet", "teams"))
    client = browser_of(None)

    def shown():
        listed = [b"Test League" in client.get(url).content for url in ("/", reverse("api:leagues"))]
        return {client.get(url).status_code for url in urls}, listed

    assert shown() == ({200}, [True, True])
    turn_private(world)
    assert shown() == ({404}, [False, False])


def test_a_removed_members_session_token_and_export_no_longer_reach_it(world):
    world.match("AB").play()
    client = program_of(world.coaches["A"])

    def reach():
        tables = json.loads(client.get(reverse("export_account")).content)["tables"]
        return [
            client.get(world.url(name)).status_code for name in ("league", "api:league")
        ], "leagues.revision" in tables

    people.remove(world.boss, world.coaches["A"].member)
    assert reach() == ([200, 200], True)
    turn_private(world)
    assert reach() == ([404, 404], False)
    people.join(account("coach-A"), people.invite(world.boss, Role.COACH))
    assert reach() == ([200, 200], True)


@pytest.mark.parametrize(("fate", "mails"), [("stays", 1), ("removed", 0), ("switched off", 0)])
def test_mail_that_was_waiting_goes_only_to_who_is_still_in(site, mailoutbox, fate, mails):
    world = World(is_public=False)
    reader = world.coaches["B"]
    subscribe(reader)
    world.match("AB").file()
    collect(fresh(world.league))
    if fate == "removed":
        people.remove(world.boss, reader.member)
    User.objects.filter(pk=reader.user.pk).update(is_active=fate != "switched off")
    deliver()
    assert len(mailoutbox) == mails

"""Pages that were open when something that they offered was banned or deleted."""

from functools import partial

import pytest

from leagues.content import edits
from leagues.services import content
from teams.models import Team
from teams.services import redraft
from tests.support.pageforms import form_on, forms_on
from tests.support.world import World, browser_of, text
from tests.teams.content.examples import CLUB, KNIGHT, position

HTMX = {"HX-Request": "true"}
PLAN = {"hire_human_lineman": 11, "hire_human_blitzer": 0, "hire_human_catcher": 0, "hire_human_thrower": 0}
PLAN |= {"hire_ogre": 0, "hire_halfling_hopeful": 0, "rerolls": 1, "captain": "", "apothecary": 0}
GONE = "Human · Knight is no longer offered in this league."


@pytest.fixture
def world(site):
    world = World(["human", "human"])
    content.amend(world.boss, CLUB)
    content.amend(world.boss, position("human", "knight", **KNIGHT | {"max": 1, "cost": 200_000}))
    return world


def ban(world, *place):
    content.save(world.boss, partial(edits.amended, place=place, values={"retired": True}))


def delete(world, *place):
    content.save(world.boss, partial(edits.deleted, place=place))


def builder(world, route):
    client = browser_of(world.coaches["A"])
    url = world.url(route) + "?race=human&name=New" if route == "build_team" else world.url(route, world.teams["A"])
    return client, form_on(client.get(url), f"{route} save")


@pytest.mark.parametrize("withdraw", [ban, delete])
@pytest.mark.parametrize("route", ["build_team", "rebuild_team", "redraft_team"])
def test_the_builder_comes_back_and_names_the_position(world, route, withdraw):
    if route == "redraft_team":
        world.match("AB").play()
        redraft.open_break(world.boss, [world.team("A")])
        redraft.heal(world.coaches["A"], world.team("A"), {})
    client, form = builder(world, route)
    withdraw(world, "rosters", "human", "positions", "knight")
    typed = PLAN | {"hire_knight": 1} | {name: [] for name in form.values if name.startswith("keep_")}
    entries = world.league.entries.count()
    assert GONE in text(form.send(client, typed, headers=HTMX))
    refused = form.send(client, typed)
    again = form_on(refused, f"{route} save")
    assert GONE in text(refused)
    assert (again.values["hire_human_lineman"], world.league.entries.count()) == (["11"], entries)
    assert again.send(client).status_code == 302


def test_a_withdrawn_position_that_nobody_asked_for_stops_nothing(world):
    client, form = builder(world, "build_team")
    ban(world, "rosters", "human", "positions", "knight")
    form.send(client, PLAN | {"hire_knight": 0})
    assert Team.objects.filter(name="New").exists()


def test_the_builder_says_that_the_apothecary_has_gone(world):
    client, form = builder(world, "build_team")
    content.amend(world.boss, {"rosters": {"human": {"apothecary": False}}})
    assert "Apothecary is no longer offered" in text(form.send(client, PLAN | {"apothecary": 1}))


@pytest.mark.parametrize("withdraw", [ban, delete])
def test_the_market_names_the_position(world, withdraw):
    client = browser_of(world.coaches["A"])
    form = form_on(client.get(world.url("market", world.teams["A"])), "market hire")
    withdraw(world, "rosters", "human", "positions", "knight")
    refused = form.send(client, {"position": "knight", "name": "Kay"})
    assert GONE in text(refused)
    assert form_on(refused, "market hire").values["name"] == ["Kay"]


def test_an_advancement_refuses_the_skill(world):
    world.set("A5", spp=10)
    client = browser_of(world.coaches["A"])
    form = form_on(client.get(world.url("player", world.player("A5"))), "player take")
    ban(world, "skills", "pitchfork")
    assert "He cannot take that." in text(form.send(client, {"gain": "pitchfork"}))
    assert world.player("A5").learnt == []


@pytest.mark.parametrize(("withdraw", "race", "name"), [(ban, "dwarf", "Dwarf"), (delete, "farmers", "Farmers")])
def test_a_withdrawn_roster_is_named_and_the_teams_name_is_kept(world, withdraw, race, name):
    client = browser_of(world.coaches["A"])
    first = forms_on(client.get(world.url("new_team")))[0]
    form = form_on(first.send(client, {"name": "Old", "race": race}, follow=True), "build_team save")
    withdraw(world, "rosters", race)
    for answer in (
        form.send(client, {"name": "Rock & Co"}, follow=True),
        client.get(form.send(client, {"name": "Rock & Co"}, headers=HTMX)["HX-Redirect"]),
        first.send(client, {"name": "Rock & Co", "race": race}),
    ):
        assert f"{name} is no longer allowed in this league." in text(answer)
        assert forms_on(answer)[0].values["name"] == ["Rock & Co"]


@pytest.mark.parametrize(
    ("route", "path"),
    [
        ("content_edit", "rosters.farmers"),
        ("content_edit", "rosters.farmers.positions.knight"),
        ("content_withdraw", "rosters.farmers"),
        ("content_add", "rosters.farmers.positions"),
    ],
)
def test_a_form_about_a_deleted_row_says_so(world, route, path):
    delete(world, "rosters", "farmers")
    said = text(browser_of(world.boss).post(world.url(route, path), follow=True))
    assert "Nothing was saved: Farmers" in said
    assert "has been deleted since you opened the page." in said
    assert browser_of(world.boss).post(world.url(route, path.replace("farmers", "nobody"))).status_code == 404

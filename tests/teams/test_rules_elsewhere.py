"""A gained PA, a Hatred and the order of a break, as they show beyond the pages that bring them."""

import pytest

from teams.rules.advancements import Way
from teams.services import redraft
from tests.exchange.files import bring
from tests.exchange.test_exporting import sheet
from tests.support.world import World, browser_of, found, text
from tests.teams.test_after_match import roll, shirt_of


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_gained_pa_goes_out_and_comes_back(site, language):
    world = World(races=("necromantic_horror", "human"), edition="bb2020")
    shirt = shirt_of(world, "A", "wraith")
    roll(world.set(shirt, spp=18), shirt, Way.CHARACTERISTIC, improvement=14)
    world.learn(shirt, "PA", Way.CHARACTERISTIC)
    world.set(shirt, PA=5)
    other = found("Other", edition="bb2020")
    for key in ("teams", "players"):
        bring(other, sheet(world.boss, key, language))
    copy = type(world.player(shirt)).objects.get(team__league=other.league, team__name="Team A", number=shirt[1:])
    assert (str(copy.characteristics[3]), copy.improved, copy.added_value) == ("5+", ["PA"], 20_000)


def test_a_keyword_is_in_the_readers_language_and_a_typed_hatred_as_it_was(world):
    url = world.set("A9", hatreds=["orc", "Elf"]).url("team", world.teams["A"])
    assert world.player("A9").skills == ["Hatred (Orc)", "Hatred (Elf)"]
    page = text(browser_of(None).get(url, headers={"Accept-Language": "fr"}))
    assert ("Haine (Orque)" in page, "Haine (Elf)" in page) == (True, True)


def test_a_2020_coach_is_led_to_his_redraft_and_then_to_healing(site):
    world = World(edition="bb2020")
    team, client = world.team("A"), browser_of(world.coaches["A"])
    redraft.open_break(world.boss, [team])
    assert "Hire your team again." in text(client.get("/"))
    form = client.get(url := world.url("redraft_team", team)).context["form"]
    kept = {field.name: "on" if field.widget_type == "checkbox" else field.value() or "" for field in form}
    assert client.post(url, kept | {"save": "1"}).url == world.url("team_break", team)
    assert "Heal your players." in text(client.get("/"))

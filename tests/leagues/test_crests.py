"""Crests tell competitors apart, are the same on every page, and give the chart of places its colours."""

import re
from collections import defaultdict

import pytest
from django.conf import settings

from leagues.display import crests
from leagues.models import Competitor, Entrant, Side
from leagues.templatetags.pages import crest
from tests.support.routes import IN_LEAGUE, Stage, pages
from tests.support.world import World, browser_of

STYLES = (settings.SITE_FILES / "static/css/site.css").read_text()
PALETTE = re.findall(r"\.colour-(\d+) { --deep: #(\w+); --bright: #(\w+); }", STYLES)


def contrast(*colours):
    def luminance(colour):
        channels = (byte / 255 for byte in bytes.fromhex(colour))
        red, green, blue = (
            channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4 for channel in channels
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("gap", [1, 2, 3, 4], ids="{} leagues fill up together".format)
def test_the_first_eleven_differ_by_colour_and_fifty_five_by_colour_or_marking(gap):
    looks = [crests.look_of(Competitor(pk=907 + gap * nth, name="Same Initials")) for nth in range(crests.LOOKS)]
    assert len({look.colour for look in looks[:11]}) == 11
    assert len({crests.picture("Same Initials", look, "shield") for look in looks}) == 55


def test_it_outlasts_a_change_of_name_and_is_that_of_its_sides_and_entrants():
    team = Competitor(pk=7, name="Red Rats")
    bearers = (Competitor(pk=7, name="Rusty Reavers"), Side(pk=1, competitor=team), Entrant(pk=2, competitor=team))
    assert set(map(crest, bearers)) == {crest(team)}


def test_every_colour_is_readable_under_initials_and_on_a_card_in_both_themes():
    light, dark = re.findall(r"--card: #(\w+)", STYLES)
    assert [int(colour[0]) for colour in PALETTE] == list(range(crests.COLOURS))
    for _nth, deep, bright in PALETTE:
        assert min(contrast(deep, "ffffff"), contrast(deep, light), contrast(bright, dark)) >= 4.5, deep


@pytest.mark.sweep
def test_no_page_draws_a_competitor_from_its_name_alone(site, monkeypatch):
    stage, look_of, looks = Stage(), crests.look_of, defaultdict(set)

    def noted(bearer):
        looks[str(bearer)].add(look_of(bearer))
        return look_of(bearer)

    monkeypatch.setattr(crests, "look_of", noted)
    client = browser_of(stage.people["admin"])
    for name in pages(IN_LEAGUE):
        client.get(stage.url(name))
    own = defaultdict(set)
    for competitor in Competitor.objects.all():
        own[competitor.name].add(look_of(competitor))
    assert len(own.keys() & looks.keys()) > 6
    assert [name for name in own if looks[name] - own[name]] == []


def test_each_line_of_the_chart_has_its_crests_colour_and_no_two_are_alike(site):
    world = World.of_scores(14).play_out(round__number__lte=2)
    page = browser_of(None).get(world.url("table")).content.decode()
    lines = re.findall(r'class="track colour-(\d+) dashes-(\d).*?>(Team \w)<', page, re.DOTALL)
    assert {name: int(colour) for colour, _dashes, name in lines} == {
        team.name: crests.look_of(team).colour for team in world.teams.values()
    }
    assert len({(colour, dashes) for colour, dashes, _name in lines}) == 14

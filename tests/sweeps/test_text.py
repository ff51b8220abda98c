"""Users' text stays text."""

import csv
import io

import pytest

from duels.models import Fighter
from referees.services.corps import adjust_xp, appoint, rename
from teams.services.rosters import name_team
from tests.support.routes import IN_LEAGUE, Stage, pages
from tests.support.world import browser_of, text
from warbands.models import Warband, Warrior

MARKUP = '<b>x</b>"'


@pytest.mark.sweep
def test_markup_in_a_name_or_reason_is_shown_as_typed_on_every_page(site):
    stage = Stage(name=f"League {MARKUP}")
    world = stage.world
    name_team(world.boss, world.teams["A"], f"Team {MARKUP}", {world.player("A1").pk: MARKUP})
    rename(world.boss, world.referee, f"Referee {MARKUP}")
    adjust_xp(world.boss, world.referee, 1, MARKUP, "token")
    world.league.members.update(name=MARKUP)
    world.league.seasons.update(name=MARKUP)
    Warrior.objects.update(name=MARKUP)
    Warband.objects.update(name=MARKUP)
    Fighter.objects.update(name=MARKUP)
    client = browser_of(world.boss)
    for url in ["/", *(map(stage.url, pages(IN_LEAGUE)))]:
        page = client.get(url, follow=True)
        assert b'<html lang="en"' in page.content, url
        assert b"<b>x" not in page.content, url
        assert b"&amp;lt;" not in page.content, url
        assert MARKUP in text(page), url


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("fr", ";")])
def test_a_spreadsheet_keeps_names_and_runs_no_formula(world, language, separator):
    names = ["Blåbär Ödlor", "Łukasz", "Grum's Gitz & Co", 'a;b,"c"', "=1+1", "+1", "-1", "@x"]
    for name in names:
        referee = appoint(world.boss, name, "orc")
    adjust_xp(world.boss, referee, 5, "=HYPERLINK(1)", "one")
    adjust_xp(world.boss, referee, -2, "Less.", "two")
    response = browser_of(world.boss).get(world.url("audit"), {"format": "csv"}, headers={"Accept-Language": language})
    rows = list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=separator))
    assert [row[2] for row in rows[-10:-2]] == [*names[:4], "'=1+1", "'+1", "'-1", "'@x"]
    assert [(row[4], row[15]) for row in rows[-2:]] == [("5", "'=HYPERLINK(1)"), ("-2", "Less.")]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("x" * 61, "at most 60 characters"),
        ("\u200b", "invisible"),
        ("a\u202eb", "invisible"),
        ("a\0b", "invisible"),
        ("WHISTLER", "already taken"),
    ],
)
def test_a_name_that_cannot_serve_is_refused_with_the_cause(world, name, message):
    assert message in text(browser_of(world.boss).post(world.url("corps"), {"name": name, "race": "orc"}))
    assert world.league.referees.count() == 1

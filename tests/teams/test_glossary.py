import html
import re

import pytest
from django.test import Client

from leagues.models.league import new_token
from teams.display import glossary
from teams.rules.catalogue import build, packaged
from teams.rules.editions import EDITIONS
from tests.support.world import text

OWN = {"skills": {"hop": {"en": "<i>Hop</i>", "fr": "Bond", "category": "agility"}, "dodge": {"retired": True}}}


def line(key):
    return packaged("bb2025").skills[key].effect.en


def listed(response):
    return [html.unescape(name) for name in re.findall(r"<dt>\s*<strong>(.*?)</strong>", response.content.decode())]


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_desk_lists_every_skill_of_an_edition(edition):
    names = [skill.name.en for skill in packaged(edition).skills.values()]
    assert sorted(listed(Client().get("/rules/skills/", {"edition": edition}))) == sorted(names)


@pytest.mark.parametrize(
    ("query", "first"),
    [("EQUILIBRE", "Sure Feet"), ("  block ", "Block"), ("down both feet", "Block"), ("réception", "Catch")],
)
def test_a_search_ignores_case_and_accents_and_puts_names_first(query, first):
    assert listed(Client().get("/rules/skills/", {"q": query}))[0] == first


def test_a_search_that_cannot_be_answered_says_so():
    assert "No skill has all those words." in text(Client().get("/rules/skills/", {"q": "block zzz"}))
    assert "at most 100 characters" in text(Client().get("/rules/skills/", {"q": "z" * 101}))
    assert Client().get("/rules/skills/", {"edition": "bb1986"}).status_code == 404


def test_an_exclusion_shows_on_both_skills():
    catalogue = build(EDITIONS["bb2025"], {"skills": {"sprint": {"excludes": ["kick"]}}})
    rows = {row.skill.key: [thing.name for thing in row.excludes] for row in glossary.rows_of(catalogue)}
    assert (rows["sprint"], rows["kick"]) == (["Kick"], ["Sprint"])


def test_a_leagues_glossary_has_its_own_skills_and_marks_its_bans(world):
    version = new_token()
    for key, row in OWN["skills"].items():
        world.league.content_changes.create(version=version, book="bb2025", table="skills", key=key, row=row)
    type(world.league).objects.update(content_version=version)
    page = text(Client().get(world.url("skills")))
    assert "<i>Hop</i> Bond The league’s own" in page
    assert f"Dodge Esquive Elite Banned {line('dodge')}" in page
    assert f"{line('saboteur')} Needs: Secret Weapon" in page


def test_each_category_is_linked_to_unless_a_search_has_mixed_them():
    page = Client().get("/rules/skills/").content.decode()
    links = re.findall(r'href="#(category-\w+)"', page)
    assert (links[0], links) == ("category-general", re.findall(r'id="(category-\w+)"', page))
    assert "#categor" not in Client().get("/rules/skills/", {"q": "block"}).content.decode()


def test_a_search_stays_in_its_edition():
    assert 'name="edition" value="crp"' in Client().get("/rules/skills/", {"edition": "crp"}).content.decode()


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_penalty_has_a_minus_sign_and_no_line_ends_on_a_stray_figure(edition):
    lines = (words for skill in packaged(edition).skills.values() for words in (skill.effect.en, skill.effect.fr))
    assert [words for words in lines if re.search(r"(?<!\w)-\d| [−+]\d\.$", words)] == []

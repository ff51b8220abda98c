"""Whatever the packaged tables name is in them, and says what it does in both languages."""

import pytest

from teams.rules.catalogue import packaged
from teams.rules.editions import EDITIONS
from teams.rules.hires import ANY_TEAM
from teams.terms import CATEGORIES


@pytest.fixture(params=EDITIONS)
def catalogue(request):
    return packaged(request.param)


def profiles(catalogue):
    positions = [position for roster in catalogue.rosters.values() for position in roster.positions.values()]
    return positions + [star.profile for star in catalogue.stars.values()]


def unknown(rows, known, *fields):
    return [(row.key, key) for row in rows for field in fields for key in getattr(row, field) if key not in known]


def test_every_skill_that_is_named_exists(catalogue):
    assert unknown(profiles(catalogue), catalogue.skills, "skills") == []
    assert unknown(catalogue.skills.values(), catalogue.skills, "needs", "excludes") == []
    assert [one.key for one in profiles(catalogue) if not set(one.skill_values) <= set(one.skills)] == []
    assert {"loner", *["hatred"] * catalogue.edition.hatred} <= set(catalogue.skills)


def test_every_category_and_keyword_exists(catalogue):
    categories = {skill.category for skill in catalogue.skills.values()}
    assert categories <= set(CATEGORIES)
    assert unknown(profiles(catalogue), categories, "primary", "secondary") == []
    assert unknown(profiles(catalogue), catalogue.keywords, "keywords") == []


def test_every_league_special_rule_and_choice_of_a_roster_exists(catalogue):
    rosters = catalogue.rosters.values()
    assert unknown(rosters, catalogue.tables.get("leagues", {}), "leagues") == []
    assert unknown(rosters, catalogue.tables.get("special_rules", {}), "special_rules") == []
    assert {key for roster in rosters for group in roster.choices for key in group} <= set(catalogue.affiliations)
    assert set(catalogue.edition.spp_by_special_rule) <= set(catalogue.affiliations)


def test_stars_and_inducements_are_for_teams_that_exist(catalogue):
    known = {*catalogue.rosters, *catalogue.affiliations}
    assert unknown(catalogue.stars.values(), known | {ANY_TEAM}, "plays_for") == []
    assert unknown(catalogue.stars.values(), known, "not_for") == []
    assert unknown(catalogue.inducements.values(), known, "only_for", "discounted") == []
    assert {item.not_with_star for item in catalogue.inducements.values()} <= {"", *catalogue.stars}


def test_the_stars_of_a_pair_name_each_other(catalogue):
    pairs = {(star.key, star.hired_with) for star in catalogue.stars.values() if star.hired_with}
    assert pairs == {(second, first) for first, second in pairs if first != second}


def test_every_skill_inducement_and_prayer_has_its_line_in_both_languages(catalogue):
    things = [*catalogue.skills.values(), *catalogue.inducements.values(), *catalogue.prayers]
    assert [one.key for one in things if not all([one.name.en, one.name.fr, one.effect.en, one.effect.fr])] == []
    assert [one.key for one in things if one.effect.en == one.effect.fr] == []

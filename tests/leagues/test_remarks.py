"""What cannot be given is refused, and what looks like a slip is remarked on."""

import pytest

from leagues.errors import Refused
from leagues.models import Format, Role
from leagues.services import people, playoffs
from tests.support.pageforms import form_on
from tests.support.world import World, browser_of, fresh, text

PAST = "4 May 2019 is in the past"


def test_three_teams_are_refused_a_match_for_third_place(site):
    world = World.of_scores(3).play_out()
    seeds = {entrant.pk: 1 for entrant in world.season.entrants.all()}
    with pytest.raises(Refused, match="A bracket of 3 has no two semi-finals"):
        playoffs.draw(world.boss, world.season, seeds, world.league.today(), third_place=True)
    with pytest.raises(Refused, match="A bracket of 3 has no two semi-finals"):
        world.draw("Cup", format=Format.KNOCK_OUT, third_place=True)
    assert (world.season.brackets.count(), world.league.seasons.count()) == (0, 1)


def test_an_auditor_who_opens_the_coaches_link_is_told_that_he_stays_an_auditor(world):
    auditor = world.joins("wren", Role.AUDITOR)
    client, link = browser_of(auditor), people.invite(world.boss, Role.COACH).get_absolute_url()
    for page in (client.get(link), client.post(link, follow=True)):
        assert "your role stays “Auditor”" in text(page)
        assert "Your role: Coach" not in text(page)
    assert fresh(auditor.member).role == Role.AUDITOR


def test_nor_is_he_offered_the_place_of_a_coach(world):
    link = people.invite(world.boss, Role.COACH, member=people.add_coach(world.boss, "Ghost")).get_absolute_url()
    page = text(browser_of(world.joins("wren", Role.AUDITOR)).get(link))
    assert ("This link is for Ghost." in page, "Your role: Coach" in page) == (True, False)


@pytest.mark.parametrize(("day", "is_remarked"), [("2019-05-04", True), (None, False)])
@pytest.mark.parametrize(
    ("route", "key", "field"),
    [
        ("fixtures", "deadline", "deadline"),
        ("draw", "draw", "first_deadline"),
        ("season", "season round", "deadline"),
        ("play_offs", "play_offs", "first_deadline"),
    ],
)
def test_a_deadline_in_the_past_is_remarked_on(site, route, key, field, day, is_remarked):
    world = World.of_scores(2).play_out()
    boss = browser_of(world.boss)
    url = world.url(route, *[world.season] * (route in ("season", "play_offs")))
    said = text(form_on(boss.get(url), key).send(boss, {field: day or world.league.today()}, follow=True))
    assert (PAST in said, "is in the past" in said) == (is_remarked, is_remarked)

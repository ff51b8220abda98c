"""The page that draws a season, in the games whose competitors can be gone for good."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.duels.club import Club
from tests.duels.table import hero
from tests.support.world import browser_of
from tests.warbands.campaign import Campaign


def offered_and_queries(world):
    client = browser_of(world.boss)
    with CaptureQueriesContext(connection) as queries:
        page = client.get(world.url("draw"))
    return page.content.count(b'name="competitors"'), len(queries)


@pytest.mark.parametrize(("found", "newcomer"), [(Club, hero()), (Campaign, "orcs")], ids=["duels", "mordheim"])
def test_it_takes_no_more_queries_for_more_competitors(site, found, newcomer):
    world = found()
    offered, queries = offered_and_queries(world)
    for letter in "DEF":
        world.enter(letter, newcomer)
    assert (offered, offered_and_queries(world)) == (3, (6, queries))


@pytest.mark.database
def test_a_dead_fighter_is_not_offered(site):
    club = Club()
    club.match("AB").on_paper("A", "death", critical_B_1="20").play()
    page = browser_of(club.boss).get(club.url("draw"))
    assert [str(competitor) for competitor in page.context["form"].fields["competitors"].queryset] == [
        "Fighter A",
        "Fighter C",
    ]

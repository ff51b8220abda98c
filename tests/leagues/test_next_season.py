"""From the end of one season to the draw of the next."""

from datetime import date, timedelta

import pytest
from django.utils import timezone, translation

from leagues.display.todo import agenda
from leagues.errors import Refused
from leagues.models import Status
from leagues.services import closing, entrants, fixtures, reports, seasons
from leagues.templatetags.pages import crest, date_filter
from tests.exchange.files import bring
from tests.support.world import World, browser_of, fresh, text


def test_closing_asks_again_if_the_honours_have_changed(site):
    world = World.of_scores()
    world.match("AB").ends(1, 0)
    boss, url = browser_of(world.boss), world.url("close_season", world.season)
    seen = boss.get(url).context["action"]["seen"].value()
    world.match("CD").ends(5, 0)
    again = boss.post(url, {"do": "close", "seen": seen})
    assert ("has changed since" in text(again), fresh(world.season).closed_at) == (True, None)
    boss.post(url, {"do": "close", "seen": again.context["action"]["seen"].value()})
    assert ("C", "1") in world.honours()


def test_a_closed_season_leads_its_commissioner_on(world):
    closing.close(world.boss, world.season)
    assert [task.url for task in agenda(world.boss).tasks] == [
        world.url("draw"),
        world.url("season_break"),
    ]


@pytest.mark.parametrize(
    ("name", "following"), [("Season 9", "Season 10"), ("2008/09", "2009/10"), ("Cup", "Season 3")]
)
def test_the_draw_follows_the_current_season_and_not_an_old_import(world, name, following):
    seasons.rename(world.boss, world.season, name)
    world.enter("E"), world.enter("F")
    bring(world.boss, b"Season,Date,Home,Away,Score\nOld,2019-03-20,Team A,Team E,1-0\n")
    form = browser_of(world.boss).get(world.url("draw")).context["form"]
    assert form["name"].value() == following
    assert [competitor.name[-1] for competitor in form.fields["competitors"].initial] == list("ABCDF")


def test_a_far_off_day_has_its_year_and_french_has_its_first_of_the_month():
    soon = timezone.localdate() + timedelta(days=30)
    assert str(soon.year) not in date_filter(soon, "l j N")
    assert date_filter(date(2019, 3, 27), "l j F") == "Wednesday 27 March 2019"
    with translation.override("fr"):
        assert date_filter(date(2019, 5, 1), "j F") == "1er mai 2019"


def test_a_crest_passes_over_an_elided_article():
    assert ">LÉ<" in crest("Les Élus d’Été")
    assert ">É<" in crest("L'Étoile")


def test_a_disputed_match_is_not_thrown_out_with_the_unplayed_ones(site):
    world = World.of_scores()
    match = world.match("AB").score(1, 0).file()
    reports.dispute(world.coaches["B"], match.fixture, 1, "It was a draw.")
    for ending in (
        lambda: closing.close(world.boss, world.season),
        lambda: entrants.drop_out(world.boss, world.entrant("B"), "Left town.", forfeits=True),
    ):
        with pytest.raises(Refused, match="is disputed"):
            ending()
    assert (match.status, fresh(world.season).closed_at, world.entrant("B").withdrawn) == (Status.DRAFT, None, False)
    fixtures.remove(world.boss, match.fixture)
    closing.close(world.boss, world.season)
    assert fresh(world.season).closed_at


def test_the_closing_page_names_the_reports_under_way(site):
    world = World.of_scores()
    started, untouched = world.match("AB").score(1, 0), world.match("CD")
    page = browser_of(world.boss).get(world.url("close_season", world.season)).text
    assert [f'"{played.url()}"' in page for played in (started, untouched)] == [True, False]


def test_a_commissioner_is_told_of_a_dispute_until_it_is_mended(site):
    world = World.of_scores()
    match = world.match("AB").score(1, 0).file()
    reports.dispute(world.coaches["B"], match.fixture, 1, "It was a draw.")
    told = agenda(world.boss)
    assert (told.unconfirmed, told.summary("").splitlines()[2]) == ([match.fixture], "Disputed:")
    match.score(1, 1).file()
    assert agenda(world.boss).summary("").splitlines()[2] == "Waiting for confirmation:"
    match.confirm()
    assert agenda(world.boss).unconfirmed == []

"""Which imported seasons are closed."""

import pytest
from django.urls import reverse

from leagues.seasons import honours
from leagues.seasons.table import Table
from leagues.services import closing
from leagues.services.audit import verify_league
from teams.models import Team
from tests.exchange.files import attempt, bring
from tests.exchange.test_exporting import rows, sheet
from tests.exchange.test_outcome import paste
from tests.support.world import World, found, text

TWO = "Season,Home,Away,Score\nOld,A,B,1-0\nNew,A,B,0-1\n"


@pytest.fixture
def boss(site):
    boss = found()
    bring(boss, "Team,Race\nA,Orc\nB,Orc\n")
    return boss


def closed(boss):
    return [season.name for season in boss.league.seasons.exclude(closed_at=None)]


def closing_link(boss, name):
    return reverse("close_season", args=[boss.league.slug, boss.league.seasons.get(name=name).pk])


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_closed_season_exported_then_imported_is_closed_with_the_same_honours(loaded, language):
    world, other = World(), found("Other")
    world.match("AB").scores("A9").play(days_ago=9)
    world.match("CD").play(days_ago=8)
    closing.close(world.boss, world.league.seasons.get())
    for key in ("teams", "fixtures"):
        bring(other, sheet(world.boss, key, language))
    assert (closed(other), verify_league(other.league)) == (["One"], [])
    assert sorted(rows(sheet(other, "honours"))) == sorted(rows(sheet(world.boss, "honours")))
    assert bring(other, sheet(world.boss, "fixtures", language)).added == 0


def test_an_earlier_season_is_closed_with_no_prize_and_the_latest_gets_a_link(boss):
    preview, done = paste(boss, TWO)
    assert "This season is closed. Champions: A · Runners-up: B" in text(preview)
    assert "See the seasons: Old (closed), New New has nothing left to play" in text(done).replace(" ,", ",")
    assert (closed(boss), closing_link(boss, "New") in done.content.decode()) == (["Old"], True)
    assert {team.treasury for team in Team.objects.all()} == {1_000_000}
    champion = honours.held(Table(boss.league, boss.league.seasons.get(name="Old")))[0]
    assert (champion.title, str(champion.entrant)) == ("Champions", "A")


def test_the_commissioner_can_leave_it_open_and_a_second_import_does_too(boss):
    run = bring(boss, TWO, ("Close the season “Old”", "Leave it open"))
    assert (closed(boss), [season.name for season in run.left_open]) == ([], ["Old", "New"])
    assert (bring(boss, TWO + "Old,B,A,3-3\n").added, closed(boss)) == (1, [])


def test_a_season_that_the_file_has_open_stays_so_with_no_reminder(boss):
    run = bring(boss, "Season,Home,Away,Score,Season closed\nOld,A,B,1-0,No\nNew,A,B,0-1,No\n")
    assert (closed(boss), run.left_open) == ([], [])


def test_closing_never_cancels_a_fixture_of_the_file(boss):
    run = bring(boss, "Season,Home,Away,Score,Season closed\nOld,A,B,1-0,Yes\nOld,B,A,,Yes\n")
    assert (closed(boss), list(run.review.warnings)) == (
        [],
        ["Old: The file has it closed, but with fixtures still to play. It stays open."],
    )


@pytest.mark.parametrize(("answers", "expected"), [([], []), ([("“Old”", "Close it")], ["Old"])])
def test_a_season_with_a_final_is_closed_only_on_request(boss, answers, expected):
    cells = "Season,Home,Away,Score,Stage\nOld,A,B,1-0,League\nOld,A,B,0-2,Knock-out\nNew,A,B,0-1,League\n"
    (warning,) = bring(boss, cells, *answers).review.warnings
    assert (closed(boss), "its honours follow the table" in warning) == (expected, True)


def test_more_matches_for_a_closed_season_are_refused_with_the_way_out(boss):
    bring(boss, TWO)
    problems = attempt(boss, TWO + "Old,B,A,3-3\n").review.problems
    assert list(problems) == ["Old: This season is closed. A commissioner can reopen it."]


@pytest.mark.database
def test_a_coach_named_by_a_later_file_gets_the_closed_season_too(boss):
    bring(boss, TWO)
    bring(boss, "Team,Coach\nA,Hélène\n")
    assert boss.league.seasons.get(name="Old").entrants.get(competitor__name="A").coach.name == "Hélène"


def test_teams_that_share_a_place_are_named_together(boss):
    bring(boss, "Team,Race\nC,Orc\nD,Orc\n")
    preview, _done = paste(boss, TWO + "Old,C,D,2-2\n")
    assert "Champions: A · Runners-up: C and D" in text(preview)

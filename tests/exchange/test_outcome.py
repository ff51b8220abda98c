"""What an import says that it brings."""

import pytest
from django.urls import reverse

from tests.duels.club import Club
from tests.exchange.files import campaign
from tests.support.world import browser_of, found, text

SIDES = "Season,Home,Home race,Away,Away race,Score\n"


@pytest.fixture
def boss(site):
    return found()


def paste(boss, cells, language="en", **answers):
    """The preview, and the page that follows its confirmation."""
    client, sent = browser_of(boss), {"follow": True, "headers": {"Accept-Language": language}}
    preview = client.post(reverse("import", args=[boss.league.slug]), {"text": cells}, **sent)
    url = preview.request["PATH_INFO"]
    preview = client.post(url, answers, **sent) if answers else preview
    return preview, client.post(url, {"do": "confirm"}, **sent)


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "New: 3 teams, 2 results and 1 fixture to play."),
        ("fr", "Nouveau : 3 équipes, 2 résultats et 1 match à jouer."),
    ],
)
def test_teams_results_and_fixtures_are_counted_apart(boss, language, said):
    cells = SIDES + "S,A,Orc,B,Orc,1-0\nS,C,Orc,A,Orc,1-1\nS,B,Orc,C,Orc,\n"
    for page in paste(boss, cells, language):
        assert said in text(page).replace("\xa0", " ")


def test_what_the_league_had_is_counted_too_and_a_team_that_is_filled_in_is_not_new(boss):
    cells = SIDES + "S,A,Orc,B,Orc,1-0\n"
    paste(boss, cells)
    assert "Nothing is new. Already here: 1 result." in text(paste(boss, cells)[0])
    preview, _done = paste(boss, "Team,Race,Treasury\nA,Orc,50000\nB,Orc,\nC,Orc,\n")
    assert "New: 1 team and the details of 1 team. Already here: 1 team." in text(preview)
    assert "New: 2 referees." in text(paste(boss, "Referee,Race\nPim,Dwarf\nZoë,Dwarf\n")[1])


def test_each_game_counts_in_its_own_words(site):
    cells = "Home,Away,Winner\nAda,Bob,Ada\n"
    assert "New: 2 warbands and 1 result." in text(paste(campaign(), cells, **{"rest-race": "undead"})[1])
    assert "New: 2 fighters and 1 result." in text(paste(Club().boss, cells, **{"rest-race": "ordinary"})[1])


def test_the_result_links_to_each_season_whatever_its_name(boss):
    _preview, done = paste(boss, SIDES + "<b>1</b>,A,Orc,B,Orc,1-0\nR&D,A,Orc,B,Orc,2-0\n")
    for season, name in zip(boss.league.seasons.order_by("pk"), ("&lt;b&gt;1&lt;/b&gt;", "R&amp;D"), strict=True):
        assert f'<a href="{season.get_absolute_url()}">{name}</a>' in done.content.decode()
    assert "See the season" not in text(paste(boss, "Team,Race\nC,Orc\n")[1])

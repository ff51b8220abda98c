"""What a coach finds of his own matches, on his home page and his team's."""

from leagues.models import Format
from tests.support.world import World, browser_of, text

FILED = "Your report is filed."


def test_a_filed_report_stays_on_its_filers_home_page_until_it_is_confirmed(site):
    match = World.of_scores().match("AB").score(1, 0).file()
    filer, opponent = browser_of(match.filer), browser_of(match.opponent)
    assert (FILED in text(filer.get("/")), FILED in text(opponent.get("/"))) == (True, False)
    assert f'href="{match.url()}"' in filer.get("/").content.decode()
    match.confirm()
    assert FILED not in text(filer.get("/"))


def test_a_teams_page_leads_to_its_earlier_seasons(site):
    world = World.of_scores().play_out()
    page, visitor = world.url("team", world.teams["A"].pk), browser_of(None)
    assert "All seasons" not in text(visitor.get(page))
    first = [fixture.get_absolute_url() for fixture in world.league.fixtures.filter(sides__competitor=world.teams["A"])]
    world.draw("Two")
    latest, every = (visitor.get(page + query).content.decode() for query in ("", "?all=1"))
    assert [page.count('<li class="fixture') for page in (latest, every)] == [3, 6]
    assert ['href="?all=1#earlier"' in page for page in (latest, every)] == [True, False]
    assert (
        every.index(">Two</h3>") < every.index('id="earlier">One</h3>') < min(every.index(f'"{url}"') for url in first)
    )


def test_an_unfinished_match_of_an_earlier_season_stays_on_the_teams_page(site):
    world = World.of_scores()
    world.match("AB").ends(1, 0)
    filed, unplayed = world.match("AC").score(1, 0).file(), world.match("AD")
    world.draw("Two")
    page = browser_of(None).get(world.url("team", world.teams["A"].pk)).content.decode()
    assert page.count('<li class="fixture') == 5
    assert all(f'href="{played.url()}"' in page for played in (filed, unplayed))


def test_a_list_tells_a_double_forfeit_from_a_single_one(site):
    world = World.of_scores()
    world.match("AB").forfeited_by("B")
    world.match("CD").forfeited_by("CD")
    pages = [text(browser_of(None).get(world.url("team", world.teams[letter].pk))) for letter in "AC"]
    assert "Forfeit" in pages[0]
    assert ["Double forfeit" in page for page in pages] == [False, True]


def test_a_career_names_the_winner_of_a_decider(site):
    world = World.of_scores(2, format=Format.KNOCK_OUT)
    world.match("AB").ends(1, 1, winner="B", referee=world.referee)
    assert "Team B won the decider." in text(browser_of(None).get(world.url("career", world.referee.pk)))


def test_a_filed_report_warns_of_the_roll_that_its_settlement_will_make(world):
    world.rules(typed_winnings=True)
    world.match("AB").gate("A", takings=300).gate("B", takings=0).play(days_ago=2)
    match = world.match("AC").gate("A", takings=0).gate("C", takings=0).file()
    page = text(browser_of(None).get(match.url()))
    assert [f"Team {letter} did not roll for expensive mistakes" in page for letter in "AC"] == [True, False]
    match.confirm()
    assert world.league.entries.filter(kind="team.after-match-closed").count() == 1
    assert "did not roll" not in text(browser_of(None).get(match.url()))

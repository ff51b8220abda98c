"""What a coach finds of his own matches, on his home page and his team's."""

from tests.world import World, browser_of, text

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
    first = [each.get_absolute_url() for each in world.league.fixtures.filter(sides__competitor=world.teams["A"])]
    world.draw("Two")
    latest, every = (visitor.get(page + query).content.decode() for query in ("", "?all=1"))
    assert [each.count('<li class="fixture') for each in (latest, every)] == [3, 6]
    assert ['href="?all=1#matches"' in each for each in (latest, every)] == [True, False]
    assert every.index("<h3>Two</h3>") < every.index("<h3>One</h3>") < min(every.index(f'"{url}"') for url in first)

import pytest

from leagues.errors import Refused
from leagues.models.league import new_token
from leagues.services.content import amend
from teams.display.stars import careers
from teams.rules.events import HireRole
from teams.services.affiliations import choose
from teams.services.hiring import hire_other
from teams.services.lineups import set_petty_cash
from tests.support.world import World, browser_of, program_of, text

FIGURES = ("hires", "matches", "won", "drawn", "lost", "touchdowns", "casualties", "gold")


def rich(**settings):
    """Each team is worth more than the next, since with equal values neither could spend."""
    world = World(**settings)
    for nth, letter in enumerate(world.teams):
        world.set(letter, treasury=900_000, cheerleaders=6 - nth)
    return world


@pytest.fixture
def club(loaded):
    return rich(races=["human"] * 4)


def hires(match, letter, star):
    match.hires(letter, star)
    return match


def types(match, letter, name):
    hire_other(match.world.boss, match.fixture, match.side(letter), HireRole.STAR, name, 10_000, new_token())
    return match


def listed(world, query=""):
    items = program_of(None).get(f"/api/v1/leagues/{world.league.slug}/stars{query}").json()["items"]
    return [(item["key"] or item["name"], *(item[figure] for figure in FIGURES)) for item in items]


def page(world, *route):
    return text(browser_of(None).get(world.url(*route)))


@pytest.mark.database
def test_a_career_adds_up_the_settled_reports_of_every_team_that_hired_him(club):
    first = hires(club.match("AB"), "A", "griff_oberwald").scores("A80", "A80")
    first.hurt("B1", "block", "A80", result="badly-hurt").play(days_ago=5)
    second = hires(hires(club.match("CD"), "C", "griff_oberwald"), "D", "grak").scores("D81")
    second.hurt("C80", "block", "D80").play(days_ago=3)
    hires(club.match("AC"), "A", "helmut_wulf").file()
    assert listed(club) == [
        ("griff_oberwald", 2, 2, 1, 0, 1, 2, 1, 600_000),
        ("crumbleberry", 1, 1, 1, 0, 0, 1, 0, 0),
        ("grak", 1, 1, 1, 0, 0, 0, 1, 250_000),
    ]
    assert "Most hired" in page(club, "stars")
    assert "Griff Oberwald 2 1–0–1 2 1 600k" in page(club, "stars")
    his = page(club, "star", "griff_oberwald")
    assert "Loss Hired by Team C · 300k Suffered a casualty" in his
    assert "Win Hired by Team A · 300k Touchdown × 2 · Casualty inflicted" in his
    assert "The pair’s fee is counted under Grak." in page(club, "star", "crumbleberry")


def test_a_correction_and_a_voiding_show_at_once(club):
    match = hires(club.match("AB"), "A", "griff_oberwald").scores("A80").play()
    assert "Griff Oberwald 1 1–0–0 1 0 300k" in page(club, "stars")
    match.correcting("touchdown").correct()
    assert "Griff Oberwald 1 0–1–0 0 0 300k" in page(club, "stars")
    match.void()
    assert "No star has been hired yet" in page(club, "stars")
    assert "has hired this star yet" in page(club, "star", "griff_oberwald")


def test_typed_stars_stand_apart_by_their_spelling_and_a_season_has_its_own(club, monkeypatch):
    monkeypatch.setattr("teams.services.hiring.star_meant", lambda *asked: None)  # As in an earlier release.
    types(hires(club.match("AB"), "A", "griff_oberwald"), "B", "griff oberwald").play(days_ago=5)
    first = club.season
    club.draw("Two")
    types(club.match("CD"), "C", "Griff Oberwald").scores("C80").play()
    assert listed(club) == [
        ("griff_oberwald", 1, 1, 0, 1, 0, 0, 0, 300_000),
        ("Griff Oberwald", 2, 2, 1, 1, 0, 1, 0, 20_000),
    ]
    assert listed(club, f"?season={club.season.pk}") == [("Griff Oberwald", 1, 1, 1, 0, 0, 1, 0, 10_000)]
    assert len(listed(club, f"?season={first.pk}")) == 2
    assert listed(club, "?season=999") == []


def test_a_star_typed_twice_in_an_old_report_played_one_match(club, monkeypatch):
    monkeypatch.setattr("teams.rules.shop._limits", lambda shopper, hire: iter(()))  # Earlier releases had none.
    types(types(club.match("AB"), "A", "Bob"), "A", "Bob").scores("A80", "A81").play()
    assert listed(club) == [("Bob", 2, 1, 1, 0, 0, 2, 0, 20_000)]


def test_a_star_whom_both_teams_hire_is_paid_twice_and_does_not_play(loaded):
    club = rich(races=["human"] * 2, edition="crp")
    match = club.match("AB")
    for side in (0, 1):
        set_petty_cash(club.boss, match.fixture, side, 320_000)
    hires(hires(match, "A", "griff_oberwald"), "B", "griff_oberwald").play()
    assert listed(club) == [("griff_oberwald", 2, 0, 0, 0, 0, 0, 0, 640_000)]
    assert page(club, "star", "griff_oberwald").count("Did not play") == 2


def test_his_page_says_whom_he_plays_for_and_follows_the_leagues_own_content(site):
    club = World(races=("norse", "skaven", "human"))
    assert "Plays for Old World Classic Teams that may hire this star Team C Career" in page(
        club, "star", "griff_oberwald"
    )
    choose(club.boss, club.teams["A"], "old_world_classic")
    amend(
        club.boss,
        {"stars": {"griff_oberwald": {"cost": 350_000, "unconfirmed": True}, "helmut_wulf": {"retired": True}}},
    )
    his = page(club, "star", "griff_oberwald")
    for words in ("Star player · 350k", "may hire this star Team A , Team C", "The published lists differ"):
        assert words in his
    assert "can no longer be hired" in page(club, "star", "helmut_wulf")
    assert "Helmut Wulf" not in page(club, "stars")
    assert browser_of(None).get(club.url("star", "nobody")).status_code == 404


def test_only_the_reports_with_a_star_are_opened(club, monkeypatch):
    hires(club.match("AB"), "A", "griff_oberwald").play(days_ago=5)
    club.match("CD").play(days_ago=3)
    opened = []
    monkeypatch.setattr("teams.display.stars._outings_in", lambda _rules, pk, *_rest: opened.append(pk) or ())
    careers(club.league, None)
    assert opened == [club.match("AB").pk]


def test_a_team_cannot_keep_a_star_by_changing_its_league_after_hiring_him(loaded):
    club = rich(races=("norse", "human"))
    choose(club.boss, club.teams["A"], "old_world_classic")
    match = hires(club.match("AB"), "A", "griff_oberwald")
    choose(club.boss, club.teams["A"], "chaos_clash")
    with pytest.raises(Refused, match="cannot be filed yet"):
        match.file()
    choose(club.boss, club.teams["A"], "old_world_classic")
    assert match.file().status == "submitted"


def searched(world, query, **more):
    return browser_of(None).get(world.url("stars"), {"q": query, **more})


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("WACHTER", "Gretchen Wächter"),
        ("ivan 'the animal'", "Ivan ‘the Animal’ Deathshroud"),
        ("crumbleberry", "Grak 250k for the pair, with Crumbleberry"),
        ("tronçonneuse", "Helmut Wulf"),
        ("lustrian", "Anqi Panqi"),
    ],
)
def test_a_star_is_found_by_his_name_his_partner_a_skill_or_a_league(club, query, name):
    found = text(searched(club, query))
    assert (name in found, "Morg" in found) == (True, False)


def test_a_search_narrows_the_hired_and_the_typed_too_and_keeps_its_season(club):
    match = types(hires(club.match("AB"), "A", "griff_oberwald"), "B", "Zed Quux").play()
    season = match.fixture.round.season_id
    griff = searched(club, "griff", season=season)
    assert ("1 star Most hired" in text(griff), "Quux" in text(griff)) == (True, False)
    assert f'name="season" value="{season}"' in griff.content.decode()
    assert "1 star Stars typed by name" in text(searched(club, "quux"))
    assert "0 stars No star has all those words." in text(searched(club, "griff quux"))
    assert "at most 100 characters" in text(searched(club, "z" * 101))


def test_only_a_packaged_special_rule_is_marked_as_english(club):
    def star_page():
        return browser_of(None).get(club.url("star", "grak")).content.decode()

    assert '<span lang="en">I’ll Carry You</span>' in star_page()
    version = new_token()
    row = {"special_rule": "Je te porte"}
    club.league.content_changes.create(version=version, book="bb2025", table="stars", key="grak", row=row)
    type(club.league).objects.update(content_version=version, version=version)
    assert "<span>Je te porte</span>" in star_page()

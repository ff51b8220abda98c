import pytest
from django.core.exceptions import PermissionDenied

from leagues.errors import Refused
from leagues.services.audit import verify_league
from leagues.services.content import amend
from teams.models import Team
from teams.services.affiliations import choose, must_choose
from tests.support.pageforms import forms_on
from tests.support.world import World, browser_of, program_of, text


@pytest.fixture
def club(site):
    return World(races=("norse", "halfling", "human", "human"))


def test_a_choice_brings_every_key_of_its_group_and_changes_freely_until_the_first_match(club):
    coach, team = club.coaches["A"], club.teams["A"]
    assert (must_choose(team), must_choose(club.teams["C"])) == (True, False)
    choose(coach, team, "old_world_classic")
    choose(coach, team, "chaos_clash")
    choose(coach, team, "favoured_of_khorne")
    assert team.hiring_keys == {"norse", "chaos_clash", "favoured_of_khorne"}
    assert len(club.kinds(kind="team.affiliated")) == 2
    with pytest.raises(Refused, match="no such league"):
        choose(coach, team, "woodland_league")
    with pytest.raises(PermissionDenied):
        choose(club.coaches["B"], team, "old_world_classic")


def test_a_team_that_has_played_picks_once_and_a_commissioner_puts_it_right_with_a_reason(club):
    coach, team = club.coaches["A"], club.teams["A"]
    club.match("AC").play()
    choose(coach, team, "old_world_classic")
    with pytest.raises(Refused, match="only a commissioner"):
        choose(coach, team, "chaos_clash", "I would rather.")
    with pytest.raises(Refused, match="needs a reason"):
        choose(club.boss, team, "chaos_clash")
    choose(club.boss, team, "chaos_clash", "A slip of the thumb.")
    entry = club.league.entries.latest("pk")
    assert (team.affiliation, entry.cause, entry.reason) == ("chaos_clash", "adjustment", "A slip of the thumb.")


def test_a_filed_report_holds_up_a_change_but_not_a_first_choice(club):
    club.match("AC").file()
    choose(club.coaches["A"], club.teams["A"], "old_world_classic")
    with pytest.raises(Refused, match="settled first"):
        choose(club.coaches["A"], club.teams["A"], "chaos_clash")


ASKING = "Pick its league or god"


def test_a_ready_made_team_is_asked_then_names_its_players(world):
    client = browser_of(world.coaches["A"])
    asked = client.post(world.url("new_team"), {"name": "Rotters", "race": "chaos_chosen"}, follow=True)
    assert (
        "Favoured of Nurgle Opens 3 stars: Bilerot Vomitflesh, Guffle Pusmaw and Withergrasp Doubledrool. "
        "Inducements: Plague Doctor."
    ) in text(asked)
    url = asked.redirect_chain[-1][0]
    assert "Pick one: it decides" in text(client.post(url, {}))
    named = client.post(url, {"affiliation": "favoured_of_nurgle"})
    team = Team.objects.get(name="Rotters")
    assert (named.url, team.affiliation) == (world.url("team_names", team), "favoured_of_nurgle")


def test_the_builder_asks_for_it_and_changes_it_with_the_roster(world):
    client = browser_of(world.coaches["A"])

    def save(url, **typed):
        return next(form for form in forms_on(client.get(url)) if form.key.endswith("save")).send(client, typed)

    building = world.url("build_team") + "?race=norse&name=Wolves"
    assert "Pick one: it decides" in text(save(building))
    save(building, affiliation="chaos_clash")
    team = Team.objects.get(name="Wolves")
    assert "Norse · Chaos Clash and Favoured of Khorne" in text(client.get(team.get_absolute_url()))
    save(world.url("rebuild_team", team), affiliation="old_world_classic", cheerleaders=0)
    team.refresh_from_db()
    assert team.affiliation == "old_world_classic"


def test_a_league_of_bare_scores_never_asks(site):
    world = World(races=("norse", "human"), tracks_players=False)
    client = browser_of(world.coaches["A"])
    entered = client.post(world.url("new_team"), {"name": "Wolves", "race": "norse"})
    assert entered.url == Team.objects.get(name="Wolves").get_absolute_url()
    assert ASKING not in text(client.get("/"))
    assert client.get(world.url("team_affiliation", world.teams["A"])).status_code == 404


def test_an_existing_team_is_asked_until_it_answers_and_reports_meanwhile(club):
    client, team = browser_of(club.coaches["A"]), club.teams["A"]
    url = club.url("team_affiliation", team)

    def is_asked():
        return [ASKING in text(client.get(page)) for page in ("/", team.get_absolute_url())]

    assert club.match("AC").play().status == "settled"
    assert is_asked() == [True, True]
    assert ASKING not in text(browser_of(club.coaches["B"]).get(team.get_absolute_url()))
    assert "the choice is for good" in text(client.get(url))
    client.post(url, {"affiliation": "chaos_clash"})
    assert is_asked() == [False, False]
    assert "only a commissioner" in text(client.post(url, {"affiliation": "old_world_classic"}, follow=True))
    boss = browser_of(club.boss)
    assert boss.post(url, {"affiliation": "old_world_classic"}).context["form"].errors.keys() == {"reason"}
    page = text(boss.post(url, {"affiliation": "old_world_classic", "reason": "A slip."}, follow=True))
    assert "Picked Old World Classic" in page
    assert not verify_league(club.league)


def listed(club):
    items = program_of(None).get(f"/api/v1/leagues/{club.league.slug}/teams").json()["items"]
    return [item["affiliation"] for item in items]


def test_a_choice_that_the_league_has_removed_counts_as_none(club):
    choose(club.coaches["A"], club.teams["A"], "favoured_of_khorne")
    club.match("AC").play()
    assert listed(club) == [{"key": "chaos_clash", "name": "Chaos Clash and Favoured of Khorne"}, None, None, None]
    amend(club.boss, {"rosters": {"norse": {"choose_one": [["old_world_classic"], ["woodland_league"]]}}})
    team = club.team("A")
    assert (must_choose(team), team.hiring_keys, listed(club)[0]) == (True, {"norse"}, None)
    choose(club.coaches["A"], team, "woodland_league")
    assert team.hiring_keys == {"norse", "woodland_league"}


@pytest.mark.parametrize(
    ("race", "prompt", "heading"),
    [
        ("ogre", "Pick its regional league:", "Regional league"),
        ("chaos_chosen", "Pick its god:", "God"),
        ("norse", "Pick its league or god:", "League or god"),
    ],
)
def test_a_team_is_asked_only_for_what_its_roster_offers(site, race, prompt, heading):
    world = World(races=(race, "human"))
    client, team = browser_of(world.coaches["A"]), world.teams["A"]
    assert f"Team A {prompt}" in text(client.get("/"))
    assert f"Names and numbers {prompt}" in text(client.get(team.get_absolute_url()))
    assert f"<h1>{heading}</h1>" in client.get(world.url("team_affiliation", team)).content.decode()

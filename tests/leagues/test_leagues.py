"""Founding a league, its people and its seasons."""

from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.models import User
from leagues import limits
from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import Invitation, League, Role, Round
from leagues.services import people, seasons
from leagues.services.audit import verify_league
from ledger import seal
from referees.services.corps import move
from teams.services.rosters import enter_team
from tests.support.world import World, account, browser_of, found, fresh, text

FORM = {
    "name": "Ligue d’Été",
    "is_public": "off",
    "time_zone": "Europe/Paris",
    "server_dice": "on",
    "tracks_players": "on",
    "thresholds": "crp",
}


@pytest.mark.parametrize("edition", ["bb2025", "bb2020", "crp"])
def test_on_a_fresh_site_a_league_with_no_season_saves_its_settings_and_takes_a_team(site, edition):
    boss, coach = browser_of(account("boss")), browser_of(account("coach"))
    home = boss.post(reverse("new_league"), FORM | {"edition_key": edition}).url
    boss.post(f"{home}settings/", FORM | {"edition_key": edition, "ban_after": 3, "is_public": "on"})
    league = League.objects.get()
    assert (league.is_public, league.house_rules.ban_after, league.house_rules.edition_key) == (True, 3, edition)

    assert coach.post(league.invitations.get().get_absolute_url()).url == home
    coach.post(f"{home}teams/new/", {"name": "Blåbär Ödlor", "race": "lizardmen"})
    assert [(team.name, team.coach.name) for team in league.competitors.all()] == [("Blåbär Ödlor", "coach")]
    for page in ("", "table/", "fixtures/"):
        assert "No season has been drawn yet" in text(coach.get(home + page))


def test_the_edition_is_fixed_once_it_has_been_used(world):
    browser_of(world.boss).post(world.url("settings"), FORM | {"edition_key": "crp"})
    league = fresh(world.league)
    assert (league.name, league.house_rules.edition_key) == ("Ligue d’Été", "bb2025")


def test_a_league_must_allow_some_dice(site):
    page = browser_of(account("boss")).post(reverse("new_league"), FORM | {"edition_key": "crp", "server_dice": ""})
    assert "Allow the server’s dice, typed dice, or both." in text(page)
    assert not League.objects.exists()


@pytest.mark.database
def test_leagues_of_any_name_get_addresses_of_their_own(site):
    slugs = [found(name).league.slug for name in ("Cup", "Cup!", "血の碗", "?")]
    assert len(set(slugs)) == 4
    assert all(browser_of(None).get(f"/leagues/{slug}/").status_code == 200 for slug in slugs)


def test_the_coaches_link_works_until_it_is_revoked(world):
    link = people.invite(world.boss, Role.COACH)
    url = link.get_absolute_url()
    for name in ("one", "two"):
        assert browser_of(account(name)).post(url).status_code == 302
    people.revoke(world.boss, link)
    assert browser_of(account("three")).post(url).status_code == 404
    assert world.league.members.filter(name__in=["one", "two", "three"]).count() == 2


@pytest.mark.database
@pytest.mark.parametrize("role", [Role.COMMISSIONER, Role.AUDITOR])
def test_a_link_to_a_higher_role_works_once(world, role):
    link = people.invite(world.boss, role)
    assert people.join(account("first"), fresh(link)).role == role
    with pytest.raises(Refused, match="used or revoked"):
        people.join(account("second"), link)


def test_opening_the_coaches_link_never_demotes_a_commissioner(world):
    assert people.join(world.boss.user, people.invite(world.boss, Role.COACH)).role == Role.COMMISSIONER


@pytest.mark.database
def test_a_coach_without_an_account_can_take_over_his_team_later(world):
    place = people.add_coach(world.boss, "Paper Coach")
    team = enter_team(world.boss, "Paper Team", "orc", place)
    people.join(account("late"), people.invite(world.boss, Role.COACH, place))
    assert Actor.of(account("late"), world.league).manages(fresh(team))
    assert not Invitation.objects.filter(member=place).exists()


def test_a_removed_coach_loses_his_access_and_the_league_keeps_his_team(world):
    people.remove(world.boss, world.coaches["A"].member)
    assert not Actor.of(account("coach-A"), world.league).plays
    assert fresh(world.teams["A"]).coach.name == "coach-A"


@pytest.mark.database
def test_a_league_keeps_a_commissioner_and_an_auditor_has_no_team(world):
    with pytest.raises(Refused, match="needs a commissioner"):
        people.change_role(world.boss, world.boss.member, Role.COACH)
    with pytest.raises(Refused, match="needs a commissioner"):
        people.remove(world.boss, world.boss.member)
    with pytest.raises(Refused, match="cannot be an auditor"):
        people.change_role(world.boss, world.coaches["A"].member, Role.AUDITOR)


def test_a_size_past_its_limit_is_refused_by_name(world, monkeypatch):
    monkeypatch.setattr(limits, "COMPETITORS", 4)
    page = browser_of(world.coaches["A"]).post(world.url("new_team"), {"name": "Fifth", "race": "orc"})
    assert "The limit is reached: 4 teams in a league." in text(page)


def test_five_teams_are_drawn_with_a_deadline_and_a_bye_in_each_round(world):
    enter_team(world.boss, "Team E", "orc", world.boss.member)
    boss = browser_of(world.boss)
    teams = list(world.league.competitors.values_list("pk", flat=True))
    boss.post(
        world.url("draw"), {"name": "Two", "first_deadline": "2030-01-10", "days_per_round": 7, "competitors": teams}
    )
    season = world.league.seasons.get(name="Two")
    assert [(round_.deadline.isoformat()[5:], round_.fixtures.count()) for round_ in season.rounds.all()] == [
        *(("01-10", 2), ("01-17", 2), ("01-24", 2), ("01-31", 2), ("02-07", 2))
    ]
    pages = [text(boss.get(world.url("fixtures"), {"round": number})) for number in range(1, 6)]
    assert sorted(page.split("Bye: Team ")[1][0] for page in pages) == list("ABCDE")


def test_a_draw_can_be_undone_until_a_report_is_started(world):
    spare = seasons.draw_season(world.boss, "Two", list(world.teams.values()), world.league.today(), 7)
    world.match("AB").tap("touchdown", "A1")
    seasons.undo_draw(world.boss, spare)
    with pytest.raises(Refused, match="its draw stands"):
        seasons.undo_draw(world.boss, world.season)
    assert list(world.league.seasons.all()) == [world.season]


def test_a_coach_sets_his_match_date_and_is_warned_past_the_deadline(world):
    match = world.match("AB")
    page = browser_of(match.opponent).post(match.url("schedule"), {"scheduled_at": "2090-03-04T20:00"}, follow=True)
    assert match.fixture.scheduled_at.isoformat() == "2090-03-04T20:00:00+00:00"
    assert "after the round’s deadline" in text(page)


def test_the_commissioners_home_lists_late_fixtures_with_a_summary_for_a_chat(world):
    filed, late = world.match("AB").file(), world.match("CD")
    boss = browser_of(world.boss)
    assert "Overdue:" not in text(boss.get("/"))
    yesterday = world.league.today() - timedelta(days=1)
    boss.post(world.url("deadline", late.fixture.round), {"deadline": yesterday.isoformat()})
    assert Round.objects.filter(deadline=yesterday).count() == 1

    summary = boss.get("/").context["agendas"][0].summary("https://league.example").splitlines()
    assert (len(summary), summary[0], summary[2], summary[5]) == (
        7,
        "Test League",
        "Overdue:",
        "Waiting for confirmation:",
    )
    assert "Team C (coach-C)" in summary[3]
    assert summary[6].endswith(f"https://league.example/m/{filed.pk}/")
    assert "Overdue:" in text(boss.get("/"))
    assert "Summary" not in text(browser_of(filed.filer).get("/"))


def test_the_form_sent_twice_founds_one_league(site):
    boss = browser_of(account("boss"))
    pages = [boss.post(reverse("new_league"), FORM | {"edition_key": "crp"}) for _ in range(2)]
    assert "You already run a league of this name." in text(pages[1])
    assert League.objects.count() == 1


@pytest.mark.database
def test_only_a_commissioner_hands_a_team_to_another_coach(world):
    url, data = world.url("team_names", world.teams["A"]), {"name": "Team A", "coach": world.coaches["B"].member.pk}
    for who, coach in ((world.coaches["A"], "coach-A"), (world.boss, "coach-B")):
        browser_of(who).post(url, data)
        assert fresh(world.teams["A"]).coach.name == coach


def test_an_admin_deletes_a_league_whole_and_the_others_stay_sealed(world):
    other = World(name="Other")
    world.match("AB").hurt("A1").play(referee=world.referee, turns_near=1)
    moved = move(world.boss, world.referee, other.league, "Moved")
    admin = browser_of(User.objects.create_superuser("admin"))
    assert "not the league’s name" in text(admin.post(world.url("delete_league"), {"name": "Other"}))
    admin.post(world.url("delete_league"), {"name": "Test League"})
    assert list(League.objects.all()) == [other.league]
    assert admin.get(moved.get_absolute_url()).status_code == 200
    assert seal.missing() == verify_league(other.league) == []

"""Coaches who lose their place or their team, and those who come back."""

import pytest

from exchange.personal import erase
from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import League, Member, Role, Side
from leagues.services import people
from leagues.services.entrants import change_coach
from tests.leagues.test_draft_page import Phone
from tests.support.world import account, browser_of, fresh, text


@pytest.fixture
def gone(world):
    """The place of coach A, who has been removed."""
    people.remove(world.boss, world.coaches["A"].member)
    return fresh(world.coaches["A"].member)


def join(world, name, role=Role.COACH, place=None):
    return people.join(account(name), people.invite(world.boss, role, place))


@pytest.mark.parametrize("role", [Role.COACH, Role.COMMISSIONER])
def test_a_removed_coach_who_joins_again_has_his_place_and_his_team(world, gone, role):
    assert join(world, "coach-A", role) == gone
    assert (fresh(gone).role, fresh(gone).former_user) == (role, None)
    assert Actor.of(account("coach-A"), world.league).coaches(fresh(world.teams["A"]))


def test_as_an_auditor_he_has_no_team(world, gone):
    assert not join(world, "coach-A", Role.AUDITOR).competitors.exists()


def test_once_he_is_back_a_link_to_his_place_no_longer_gives_it_away(world, gone):
    link = people.invite(world.boss, Role.COACH, gone)
    join(world, "coach-A")
    with pytest.raises(Refused, match="used or revoked"):
        people.join(account("heir"), link)


@pytest.mark.parametrize("leave", [people.remove, lambda boss, member: erase(member.user)])
def test_a_newcomer_takes_his_team_but_neither_his_name_nor_his_past(world, leave):
    fixture, place = world.match("AB").play().fixture, world.coaches["A"].member
    leave(world.boss, place)
    join(world, "heir", place=fresh(place))
    assert fresh(world.teams["A"]).coach.name == "heir"
    assert Side.objects.get(fixture=fixture, competitor=world.teams["A"]).coach == place


@pytest.mark.database
def test_a_team_that_somebody_has_taken_over_is_no_longer_his(world, gone):
    join(world, "heir", place=gone)
    assert not join(world, "coach-A").competitors.exists()
    assert world.league.members.filter(name="coach-A").count() == 1


@pytest.mark.parametrize(
    ("typed", "name", "answer"),
    [("Ann", "Ann", "Saved"), ("COACH-B", "coach-A", "already taken"), (" ", "coach-A", "coach-A was not renamed")],
)
def test_a_commissioner_renames_a_member(world, typed, name, answer):
    member = world.coaches["A"].member
    assert answer in text(browser_of(world.boss).post(world.url("rename_member", member), {"name": typed}, follow=True))
    assert fresh(member).name == name


def test_a_name_alone_takes_nobodys_place_and_its_bearer_is_told_what_to_ask_for(world):
    place, link = people.add_coach(world.boss, "Bob"), people.invite(world.boss, Role.COACH).get_absolute_url()
    assert "already has a coach named Bob" in text(browser_of(account("bob")).post(link, follow=True))
    assert fresh(place).user is None
    assert "already has a coach" not in text(browser_of(account("rob")).post(link, follow=True))


def test_erasing_a_removed_account_unnames_its_place(world, gone):
    erase(account("coach-A"))
    assert fresh(gone).name == f"Anon. {gone.pk}"


@pytest.fixture
def past(world):
    """A's side of a match that it played before it was handed to another coach."""
    fixture = world.match("AB").play().fixture
    change_coach(world.boss, world.teams["A"], world.coaches["C"].member)
    return Side.objects.get(fixture=fixture, competitor=world.teams["A"])


def test_past_matches_keep_the_name_of_a_coach_who_is_removed_after_handing_over(world, past, gone):
    assert (fresh(past).coach.name, gone.user) == ("coach-A", None)
    assert "Remove coach-A" not in text(browser_of(world.boss).get(world.url("people")))


def test_nor_do_they_pass_to_his_successor_if_he_erases_his_account(world, past):
    erase(account("coach-A"))
    assert fresh(past).coach.name.startswith("Anon.")


@pytest.mark.database
def test_they_follow_a_place_that_never_had_an_account_when_a_member_claims_it(world, past, gone):
    Member.objects.update(former_user=None)
    join(world, "coach-D", place=fresh(gone))
    assert fresh(past).coach == world.coaches["D"].member


def test_a_member_who_never_coached_leaves_nothing(world):
    people.remove(world.boss, join(world, "passer-by"))
    assert not Member.objects.filter(name="passer-by").exists()


@pytest.mark.parametrize("ask", [Phone.poll, Phone.type])
@pytest.mark.parametrize(("is_public", "status"), [(True, 403), (False, 404)])
def test_an_open_report_is_reloaded_with_the_reason_when_its_coach_is_removed(world, ask, is_public, status):
    League.objects.update(is_public=is_public)
    match = world.match("AB")
    phone = Phone(match, world.coaches["A"])
    people.remove(world.boss, world.coaches["A"].member)
    answer = ask(phone)
    assert (answer.status_code, answer["HX-Refresh"]) == (status, "true")
    assert "has removed you from this league" in text(phone.client.get(phone.url))


@pytest.mark.database
def test_a_stranger_cannot_tell_a_private_league_from_none(world):
    League.objects.update(is_public=False)
    client, said = browser_of(account("stranger")), []
    for url in (world.url("league"), "/leagues/no-such-league/"):
        answer = client.get(url, headers={"HX-Request": "true"})
        said.append((answer.status_code, answer["HX-Refresh"], answer.content, text(client.get(url))))
    assert said[0] == said[1]

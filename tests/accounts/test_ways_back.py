"""Whoever loses a place or a role cannot get it back by a link."""

from datetime import UTC, datetime

import pytest
from django.urls import reverse

from accounts.models import User
from exchange import personal
from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import Invitation, Role
from leagues.services import invitations, people
from tests.support.world import account, browser_of, found, fresh, text


@pytest.fixture
def boss(site):
    return found(is_public=False)


def join(boss, name, role):
    return people.join(account(name), people.invite(boss, role))


def every_kind_of_link(boss):
    links = [people.invite(boss, role) for role in Role]
    links.append(people.invite(boss, Role.COACH, people.add_coach(boss, "Paper")))
    links.append(boss.league.invitations.create(role=Role.COMMISSIONER, made_at=None))  # From an earlier release.
    return [link.get_absolute_url() for link in links]


def post(who, route, member, **data):
    return browser_of(who).post(reverse(route, args=[member.league.slug, member.pk]), data, follow=True)


def people_page(boss):
    return text(browser_of(boss).get(reverse("people", args=[boss.league.slug])))


def save_in_admin(user, **boxes):
    admin = browser_of(User.objects.create_superuser("admin"))
    url = reverse("admin:accounts_user_change", args=[user.pk])
    return admin.post(url, {"username": user.username, **boxes}, follow=True)


LOSSES = {
    "removed": lambda boss, member: post(boss, "remove_member", member),
    "leaves": lambda boss, member: post(member.user, "remove_member", member),
    "made a coach": lambda boss, member: post(boss, "change_role", member, role=Role.COACH),
    "made an auditor": lambda boss, member: post(boss, "change_role", member, role=Role.AUDITOR),
    "steps down": lambda boss, member: post(member.user, "change_role", member, role=Role.COACH),
    "erased": lambda boss, member: personal.erase(member.user),
    "switched off": lambda boss, member: save_in_admin(member.user),
}


@pytest.mark.parametrize(
    ("role", "loss"),
    [
        *((Role.COMMISSIONER, loss) for loss in LOSSES),
        *((Role.COACH, loss) for loss in ("removed", "made an auditor", "erased", "switched off")),
        *((Role.AUDITOR, loss) for loss in ("removed", "made a coach", "erased")),
    ],
)
def test_no_earlier_link_works_under_the_same_account_or_a_new_one(boss, role, loss):
    member, links = join(boss, "mallory", role), every_kind_of_link(boss)
    LOSSES[loss](boss, member)
    for client in (browser_of(fresh(member.user)), browser_of(account("alias"))):
        assert [client.post(link).status_code for link in links] == [404] * len(links)
    (replacement,) = boss.league.invitations.all()
    assert people.join(account("newcomer"), replacement).role == Role.COACH
    assert "It replaces all earlier links" in people_page(boss)


@pytest.mark.database
def test_a_link_opened_before_the_removal_neither_signs_up_nor_joins_after_it(boss):
    member, link, visitor = join(boss, "mallory", Role.COACH), people.invite(boss, Role.COACH), browser_of(None)
    visitor.get(link.get_absolute_url())
    people.remove(boss, member)
    assert "By invitation only" in text(visitor.get(reverse("account_signup")))
    with pytest.raises(Refused, match="used or revoked"):
        people.join(member.user, link)


@pytest.mark.database
def test_a_request_that_began_before_the_removal_is_not_shown_the_new_link(boss):
    deputy = Actor.of(join(boss, "mallory", Role.COMMISSIONER).user, boss.league)
    assert invitations.shown_to(deputy).exists()
    people.remove(boss, deputy.member)
    assert not invitations.shown_to(deputy).exists()


@pytest.mark.database
def test_whoever_steps_down_does_not_find_the_new_link_in_her_data(site):
    boss = found()
    join(boss, "deputy", Role.COMMISSIONER)
    people.change_role(boss, boss.member, Role.COACH)
    assert boss.league.invitations.get().token.encode() not in personal.export(boss.user)


def test_links_outlive_what_takes_nothing_from_an_account(boss):
    coach, elsewhere = join(boss, "coach", Role.COACH), found("Elsewhere")
    links = every_kind_of_link(boss)
    people.change_role(boss, coach, Role.COACH)
    people.change_role(boss, coach, Role.COMMISSIONER)
    people.remove(boss, people.add_coach(boss, "Mistyped"))
    people.remove(elsewhere, join(elsewhere, "coach", Role.COACH))
    personal.erase(account("stranger"))
    save_in_admin(coach.user, is_active="on")
    assert {browser_of(None).get(link).status_code for link in links} == {200}


def test_a_removal_that_is_refused_keeps_the_links(boss):
    link = people.invite(boss, Role.AUDITOR)
    assert "needs a commissioner" in text(post(boss, "remove_member", boss.member))
    assert fresh(link)


@pytest.mark.database
def test_a_revoked_coaches_link_is_not_brought_back(boss):
    member = join(boss, "mallory", Role.COACH)
    people.revoke(boss, boss.league.invitations.get())
    people.remove(boss, member)
    assert not Invitation.objects.exists()


@pytest.mark.database
def test_a_former_admin_has_no_link_into_any_league_or_account(boss):
    former = User.objects.create_superuser("former")
    link = people.invite(boss, Role.COMMISSIONER).get_absolute_url()
    reset = browser_of(former).post(reverse("issue_reset_link"), {"username": "boss"}).context["path"]
    assert browser_of(None).get(reset, follow=True).context["validlink"]
    assert "links that former could know no longer work" in text(save_in_admin(former, is_active="on"))
    assert browser_of(former).post(link).status_code == 404
    successor = User.objects.get(username="admin")
    for path in (reset, reset.replace(f"/{former.pk}-", f"/{successor.pk}-")):
        assert not browser_of(None).get(path, follow=True).context["validlink"]


@pytest.mark.parametrize("loss", ["removed", "made a coach"])
def test_the_commissioner_is_told_before_and_after(boss, loss):
    member = join(boss, "mallory", Role.COMMISSIONER)
    assert people_page(boss).count("ends every invitation link") == 4  # Two warnings for each of two members.
    assert "Every earlier invitation link has stopped working" in text(LOSSES[loss](boss, member))


def test_links_show_their_author_and_their_date_in_the_leagues_zone(site):
    boss = found(time_zone="Asia/Tokyo")
    deputy = Actor.of(join(boss, "deputy", Role.COMMISSIONER).user, boss.league)
    people.invite(deputy, Role.AUDITOR)
    Invitation.objects.update(made_at=datetime(2026, 3, 4, 20, tzinfo=UTC))
    boss.league.invitations.create(role=Role.COMMISSIONER, made_at=None)
    for words in ("Made by boss on 5 March 2026", "Made by deputy on 5 March 2026", "Author and date unknown"):
        assert words in people_page(boss)

from django.urls import reverse

from accounts.models import User
from accounts.setup import first_admin_path
from leagues.models import Role
from leagues.services import people
from tests.world import account, browser_of, text

PASSWORD = {"password1": "a long pass phrase", "password2": "a long pass phrase"}


def test_the_first_admins_link_works_once(site):
    path = first_admin_path()
    assert browser_of(None).get(reverse("first_admin", args=["0" * 40])).status_code == 404
    browser_of(None).post(path, {"username": "root", **PASSWORD})
    assert browser_of(None).post(path, {"username": "second", **PASSWORD}).status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("root", True)]


def test_the_demo_has_no_admin_link(site, settings):
    path = first_admin_path()
    settings.DEMO = True
    assert browser_of(None).get(path).status_code == 404


def test_a_reset_link_sets_a_password_once(site):
    forgetful, admin = account("Forgetful"), User.objects.create_superuser("admin")
    path = browser_of(admin).post(reverse("issue_reset_link"), {"username": "forgetful"}).context["path"]
    client = browser_of(None)
    client.post(client.get(path).url, {f"new_{name}": value for name, value in PASSWORD.items()})
    forgetful.refresh_from_db()
    assert forgetful.check_password(PASSWORD["password1"])
    assert "This link has been used" in text(browser_of(None).get(path, follow=True))


def test_a_site_closed_to_sign_ups_admits_the_invited(world, settings):
    settings.OPEN_SIGNUP = False
    client, form = browser_of(None), {"username": "Łukasz", **PASSWORD}
    assert "By invitation only" in text(client.post(reverse("account_signup"), form))
    link = people.invite(world.boss, Role.COACH).get_absolute_url()
    client.get(link)
    assert client.post(reverse("account_signup"), form | {"next": link}).url == link
    client.post(link)
    assert world.league.members.filter(user__username="Łukasz").exists()


def test_sign_in_attempts_are_limited(site):
    User.objects.create_user("target", password="the right one")
    client = browser_of(None)
    for _ in range(6):
        client.post(reverse("account_login"), {"login": "target", "password": "a wrong one"})
    assert "Too many failed" in text(
        client.post(reverse("account_login"), {"login": "target", "password": "the right one"})
    )


def test_a_refusal_never_redirects_off_the_site(world):
    match = world.match("AB").file()
    response = browser_of(world.boss).post(match.url("assign"), headers={"Referer": "https://elsewhere.example/"})
    assert response.url == world.url("league")


def test_an_admin_cannot_lock_himself_out(site):
    admin = User.objects.create_superuser("admin")
    browser_of(admin).post(reverse("admin:accounts_user_change", args=[admin.pk]), {"username": "renamed"})
    assert User.objects.values_list("username", "is_active", "is_superuser").get() == ("renamed", True, True)

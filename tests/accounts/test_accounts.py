from datetime import timedelta

import pytest
from django.core.cache import cache
from django.urls import reverse

from accounts.models import User
from accounts.setup import first_admin_path
from leagues.models import Role
from leagues.services import people
from tests.support.world import account, browser_of, fresh, text

PASSWORD = {"password1": "a long pass phrase", "password2": "a long pass phrase"}


@pytest.mark.database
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


def test_a_reset_link_expires_after_three_days(site, clock):
    account("Forgetful")
    admin = browser_of(User.objects.create_superuser("admin"))
    path = admin.post(reverse("issue_reset_link"), {"username": "forgetful"}).context["path"]
    clock.shift(timedelta(days=3))
    assert browser_of(None).get(path, follow=True).context["validlink"]
    clock.shift(timedelta(seconds=1))
    assert "This link has been used" in text(browser_of(None).get(path, follow=True))


@pytest.mark.database
def test_a_site_closed_to_sign_ups_admits_the_invited(world):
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


def sign_in(login, password="a wrong one", address="192.0.2.1", **headers):
    form = {"login": login, "password": password}
    response = browser_of(None).post(reverse("account_login"), form, headers=headers, REMOTE_ADDR=address)
    return "in" if response.status_code == 302 else "barred" if "Too many" in text(response) else "wrong"


def test_an_accounts_limit_holds_under_any_address_host_or_spelling(site):
    User.objects.create_user("iris", password="the right one")
    for nth, login in enumerate(("iris", "IRIS", " Iris ", "ıris", "iriſ")):
        assert sign_in(login, address=f"192.0.2.{nth}", Host=f"localhost:{8000 + nth}") == "wrong"
    assert (sign_in("iris", "the right one", "192.0.2.99"), sign_in("another")) == ("barred", "wrong")


def test_many_other_counts_do_not_push_out_an_accounts(site):
    assert [sign_in("target") for _ in range(6)][-2:] == ["wrong", "barred"]
    cache.set_many({f"other-{nth}": 1 for nth in range(400)})
    assert sign_in("target") == "barred"


@pytest.mark.parametrize(("proxies", "neighbour"), [(0, "barred"), (1, "wrong")])
def test_an_addresss_limit_believes_only_the_sites_own_proxy(site, settings, proxies, neighbour):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    tries = [sign_in(f"user-{nth}", **{"X-Forwarded-For": f"198.51.100.{nth}, 203.0.113.7"}) for nth in range(11)]
    assert tries == ["wrong"] * 10 + ["barred"]
    assert sign_in("someone", **{"X-Forwarded-For": "203.0.113.8"}) == neighbour


@pytest.mark.parametrize("forwarded", ["203.0.113.7", "nonsense, 203.0.113.7"])
def test_a_request_that_skipped_a_proxy_can_sign_in(site, settings, forwarded):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    User.objects.create_user("near", password="the right one")
    assert sign_in("near", "the right one", **{"X-Forwarded-For": forwarded}) == "in"


def test_a_session_cannot_try_passwords_without_end(site):
    user = User.objects.create_user("target", password="the right one")
    client = browser_of(user)
    for _ in range(5):
        assert "not your password" in text(client.post(reverse("erase_account"), {"password": "a wrong one"}))
    assert "Too many attempts" in text(client.post(reverse("erase_account"), {"password": "the right one"}))
    change = {"oldpassword": "the right one", **PASSWORD}
    assert client.post(reverse("account_change_password"), change).status_code == 429
    assert User.objects.get().check_password("the right one")


def test_the_django_admin_takes_no_guess_at_a_password(site):
    admin = browser_of(User.objects.create_superuser("admin"))
    response = admin.post(reverse("admin:password_change"), {"old_password": "a wrong one"})
    assert response.url == reverse("account_change_password")


@pytest.mark.parametrize(("route", "most"), [("account_login", 30), ("account_signup", 20)])
def test_an_address_can_only_knock_so_often(site, settings, route, most):
    settings.OPEN_SIGNUP = True
    client = browser_of(None)
    assert [client.post(reverse(route)).status_code for _ in range(most + 1)] == [200] * most + [429]


ELSEWHERE = [
    "https://elsewhere.example/",
    "//elsewhere.example",
    "/\\elsewhere.example",
    "///elsewhere.example",
    "http://testserver@elsewhere.example/",
    "http:elsewhere.example",
    "javascript:alert(1)",
    "http://localhost/",
    "http://[",
]


@pytest.mark.parametrize(
    ("route", "form", "home"),
    [
        ("account_login", {"login": "someone", "password": "the right one"}, "/"),
        ("account_signup", PASSWORD, "/"),
        ("account_logout", {}, "/"),
        ("account_change_password", {"oldpassword": PASSWORD["password1"], **PASSWORD}, "/accounts/"),
        ("set_language", {"language": "fr"}, "/"),
    ],
)
def test_next_is_followed_only_within_the_site(site, settings, route, form, home):
    settings.OPEN_SIGNUP = True
    User.objects.create_user("someone", password="the right one")
    member = User.objects.create_user("member", password=PASSWORD["password1"])
    for nth, (target, reached) in enumerate([*((address, home) for address in ELSEWHERE), ("/rules/", "/rules/")]):
        cache.clear()
        client = browser_of(None if route in ("account_login", "account_signup") else fresh(member))
        assert client.post(reverse(route), form | {"next": target, "username": f"new-{nth}"}).url == reached, target


def test_a_referer_or_the_admins_door_never_leads_off_the_site(world):
    client, url = browser_of(world.boss), world.match("AB").file().url("assign")
    admin = browser_of(User.objects.create_superuser("admin"))
    for target in ELSEWHERE:
        assert client.post(url, headers={"Referer": target}).url == world.url("league")
        assert client.post(reverse("set_language"), headers={"Referer": target}).url == "/"
        assert admin.get("/admin/login/", {"next": target}).url == "/admin/"
    assert client.post(url, headers={"Referer": "http"}).url == world.url("league")
    assert client.post(url, headers={"Referer": "http://testserver/rules/"}).url == "http://testserver/rules/"


def test_an_admin_cannot_lock_himself_out(site):
    admin = User.objects.create_superuser("admin")
    browser_of(admin).post(reverse("admin:accounts_user_change", args=[admin.pk]), {"username": "renamed"})
    assert User.objects.values_list("username", "is_active", "is_superuser").get() == ("renamed", True, True)


def test_one_box_makes_and_unmakes_an_admin(site):
    admin, other = browser_of(User.objects.create_superuser("admin")), User.objects.create(username="other")
    for box, status in (({"is_superuser": "on"}, 200), ({}, 403)):
        admin.post(reverse("admin:accounts_user_change", args=[other.pk]), {"username": "other", "is_active": 1, **box})
        assert browser_of(other).get("/admin/", follow=True).status_code == status


def test_an_admin_adds_an_account_with_a_name_and_a_password(site):
    admin, secret = browser_of(User.objects.create_superuser("admin")), "a long enough one"
    admin.post(reverse("admin:accounts_user_add"), {"username": "new", "password1": secret, "password2": secret})
    assert User.objects.get(username="new").check_password(secret)

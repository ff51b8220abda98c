"""Who may sign up, and who may found a league."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.conf import settings as django_settings
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from accounts.models import User
from exchange.personal import erase
from leagues import limits
from leagues.errors import Refused
from leagues.models import FounderInvitation, League, Role
from leagues.services import founders, people
from leagues.services.leagues import found_league
from rig import servers
from tests.support.world import account, browser_of, found, fresh, text
from tests.whistlebook.test_running import run

SIGN_UP = {"username": "newcomer", "password1": "a long pass phrase", "password2": "a long pass phrase"}
UNDECIDED = {"name": "Cup", "time_zone": "UTC", "server_dice": "on", "edition_key": "crp", "thresholds": "crp"}
LEAGUE = UNDECIDED | {"is_public": "off"}


@pytest.fixture
def admin(site):
    return User.objects.create_superuser("admin")


def offers(client, page, route):
    return f'href="{reverse(route)}' in client.get(reverse(page)).content.decode()


def can_found(user):
    """The home page's offer and the form's answer must agree."""
    client = browser_of(user)
    is_offered = offers(client, "home", "new_league")
    status = client.post(reverse("new_league"), LEAGUE | {"name": f"Cup {League.objects.count()}"}).status_code
    assert status == (302 if is_offered else 403)
    return is_offered


@pytest.mark.database
def test_by_default_a_stranger_cannot_sign_up_and_is_told_how_to_get_in(site):
    visitor = browser_of(None)
    assert "By invitation only" in text(visitor.post(reverse("account_signup"), SIGN_UP))
    assert not User.objects.exists()
    for page in ("home", "account_login"):
        assert not offers(visitor, page, "account_signup")
        assert "invitation link" in text(visitor.get(reverse(page)))


def test_the_invited_are_offered_an_account_and_led_back_to_their_invitation(site):
    link, visitor = people.invite(found(), Role.COACH).get_absolute_url(), browser_of(None)
    visitor.get(link)
    assert offers(visitor, "account_login", "account_signup")
    assert visitor.post(reverse("account_signup"), SIGN_UP).url == link


def test_the_host_opens_sign_up_and_founding_each_on_its_own(site, settings):
    settings.OPEN_SIGNUP = True
    assert offers(browser_of(None), "home", "account_signup")
    assert browser_of(None).post(reverse("account_signup"), SIGN_UP).url == "/"
    assert not can_found(account("newcomer"))
    settings.OPEN_FOUNDING = True
    assert can_found(account("newcomer"))


def test_being_named_a_commissioner_gives_no_right_to_found(site):
    deputy = people.join(account("deputy"), people.invite(found(), Role.COMMISSIONER)).user
    assert not can_found(deputy)
    assert b"Ask an admin" in browser_of(deputy).get(reverse("new_league")).content
    with pytest.raises(PermissionDenied):
        found_league(deputy, League(name="Mine", game_key="blood-bowl"), [])


@pytest.mark.database
def test_an_admin_founds_allows_and_withdraws(admin):
    client, ann = browser_of(admin), account("Ann")
    assert (can_found(admin), can_found(ann), offers(client, "profile", "founders")) == (True, False, True)
    assert "No account has this username" in text(client.post(reverse("founders"), {"username": "Anne"}))
    assert "Ann may now create leagues" in text(client.post(reverse("founders"), {"username": "ann"}, follow=True))
    assert can_found(ann)
    client.post(reverse("withdraw_founder", args=[ann.pk]))
    assert (can_found(ann), ann.memberships.get().role) == (False, Role.COMMISSIONER)


def test_a_link_brings_in_one_founder_who_had_no_account(admin):
    page = browser_of(admin).post(reverse("invite_founder"), follow=True)
    link, visitor = re.search(r'value="http://[^/]+(/[^"]+)"', page.content.decode())[1], browser_of(None)
    assert "Made by admin on" in text(page)
    assert "Create an account" in text(visitor.get(link))
    assert visitor.post(reverse("account_signup"), SIGN_UP).url == link
    assert visitor.post(link).url == reverse("new_league")
    assert can_found(account("newcomer"))
    assert browser_of(account("second")).post(link).status_code == 404


@pytest.mark.database
def test_a_founders_link_is_spent_once_and_not_by_an_admin_who_tries_it(admin):
    link = founders.invite(admin)
    founders.accept(admin, link)
    founders.accept(account("first"), fresh(link))
    with pytest.raises(Refused, match="used or revoked"):
        founders.accept(account("second"), link)


@pytest.mark.database
@pytest.mark.parametrize("loss", ["revoked", "withdrawn", "unticked", "erased"])
def test_a_founders_link_ends_when_it_is_revoked_or_someone_loses_the_right(admin, loss):
    ann, link, client = User.objects.create(username="ann", is_founder=True), founders.invite(admin), browser_of(admin)
    {
        "revoked": lambda: client.post(reverse("revoke_founder_link", args=[link.pk])),
        "withdrawn": lambda: client.post(reverse("withdraw_founder", args=[ann.pk])),
        "unticked": lambda: client.post(
            reverse("admin:accounts_user_change", args=[ann.pk]), {"username": "ann", "is_active": "on"}
        ),
        "erased": lambda: erase(ann),
    }[loss]()
    assert browser_of(account("alias")).post(link.get_absolute_url()).status_code == 404


def test_founders_links_have_a_limit(admin, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_INVITATIONS", 1)
    founders.invite(admin)
    assert "The limit is reached" in text(browser_of(admin).post(reverse("invite_founder"), follow=True))
    assert FounderInvitation.objects.count() == 1


@pytest.mark.parametrize(("answer", "is_public"), [("on", True), ("off", False)])
def test_a_founder_has_to_choose_public_or_private(admin, answer, is_public):
    client = browser_of(admin)
    for page in (client.get(reverse("new_league")), client.post(reverse("new_league"), UNDECIDED)):
        radios = re.findall(r'<input type="radio" name="is_public"[^>]*>', page.content.decode())
        assert ["checked" in radio for radio in radios] == [False, False]
    assert ("Choose public or private" in text(page), League.objects.exists()) == (True, False)
    client.post(reverse("new_league"), UNDECIDED | {"is_public": answer})
    assert League.objects.get().is_public == is_public


@pytest.mark.server
@pytest.mark.database
def test_whoever_ran_a_league_on_an_open_site_keeps_the_right_and_its_links(tmp_path):
    """The backup dates from when any account could found a league. Restoring it migrates it, as an upgrade does."""
    env = servers.site_env(WHISTLEBOOK_DATA=tmp_path, PYTHONPATH=servers.ROOT)
    code = """import json; print(json.dumps([
        sorted(user.username for user in User.objects.all() if user.may_found),
        list(Invitation.objects.values_list("role", "author", "made_at")),
    ]))"""
    with ExitStack() as stack:
        if django_settings.REDIS_URL:
            env["DATABASE_URL"] = stack.enter_context(servers.postgres(servers.free_port()))
        restored = run(env, "restore", Path(__file__).parent / "data" / "open_site.backup")
        assert restored.returncode == 0, restored.stderr
        founding, links = json.loads(run(env, "shell", "--verbosity", "0", "-c", code).stdout)
    assert (founding, links) == (["boss", "deputy"], [["coach", None, None], ["commissioner", None, None]])

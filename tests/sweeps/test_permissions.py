"""Every URL, asked for by every role."""

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import path, reverse

from tests.duels.club import Club
from tests.support.routes import CAMPAIGN, DUELS, EVERYONE, IN_LEAGUE, MEMBERS, PUTS, ROUTES, Stage, route_names
from tests.support.world import browser_of, found, program_of, without_contexts
from tests.warbands.campaign import Campaign

urlpatterns = [path("forgotten/", lambda request: HttpResponse("open"))]
GONE_MEANS_DONE = ("revoke", "remove_member", "undo_draw", "dismiss_notice")  # As after a second tap.


def send(client, method, name, url, data, htmx=False):
    """Make a request, then undo it. Returns the response and whether it wrote to a league."""
    options = {"content_type": "application/json"} if name.startswith("api:") and method == "post" else {}
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    statements = []

    method = "put" if name in PUTS and method == "post" else method

    def record(execute, sql, *args):
        if sql.startswith("ROLLBACK TO "):  # As an import's preview ends.
            del statements[statements.index(sql.removeprefix("ROLLBACK TO ")) :]
        statements.append(sql)
        return execute(sql, *args)

    with transaction.atomic(), connection.execute_wrapper(record), without_contexts():
        response = getattr(client, method)(url, data, headers={"HX-Request": "true"} if htmx else {}, **options)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    writes = [sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE"))]
    return response, any(
        f'"{app}_' in sql
        for sql in writes
        for app in ("leagues", "ledger", "teams", "referees", "shootout", "warbands", "duels", "exchange")
    )


def outcome(response):
    if response.status_code == 401 or (
        response.status_code == 302 and response.url.startswith("/accounts/login/?next=")
    ):
        return "sign in"
    return "through" if response.status_code in (200, 201, 204, 302) else response.status_code


def expected(name, allowed, role, is_public):
    if role not in MEMBERS and not is_public and (name in IN_LEAGUE or (name, role) == ("match_link", "outsider")):
        return 404
    if role in allowed:
        return "through"
    return ROUTES[name].refusal or ("sign in" if role == "anonymous" else 403)


def test_the_table_lists_every_url():
    assert {name for name in route_names() if not name.startswith("admin:")} == set(ROUTES)


@pytest.mark.sweep
@pytest.mark.parametrize("is_public", [True, False], ids=["public", "private"])
@pytest.mark.parametrize("roles", [sorted(EVERYONE)[::2], sorted(EVERYONE)[1::2]], ids="-".join)
def test_each_role_gets_what_the_table_says_and_nothing_else_writes(site, roles, is_public):
    stage = Stage(is_public=is_public)  # Slow to build, and each request is undone, so several roles share it.
    assert {role: departures_from_the_table(stage, role, is_public) for role in roles} == {role: [] for role in roles}


def departures_from_the_table(stage, role, is_public):
    client, wrong = program_of(stage.people[role]), []
    for name, route in ROUTES.items():
        data = stage.data(name)
        for method in ("get", "post"):
            allowed = getattr(route, method)
            response, wrote = send(client, method, name, stage.url(name), data)
            may_write = method == "post" and role in (allowed or ())
            if allowed is not None and outcome(response) != expected(name, allowed, role, is_public):
                wrong.append((method, name, outcome(response)))
            if not may_write and (wrote or send(client, method, name, stage.url(name), data, htmx=True)[1]):
                wrong.append((method, name, "wrote"))
            is_secret = not is_public and role not in MEMBERS and name != "join"
            if is_secret and any(
                secret in response.getvalue() for secret in (b"Test League", b"Team A", b"Band A", b"Fighter A")
            ):
                wrong.append((method, name, "leaked"))
    return wrong


@pytest.mark.database
@pytest.mark.sweep
def test_the_tables_requests_do_write_when_they_are_allowed(site):
    """Otherwise the test above would prove nothing by finding no write."""
    stage = Stage()
    client = program_of(stage.people["admin"])
    idle = {
        name
        for name, route in IN_LEAGUE.items()
        if route.post and not send(client, "post", name, stage.url(name), stage.data(name))[1]
    }
    # A check, a form that needs a file, two forms that need ids, and a notice that is its coach's alone.
    assert idle == {"audit", "content_import", "draw", "new_team", "dismiss_notice"}


@pytest.mark.sweep
def test_an_id_from_another_league_finds_nothing(site):
    stage, leagues = Stage(), (found("Own"), Campaign(name="Own campaign").boss, Club(name="Own club").boss)
    client = program_of(leagues[0])
    for name, route in IN_LEAGUE.items():
        own = leagues[2 if name in DUELS else name in CAMPAIGN]
        for method in ("get", "post") if set(route.args) - {"table", "listing", "star"} else ():
            if getattr(route, method):
                response, wrote = send(client, method, name, stage.url(name, own.league.slug), route.data)
                assert not wrote, name
                assert response.status_code == (302 if name in GONE_MEANS_DONE else 404), name


def test_one_games_pages_are_not_in_anothers_league(site):
    stage = Stage()
    client, league, campaign = browser_of(stage.world.boss), stage.world.league.slug, stage.campaign.league.slug
    urls = [stage.url(name, league) for name in ("warbands", "new_warband", "prisoners", "fallen", "fighters")]
    urls += [stage.url(name, campaign) for name in ("teams", "build_team", "corps", "house_rules", "shootouts")]
    assert {client.get(url).status_code for url in urls} == {404}


@pytest.mark.urls(__name__)
def test_a_view_that_declares_no_access_is_closed(site, settings):
    settings.TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates"}]
    assert browser_of(None).get("/forgotten/").status_code == 403


@pytest.mark.database
@pytest.mark.sweep
def test_the_django_admin_is_for_admins_and_cannot_write_league_data(site):
    stage = Stage()
    client = browser_of(stage.people["admin"])
    shown = [model for model in apps.get_models() if admin.site.is_registered(model)]
    assert {"Entry", "Roll", "Referee", "Player", "Team", "User"} <= {model.__name__ for model in shown}
    for model in shown:
        route, row = f"admin:{model._meta.app_label}_{model._meta.model_name}", model.objects.first()
        listing, change = reverse(f"{route}_changelist"), reverse(f"{route}_change", args=[row.pk])
        assert [client.get(url).status_code for url in (listing, change)] == [200, 200]
        assert client.post(reverse(f"{route}_delete", args=[row.pk]), {"post": "yes"}).status_code == 403
        client.post(listing, {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"})
        assert model.objects.filter(pk=row.pk).exists()
        if model.__name__ != "User":
            assert [client.post(url, {"xp": 999}).status_code for url in (change, reverse(f"{route}_add"))] == [
                403,
                403,
            ]
        for role in EVERYONE - {"admin"}:
            assert browser_of(stage.people[role]).get(listing).url.startswith("/admin/login/")
    assert browser_of(None).get("/admin/login/").url.startswith("/accounts/login/")

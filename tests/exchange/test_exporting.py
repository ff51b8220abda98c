import csv
import io
import json
import re

import pytest
from django.apps import apps
from django.urls import reverse

from accounts.models import Token, User
from accounts.tokens import issue
from exchange.exports import archive
from leagues.exports.catalogue import listings_of
from leagues.models import Invitation, League, Member, Role
from leagues.services import people
from leagues.services.audit import verify_league
from ledger.models import Entry, Roll
from news.subscribing import choose
from rig import servers
from teams.services.rosters import name_team
from tests.exchange.files import bring, campaign
from tests.support.routes import Stage
from tests.support.world import World, browser_of, found, fresh, text
from tests.warbands.campaign import Campaign
from warbands.services import recruiting

NAMES = ["Blåbär Ödlor", "Łukasz", "Grum's Gitz & Co", "<b>x</b>", "=1+1", "'=1+1", 'a;b,"c"', "-", "@x"]


def sheet(boss, key, language="en"):
    url = reverse("spreadsheet", args=[boss.league.slug, key])
    return browser_of(boss).get(url, headers={"Accept-Language": language}).content


def rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize(("edition", "language"), [("bb2025", "en"), ("bb2025", "fr"), ("crp", "fr")])
def test_a_league_exported_then_imported_exports_the_same(loaded, edition, language):
    world = World(edition=edition, time_zone="America/Montreal", ban_after=1)
    for letter, name in zip("ABCD", NAMES[2:], strict=False):
        name_team(
            world.boss,
            world.teams[letter],
            name,
            {world.player(f"{letter}{n}").pk: name for n, name in enumerate(NAMES, 1)},
        )
    match = world.match("AB").scores("A9", "A9").hurt("B1", "block", "A2", result="niggling")
    match.tap("send-off", "A3", "referee")
    match.play(days_ago=9, referee=world.referee, turns_near=30)
    if edition != "crp":
        world.learn("A9", "block")
    world.set("A4", ST=4, MA=5, hatreds=["Elf"] * (edition != "crp"))
    world.match("CD").forfeited_by("D")
    other = found("Other", edition=edition, time_zone="America/Montreal")
    keys = ("teams", "players", "referees", "fixtures")
    for key in keys:
        bring(other, sheet(world.boss, key, language))
    for key in (*keys[:3], "standings"):
        assert rows(sheet(other, key)) == rows(sheet(world.boss, key)), key
    without_referee = [
        [[*row[:-3], *row[-2:]] for row in rows(sheet(actor, "fixtures"))] for actor in (other, world.boss)
    ]
    assert without_referee[0] == without_referee[1]
    assert [bring(world.boss, sheet(world.boss, key, language)).added for key in keys] == [0] * 4
    cells = [cell for key in keys for row in rows(sheet(world.boss, key)) for cell in row]
    assert [cell for cell in cells if cell.startswith(("=", "+", "@")) or re.match(r"-(?!\d+$)", cell)] == []


@pytest.mark.database
def test_seasons_exported_then_imported_keep_their_order_though_the_latest_has_no_date_yet(loaded):
    world, other = World(), found("Other")
    world.match("AB").play(days_ago=9)
    first, (home, away) = world.league.seasons.get().name, (world.teams[letter].name for letter in "AB")
    bring(world.boss, f"Season,Home,Away\nComing,{home},{away}".encode())
    bring(world.boss, f"Season,Home,Away,Score,Date\nLong ago,{home},{away},1-0,2001-05-06".encode())
    for key in ("teams", "fixtures"):
        bring(other, sheet(world.boss, key))
    for league in (world.league, other.league):
        assert [season.name for season in league.seasons.all()] == ["Coming", first, "Long ago"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_campaign_exported_then_imported_exports_the_same(loaded, language):
    camp = Campaign().buy("A1", "sword").buy("AG", "axe").recruit("AO", "hired_ogre_bodyguard").note("AG", xp=2)
    camp.decide("AG", "advance", 5, 6, "list:combat", "list:speed")
    recruiting.rename(camp.boss, camp.teams["C"], "=1+1", {camp["C1"].id: "Grum's Gitz & Co"})
    camp.fight("ABC", B0=12, A1=(16, 3, 25, 1, 23, 1, 56, 6), A2=(35, 3), C2=22)
    camp.note("A", shards=3, item="sword", count=2)
    other = campaign()
    for key in ("warriors", "fixtures"):
        bring(other, sheet(camp.boss, key, language))
    for key in ("warriors", "standings"):
        assert rows(sheet(other, key)) == rows(sheet(camp.boss, key)), key


@pytest.mark.database
def test_every_listing_has_a_spreadsheet_with_rows_as_wide_as_its_headings(site):
    stage = Stage()
    for boss in (stage.world.boss, stage.campaign.boss, stage.club.boss):
        for key in listings_of(boss.league):
            content = sheet(boss, key)
            assert content.startswith(b"\xef\xbb\xbf"), key
            assert len({len(row) for row in rows(content)}) == 1, key


def test_a_leagues_json_has_its_whole_ledger_and_dice_and_no_secret_or_other_league(site):
    stage = Stage()
    world = stage.world
    secrets = [
        issue(world.boss.user, "Bot"),
        Token.objects.get().digest,
        choose(world.boss.user, "a@example.org", "en", []).calendar_secret,
    ]
    secrets += ["a@example.org", "Elsewhere", "Band A", *Invitation.objects.values_list("token", flat=True)]
    content = b"".join(browser_of(world.boss).get(world.url("league_archive")).streaming_content).decode()
    found = json.loads(content)
    assert (found["format"], found["version"], [secret for secret in (*secrets, "password") if secret in content]) == (
        "whistlebook-league",
        2,
        [],
    )
    for label, model in (("ledger.entry", Entry), ("ledger.roll", Roll)):
        assert [row["id"] for row in found["tables"][label]] == sorted(
            row.pk for row in model.objects.filter(league=world.league)
        )
    assert {"id": world.boss.user.pk, "username": "boss"} in found["accounts"]


def test_every_table_is_in_a_leagues_json_or_known_not_to_be_and_the_docs_name_each():
    ours = [
        model
        for model in apps.get_models()
        if (servers.ROOT / model._meta.app_label / "models.py").exists() or model._meta.app_label == "leagues"
    ]
    exported = {model._meta.label_lower for model in archive.tables()}
    outside = {model._meta.label_lower for model in ours} - exported
    of_the_site = {"accounts.user", "accounts.token", "news.subscriber", "leagues.founderinvitation"}
    assert outside == archive.LEFT_OUT | of_the_site
    manual = (servers.ROOT / "docs" / "exporting.md").read_text()
    assert [label for label in exported if f"`{label}`" not in manual] == []


def test_an_account_is_exported_without_its_secrets(world):
    user = world.coaches["A"].user
    secret = choose(user, "a@example.org", "en", []).calendar_secret
    issue(user, "Bot")
    world.match("AB").play()
    content = browser_of(user).get(reverse("export_account")).content.decode()
    found = json.loads(content)
    assert (found["account"]["username"], found["tables"]["news.subscriber"][0]["address"]) == (
        "coach-A",
        "a@example.org",
    )
    assert (len(found["tables"]["leagues.revision"]), found["tables"]["leagues.competitor"][0]["name"]) == (1, "Team A")
    assert [hidden for hidden in (secret, Token.objects.get().digest, "password") if hidden in content] == []


def erase(user, password="right"):
    user.set_password("right")
    user.save()
    return browser_of(user).post(reverse("erase_account"), {"password": password}, follow=True)


def test_an_erased_account_leaves_no_name_and_the_leagues_history_stays(world):
    user, match = world.coaches["A"].user, world.match("AB").scores("A9").play()
    choose(user, "a@example.org", "en", [])
    token, before = issue(user, "Bot"), (Entry.objects.count(), world.points())
    assert "This is not your password." in text(erase(user, "wrong"))
    assert "Your account has been erased." in text(erase(user))
    everything = json.dumps([list(model.objects.values()) for model in apps.get_models()], default=str)
    assert [trace for trace in ("coach-A", "a@example.org", "Bot") if trace in everything] == []
    assert ((Entry.objects.count(), world.points()), verify_league(world.league)) == (before, [])
    assert f"Filed by Erased account {user.pk}." in text(browser_of(None).get(match.url()))
    assert browser_of(None).get("/api/v1/leagues", headers={"Authorization": f"Bearer {token}"}).status_code == 401


@pytest.mark.database
def test_the_last_commissioner_or_admin_has_to_name_another_first(world):
    assert "only commissioner of Test League" in text(erase(world.boss.user))
    people.change_role(world.boss, world.coaches["A"].member, Role.COMMISSIONER)
    User.objects.filter(pk=world.boss.user.pk).update(is_superuser=True)
    assert "only admin" in text(erase(fresh(world.boss.user)))
    User.objects.create(username="other", is_superuser=True)
    erase(fresh(world.boss.user))
    assert (
        fresh(world.boss.user).is_superuser,
        Member.objects.filter(name="boss").count(),
        League.objects.count(),
    ) == (False, 0, 1)

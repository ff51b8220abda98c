"""Run in a site of its own by `test_backup.py`."""

import json

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission

from accounts.tokens import issue
from exchange.backups.backup import LEFT_OUT
from leagues.access import Actor
from leagues.models import Format
from leagues.services.leagues import delete_league
from news.models import Postmark
from referees.services import answers, assignments
from shootout.services.agreement import agree
from tests.support.routes import Stage
from tests.support.world import World, found


def fill():
    """Something in every table."""
    from allauth.account.models import EmailAddress, EmailConfirmation

    stage = Stage()
    world, camp, admin = stage.world, stage.campaign, stage.people["admin"]
    match = world.match("AD")
    assignments.assign(world.boss, match.fixture, world.referee)
    answers.accept(world.boss, world.referee, match.fixture)
    assignments.mark(world.boss, match.fixture, is_key=True)
    agree(world.boss, match.fixture, match.fixture.competitors[0], agrees=True)
    world.referee.absences.create(first="2040-01-01", last="2040-01-02")
    world.referee.interests.create(competitor=world.teams["H"])
    camp.decide("A", "explore", 1)
    camp.battle("ABC").type(**{f"wound_{camp['A1'].id}": 3}).file().approved_by("B")
    other = World(
        ["human"] * 5, {"format": Format.SWISS, "divisions": ["North"]}, name="Blåbär Ödlor", tracks_players=False
    )
    other.draw("Cup", format=Format.KNOCK_OUT)
    restated = World(name="Restated")
    first = restated.match("AB").hurt("A1", result="dead").play(days_ago=2)
    restated.match("AC").play(days_ago=1)
    first.correcting("casualty").correct()
    issue(admin, "Bot")
    Postmark.objects.create(league=world.league, version="0")
    group = Group.objects.create(name="Unused")
    for many in (group.permissions, admin.user_permissions):
        many.add(Permission.objects.first())
    admin.groups.add(group)
    LogEntry.objects.log_actions(admin.pk, [admin], 2)
    EmailConfirmation.create(EmailAddress.objects.create(user=admin, email="a@example.org"))
    delete_league(Actor.of(admin, found("Deleted").league), "Deleted")


def show():
    """Read by the ORM, not by the code under test. A restore renews each league's version."""
    models = (model for model in apps.get_models(include_auto_created=True) if model._meta.label_lower not in LEFT_OUT)
    rows = {model._meta.label_lower: list(model._base_manager.order_by("pk").values()) for model in models}
    for league in rows["leagues.league"]:
        del league["version"]
    print(json.dumps(rows, default=lambda value: repr(bytes(value) if isinstance(value, memoryview) else str(value))))  # noqa: T201

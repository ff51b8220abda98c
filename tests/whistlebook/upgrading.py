"""Run in a site of its own by `test_upgrade.py`: go back to the first schema, load an example league, and migrate."""

import json
from pathlib import Path

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from leagues.access import Actor
from leagues.models import Entrant, League, Revision
from leagues.reports.drafts import open_draft
from leagues.reports.planner import difference
from leagues.services import corrections, reports
from teams.models import Team
from teams.report.events import DraftEvent, event_taps
from teams.services import events
from tests.support.world import browser_of

FIRST = [(app, "0001_initial") for app in ("accounts", "leagues", "ledger", "teams", "referees")]


def load():
    apps = MigrationExecutor(connection).migrate(FIRST).apps
    with transaction.atomic():
        for line in (Path(__file__).parent / "data" / "first_format.jsonl").read_text().splitlines():
            row = json.loads(line)
            model = apps.get_model(row["model"])
            values = {
                field.attname: row["fields"][field.name]
                for field in model._meta.local_fields
                if field.name in row["fields"]
            }
            model(pk=row["pk"], **values).save_base(raw=True)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)


def load_and_migrate():
    load()
    call_command("migrate", verbosity=0)


def use():
    """What the upgraded league shows, and what correcting and going on with it does."""
    league = League.objects.get()
    boss = Actor.of(league.members.get(name="boss").user, league)
    first, second, filed = (revision.fixture for revision in Revision.objects.order_by("played_at"))
    client = browser_of(boss)
    pages = [
        *(row.get_absolute_url() for row in [*league.fixtures.all(), *league.referees.all(), *Team.objects.all()]),
        *(reverse(name, args=[league.slug]) for name in ("league", "table", "audit", "leaders", "graveyard", "dice")),
        *(reverse(name, args=[league.slug, first.round_id]) for name in ("board", "proposal")),
        *(reverse(name, args=[league.slug, first.round.season_id]) for name in ("season", "scoring", "play_offs")),
        *(reverse(name, args=[league.slug, first.pk]) for name in ("print_match", "void")),
        reverse("after_match", args=[league.slug, first.pk, Team.objects.get(name="Team B").pk]),
    ]
    found = {"statuses": sorted({client.get(url, SERVER_NAME="localhost").status_code for url in pages})}
    found["on_books"] = [len(team.on_books) for team in Team.objects.all()]
    found["points kept"] = all(entrant.points == 3 * entrant.won + entrant.drawn for entrant in Entrant.objects.all())
    found["points kept"] &= Entrant.objects.filter(points__gt=0).exists()
    reports.confirm(boss, filed, 1)
    found["changed by an empty correction"] = 0
    for fixture in (second, first):
        corrections.begin(boss, fixture)
        found["changed by an empty correction"] += len(difference(fixture, open_draft(fixture).sheet()).entries)
    events.remove(boss, first, DraftEvent.of(event_taps(first.report).get(data__injury__result="dead")))
    corrections.correct(boss, first, "He lived.")
    found["corrected"] = list(league.entries.filter(cause="correction").values_list("kind", flat=True))
    corrections.void(boss, second, "Never played.")
    found["struck_off"] = league.referees.get().struck_off
    return found

from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from leagues.models import League
from leagues.services.audit import verify_league
from ledger.commands import LongCommand
from ledger.models import Entry
from ledger.verify import seal_differences


class Command(LongCommand):
    help = "Recompute every figure from the ledger and list what differs. Add --demo for the example leagues."

    def handle(self, *args: Any, **options: Any) -> None:
        if Entry._meta.db_table not in connection.introspection.table_names():
            raise CommandError(
                f"This database holds no site yet. Start one with `whistlebook serve{' --demo' * settings.DEMO}`."
            )
        leagues = list(League.objects.all())
        differences = seal_differences()
        for league in leagues:
            differences += [f"{league.slug}: {each}" for each in verify_league(league)]
        for difference in differences:
            self.stdout.write(difference)
        if differences:
            raise CommandError(f"{len(differences)} difference(s).")
        self.stdout.write(f"All agrees: {Entry.objects.count()} entries in {len(leagues)} league(s).")

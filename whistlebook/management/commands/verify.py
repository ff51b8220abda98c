from typing import Any

from django.core.management import CommandError

from exchange.backups import data_folder
from exchange.db import integrity
from exchange.db.status import damaged, explained_errors, no_site, table_names
from leagues.models import League
from leagues.services.audit import verify_league
from ledger.commands import LongCommand
from ledger.models import Entry
from ledger.verify import seal_differences


class Command(LongCommand):
    help = "Look for damage in the database, then list each figure that differs from the ledger. It takes --demo."

    @explained_errors()
    def handle(self, *args: Any, **options: Any) -> None:
        data_folder.require_not_moved()
        if Entry._meta.db_table not in table_names():
            raise no_site()
        if damage := integrity.damage():
            raise damaged("\n".join(damage))
        leagues = list(League.objects.all())
        differences = seal_differences()
        for league in leagues:
            differences += [f"{league.slug}: {difference}" for difference in verify_league(league)]
        for difference in differences:
            self.stdout.write(difference)
        if differences:
            raise CommandError(f"{len(differences)} difference(s).")
        self.stdout.write(f"All agrees: {Entry.objects.count()} entries in {len(leagues)} league(s).")

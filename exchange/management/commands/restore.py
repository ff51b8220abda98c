from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser, call_command

from exchange.backups.restore import restore
from exchange.db.status import database_name, explained_errors
from ledger.commands import LongCommand


class Command(LongCommand):
    help = "Fill this site's database from a backup, of either database and of this release or an earlier one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the accounts and leagues that it has")
        parser.add_argument("--no-backup", action="store_false", dest="backup", help="do not save what it replaces")

    @explained_errors()
    def handle(self, *args: Any, file: Path, overwrite: bool, backup: bool, **options: Any) -> None:
        try:
            rows = restore(file, self.stdout.write, overwrite=overwrite, backup=backup)
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from error
        self.stdout.write(f"Restored {rows} rows into {database_name()}. Everyone has to sign in again.")
        call_command("verify", stdout=self.stdout, stderr=self.stderr, verbosity=options["verbosity"])

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from exchange.backups import data_folder
from exchange.backups.backup import back_up
from exchange.db.status import database_name, explained_errors
from ledger.commands import LongCommand


class Command(LongCommand):
    help = "Write the whole site to one file. It is safe while the site is serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    @explained_errors()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        data_folder.require_not_moved()
        try:
            rows = back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Backed up {rows} rows from {database_name()} to {file}.")
        self.stdout.write("It holds password hashes: keep it private.")

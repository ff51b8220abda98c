from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from exchange.backup import BackupError, back_up
from ledger.commands import LongCommand


class Command(LongCommand):
    help = "Write the whole site to one file. It is safe while the site is serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        counts: list[int] = []
        try:
            back_up(file, lambda table, rows: counts.append(rows))
        except BackupError as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Backed up {sum(counts)} rows to {file}. It holds password hashes: keep it private.")

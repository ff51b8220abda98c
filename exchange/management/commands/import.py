import json
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from exchange import limits
from exchange.importers.checking import check
from exchange.parsers.dates import DateOrder
from exchange.parsers.encodings import CHOICES
from exchange.parsers.headings import SheetKind
from exchange.parsers.parsed_file import Unreadable
from ledger.commands import LongCommand


class Command(LongCommand):
    help = "Read a file as a league's import page would, store nothing, and print what it says as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--check", action="store_true")
        parser.add_argument("--dates", choices=list(map(str, DateOrder)), help="for dates that read either way round")
        parser.add_argument("--holds", choices=list(map(str, SheetKind)), help="for a sheet whose headings do not say")
        parser.add_argument("--encoding", choices=list(CHOICES), help="for a text file whose accents come out wrong")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not options["check"]:
            raise CommandError("Add --check. To store a file, use the league's Import page, which can ask about it.")
        try:
            with file.open("rb") as source:
                content = source.read(limits.FILE_SIZE + 1)
            found = check(content, file.name, options["dates"], options["holds"], options["encoding"])
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except Unreadable as error:
            raise CommandError(str(error)) from error
        self.stdout.write(json.dumps(found, indent=2, ensure_ascii=False))

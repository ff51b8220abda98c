from typing import Any

from django.core.management import BaseCommand

from ledger.progress import watched


class LongCommand(BaseCommand):
    """It says how far it has got on the standard error, unless it is given `--verbosity 0`."""

    def execute(self, *args: Any, **options: Any) -> Any:
        with watched(lambda words: options["verbosity"] and self.stderr.write(f"{words}…", str)):
            return super().execute(*args, **options)

from typing import Any

from django.core.management import BaseCommand

from ledger.progress import watched


class LongCommand(BaseCommand):
    """It says how far it has got on the standard error, unless it is given `--verbosity 0`."""

    def execute(self, *args: Any, **options: Any) -> Any:
        def tell(words: str) -> None:
            if options["verbosity"]:
                self.stderr.write(f"{words}…", str)

        with watched(tell):
            return super().execute(*args, **options)

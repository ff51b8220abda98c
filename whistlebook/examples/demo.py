"""The demo's database."""

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import OutputWrapper
from django.db import connection

from whistlebook.examples.build import build_examples


def prepare_demo(stdout: OutputWrapper) -> None:
    """Migrate it, and play the example leagues unless that is done."""
    built = settings.DATA_DIR / "examples-built"
    if not built.exists():  # The first start, or one that was interrupted.
        connection.close()
        for leftover in settings.DATA_DIR.glob("whistlebook.sqlite3*"):
            leftover.unlink()
    call_command("migrate", verbosity=0)
    if not built.exists():
        stdout.write("Playing the example leagues…")
        build_examples()
        built.touch()

"""The `whistlebook` command: Django's own commands, plus `--demo` on any of them."""

import atexit
import gc
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from leagues.utils.outages import is_disk_full


def main() -> None:
    # Starting makes many objects that last, and Python would search them for cycles again and again, then at exit.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    arguments = sys.argv[1:]
    # The settings depend on these switches, so they must be known before the settings load.
    if "--demo" in arguments:
        arguments.remove("--demo")
        os.environ["WHISTLEBOOK_DEMO"] = "1"
    if arguments[:1] == ["serve"]:
        os.environ["WHISTLEBOOK_WEB"] = "1"
    os.environ["WHISTLEBOOK_RUNSERVER"] = str(arguments[:1] == ["runserver"])
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads them, which Django would put off until it is deep in a command
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(["whistlebook", *arguments])
    except Exception as error:
        if not is_disk_full(error):
            raise
        sys.exit(f"The disk is full, or cannot be written to. Make room, then try again. ({error})")

"""Whether the site has room to save."""

import shutil
import threading
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.db import ProgrammingError, connection, transaction

from leagues.utils.outages import is_disk_full

LEAST_FREE = 1024 * 1024
TRIAL_SIZE = 256 * 1024

# Set when a write has found no room, until a trial succeeds. Free space alone says nothing of a quota.
write_failed = threading.Event()


def _folders() -> set[Path]:
    on_sqlite = connection.vendor == "sqlite"
    return {settings.DATA_DIR, *([Path(connection.settings_dict["NAME"]).parent] if on_sqlite else [])}


def _try_writing() -> None:
    if connection.vendor == "postgresql":
        # Its disk may be another machine's. A new table always takes a new file there, if the host allows one.
        with suppress(ProgrammingError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE TEMPORARY TABLE whistlebook_trial AS SELECT 1")
            transaction.set_rollback(True)
    # Not every time: on SQLite it would queue behind the longest import.
    if write_failed.is_set():
        cache.set("disk:trial", bytes(TRIAL_SIZE))
        cache.delete("disk:trial")
        write_failed.clear()


def has_room() -> bool:
    try:
        _try_writing()
    except Exception as error:
        if is_disk_full(error):
            return False
        raise
    return all(shutil.disk_usage(folder).free >= LEAST_FREE for folder in _folders())

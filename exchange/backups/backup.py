"""Write the whole site to one file, which either database can restore.

A backup names the migrations that its tables were at. Restoring builds that schema, fills it and migrates it, so a
later release opens any backup exactly as it would open the database itself.
"""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from exchange.db import schema
from exchange.db.ownership import require_known
from exchange.db.snapshots import columns_of, rows_of, snapshot, to_json
from exchange.db.status import database_name, no_site
from ledger.progress import counted

FORMAT, VERSION = "whistlebook-backup", 1
LEFT_OUT = {"sessions.session"}  # They are signed with the site's key, which a backup does not hold.
PARTIAL = ".whistlebook-"  # How the name of a file starts while it is being written.


class BackupError(CommandError):
    pass


def backed_up_tables(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    tables = {model._meta.label_lower: model for model in models if not model._meta.proxy}
    return {label: model for label, model in tables.items() if label not in LEFT_OUT}


def _lines(counts: list[int]) -> Iterator[object]:
    """Yield a header, each table's header and rows, then an end mark. Each table's size is added to `counts`."""
    loader = MigrationExecutor(connection).loader
    # Another program's apps are left out, so that a site that shares its database can move to one of its own.
    applied = sorted(key for key in loader.applied_migrations if key[0] in loader.migrated_apps)
    if not applied:
        raise no_site()
    require_known(applied, database_name())
    yield {
        "format": FORMAT,
        "version": VERSION,
        "release": settings.RELEASE,
        "made_at": timezone.now(),
        "migrations": applied,
    }
    for label, model in backed_up_tables(loader.project_state(applied).apps).items():
        rows = model._base_manager.all()
        names = [field.attname for field in columns_of(model)]
        count = rows.count()
        yield {"table": label, "columns": names, "rows": count, "last_id": schema.last_id(model)}
        yield from counted(rows_of(rows, names), count, label)
        counts.append(count)
    yield {"end": True}


def read_lines(path: Path) -> Generator[Any, None, None]:
    try:
        with gzip.open(path, "rb") as lines:
            yield from map(json.loads, lines)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError) as error:
        raise BackupError(f"{path} is not a backup, or is damaged or cut short: {error}") from error


def read_header(path: Path) -> dict[str, Any]:
    with closing(read_lines(path)) as lines:
        header = next(lines, None)
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BackupError(f"{path} is not a backup.")
    return header


def back_up(path: Path) -> int:
    """Write a private file that appears only once whole, replacing nothing but a backup. Return its count of rows."""
    if path.exists() and path.stat().st_size:
        try:
            read_header(path)
        except BackupError:
            raise BackupError(f"{path} exists and is not a backup, so it is left alone.") from None
    counts: list[int] = []
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=PARTIAL, delete=False) as partial:
        try:
            with snapshot(), gzip.GzipFile("", "wb", 6, partial) as zipped:
                zipped.writelines(to_json(line) + b"\n" for line in _lines(counts))
            partial.flush()
            os.fsync(partial.fileno())
            Path(partial.name).replace(path)
        finally:
            Path(partial.name).unlink(missing_ok=True)
    return sum(counts)

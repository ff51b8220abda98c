"""The whole site in one file, from either database to either.

A backup names the migrations that its tables were at. Restoring builds that schema, fills it and migrates it, so a
later release opens any backup exactly as it would open the database itself.
"""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from exchange import schema
from exchange.snapshots import columns_of, rows_of, snapshot, to_json
from leagues.models import League
from leagues.models.league import new_token
from ledger.progress import counted

FORMAT, VERSION = "whistlebook-backup", 1
LEFT_OUT = {"sessions.session"}  # They are signed with the site's key, which a backup does not hold.
BATCH = 1000

Progress = Callable[[str, int], None]


class BackupError(Exception):
    pass


def _tables(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {e._meta.label_lower: e for e in models if not e._meta.proxy and e._meta.label_lower not in LEFT_OUT}


def _lines(progress: Progress) -> Iterator[object]:
    """A header, then each table as a header and its rows, then the end."""
    loader = MigrationExecutor(connection).loader
    applied = sorted(loader.applied_migrations)
    if not applied:
        raise BackupError(
            f"This database holds no site yet. Start one with `whistlebook serve{' --demo' * settings.DEMO}`."
        )
    _require_known(applied)
    yield {
        "format": FORMAT,
        "version": VERSION,
        "release": settings.RELEASE,
        "made_at": timezone.now(),
        "migrations": applied,
    }
    for label, model in _tables(loader.project_state(applied).apps).items():
        rows, names = model._base_manager.all(), [each.attname for each in columns_of(model)]
        count = rows.count()
        yield {"table": label, "columns": names, "rows": count, "last_id": schema.last_id(model)}
        yield from counted(rows_of(rows, names), count, label)
        progress(label, count)
    yield {"end": True}


def _require_known(migrations: list[tuple[str, str]]) -> None:
    if unknown := set(migrations) - MigrationExecutor(connection).loader.graph.nodes.keys():
        raise BackupError(
            f"This comes from a later release, which has the migration {'.'.join(min(unknown))}. Upgrade first."
        )


def _read(path: Path) -> Iterator[Any]:
    try:
        with gzip.open(path, "rb") as lines:
            yield from map(json.loads, lines)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError) as error:
        raise BackupError(f"{path} is not a backup, or is damaged or cut short: {error}") from error


def _header(path: Path, lines: Iterator[Any]) -> dict[str, Any]:
    header = next(lines, None)
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BackupError(f"{path} is not a backup.")
    return header


def back_up(path: Path, progress: Progress) -> None:
    """The file appears only once it is whole, and only its owner can read it. It replaces nothing but a backup."""
    if path.exists() and path.stat().st_size:
        try:
            with closing(_read(path)) as earlier:  # type: ignore[type-var]
                _header(path, earlier)
        except BackupError:
            raise BackupError(f"{path} exists and is not a backup, so it is left alone.") from None
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".whistlebook-", delete=False) as partial:
        try:
            with snapshot(), gzip.GzipFile("", "wb", 6, partial) as zipped:
                zipped.writelines(to_json(each) + b"\n" for each in _lines(progress))
            partial.flush()
            os.fsync(partial.fileno())
            Path(partial.name).replace(path)
        finally:
            Path(partial.name).unlink(missing_ok=True)


def _fill(model: type[Model], table: dict[str, Any], lines: Iterator[Any]) -> None:
    fields = [next(each for each in columns_of(model) if each.attname == name) for name in table["columns"]]
    quoted = ", ".join(connection.ops.quote_name(each.column or "") for each in fields)
    into = connection.ops.quote_name(model._meta.db_table)
    insert = f"INSERT INTO {into} ({quoted}) VALUES ({', '.join(['%s'] * len(fields))})"
    rows = counted(islice(lines, table["rows"]), table["rows"], table["table"])
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            prepared = [
                [
                    each.get_db_prep_save(each.to_python(value), connection)
                    for each, value in zip(fields, row, strict=True)
                ]
                for row in batch
            ]
            cursor.executemany(insert, prepared)
    schema.set_last_id(model, table["last_id"])


def _has_data() -> bool:
    present = connection.introspection.table_names()
    return any(each._meta.db_table in present and each._base_manager.exists() for each in (User, League))


def _load(path: Path, header: dict[str, Any], lines: Iterator[Any], progress: Progress) -> None:
    migrations = [(app, name) for app, name in header["migrations"]]
    _require_known(migrations)
    schema.drop_all()
    tables = _tables(schema.build(migrations))
    while "end" not in (table := next(lines)):
        _fill(tables.pop(table["table"]), table, lines)
        progress(table["table"], table["rows"])
    if tables or next(lines, None) is not None:  # Reading past the end also checks the file's checksum.
        raise BackupError(f"{path} is damaged: its tables are not those of its release.")
    connection.check_constraints()


def restore(path: Path, progress: Progress, *, overwrite: bool = False) -> None:
    """In one transaction: if anything fails, the database stays as it was."""
    lines = _read(path)
    header = _header(path, lines)
    if header.get("version") != VERSION:
        raise BackupError(f"{path} is in a format of a later release. Upgrade first.")
    with connection.constraint_checks_disabled(), transaction.atomic():
        if _has_data() and not overwrite:
            raise BackupError(
                "This site has accounts or leagues, so nothing was changed. Add --overwrite to replace them."
            )
        try:
            _load(path, header, lines, progress)
        except (KeyError, TypeError, ValueError, StopIteration, ValidationError) as error:
            raise BackupError(f"{path} is damaged or cut short, so nothing was changed.") from error
        except DatabaseError as error:
            raise BackupError(f"The database refused {path}, so nothing was changed: {error}") from error
        call_command("migrate", verbosity=0)
        for pk in League.objects.values_list("pk", flat=True):
            League.objects.filter(pk=pk).update(version=new_token())

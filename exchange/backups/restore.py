"""Replace the site's database with a backup."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.models import Model

from exchange.backups import data_folder, rotation
from exchange.backups.backup import VERSION, BackupError, backed_up_tables, read_header, read_lines
from exchange.db import integrity, ownership, schema
from exchange.db.snapshots import columns_of
from exchange.db.status import database_name, has_data, is_damage, sqlite_file, table_names
from ledger.progress import counted

BATCH = 1000


def restore(path: Path, say: Callable[[str], object], *, overwrite: bool = False, backup: bool = True) -> int:
    """Restore all or nothing, and return the count of rows. `say` is told where each replaced thing is kept."""
    migrations = _checked_migrations(path)
    if not overwrite:
        data_folder.require_not_moved()
    with ExitStack() as stack:
        is_broken = _is_damaged_file()
        if is_broken and not overwrite:
            raise BackupError(
                f"There is damage in {database_name()}, so nothing was changed. Add --overwrite to replace it."
            )
        if is_broken:
            aside = stack.enter_context(data_folder.damaged_file_aside())
        elif not overwrite:
            _require_no_data()
        if data_folder.has_file_to_retire():
            data_folder.require_stopped()
        if overwrite and backup and not is_broken and table_names():
            say(rotation.back_up_before(rotation.BackupReason.RESTORE, spare=path))
        with schema.atomic_change():
            rows = _replace(path, migrations)
    if is_broken:
        say(f"The damaged file is kept as {aside}.")
    data_folder.record_database(say)
    return rows


def _checked_migrations(path: Path) -> list[tuple[str, str]]:
    """Return the migrations that the backup was made at, after reading it whole to check that it is sound."""
    header = read_header(path)
    if header.get("version") != VERSION:
        raise BackupError(f"{path} is in a format of a later release. Upgrade first.")
    try:
        migrations = [(str(app), str(name)) for app, name in header["migrations"]]
    except (KeyError, TypeError, ValueError) as error:
        raise _cut_short(path) from error
    ownership.require_known(migrations, str(path))
    if deque(read_lines(path), maxlen=1).pop() != {"end": True}:
        raise _cut_short(path)
    return migrations


def _cut_short(path: Path) -> BackupError:
    return BackupError(f"{path} is damaged or cut short, so nothing was changed.")


def _is_damaged_file() -> bool:
    """Tell whether the SQLite file is damaged. Refuse one that can be seen not to be this release's."""
    try:
        ownership.require_ours()
        return bool(sqlite_file() and integrity.damage())
    except DatabaseError as error:
        if sqlite_file() and is_damage(error):
            return True
        raise


def _require_no_data() -> None:
    if has_data():
        raise BackupError(
            f"There are accounts or leagues in {database_name()}, so nothing was changed. "
            "Add --overwrite to replace them."
        )


def _replace(path: Path, migrations: list[tuple[str, str]]) -> int:
    rows = 0
    lines = islice(read_lines(path), 1, None)
    try:
        schema.drop_all()
        tables = backed_up_tables(schema.build(migrations))
        while "end" not in (table := next(lines)):
            _fill(tables.pop(table["table"]), table, lines)
            rows += table["rows"]
        if tables or next(lines, None) is not None:
            raise BackupError(f"{path} is damaged: its tables are not those of its release.")
        connection.check_constraints()
    except (KeyError, TypeError, ValueError, StopIteration, ValidationError) as error:
        raise _cut_short(path) from error
    except DatabaseError as error:
        raise BackupError(f"The database refused {path}, so nothing was changed: {error}") from error
    call_command("migrate", verbosity=0, restoring=True)
    return rows


def _fill(model: type[Model], table: dict[str, Any], lines: Iterator[Any]) -> None:
    fields = [next(field for field in columns_of(model) if field.attname == name) for name in table["columns"]]
    quoted = ", ".join(connection.ops.quote_name(field.column or "") for field in fields)
    into = connection.ops.quote_name(model._meta.db_table)
    insert = f"INSERT INTO {into} ({quoted}) VALUES ({', '.join(['%s'] * len(fields))})"
    rows = counted(islice(lines, table["rows"]), table["rows"], table["table"])
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            pairs = (zip(fields, row, strict=True) for row in batch)
            values = [[field.get_db_prep_save(field.to_python(raw), connection) for field, raw in row] for row in pairs]
            cursor.executemany(insert, values)
    schema.set_last_id(model, table["last_id"])

"""Find out, without writing to it, whether a database is this release's to change."""

from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from exchange.db.snapshots import columns_of
from exchange.db.status import database_name, table_names

MigrationKey = tuple[str, str]
Columns = set[tuple[str, str]]  # Each with its table.

HISTORY = MigrationRecorder.Migration._meta.db_table
MOST_LISTED = 5


def require_known(migrations: Collection[MigrationKey], source: str) -> None:
    loader = MigrationLoader(None)
    unknown = set(migrations) - loader.graph.nodes.keys()
    if apps := {app for app, _name in unknown} - loader.migrated_apps:
        raise _foreign(source, "apps", apps)
    if unknown:
        raise CommandError(
            f"Nothing was changed: {source} comes from a later release, or from another program. "
            f"It has the migration {'.'.join(min(unknown))}. Upgrade first."
        )


def require_ours() -> MigrationKey | None:
    """Refuse a database with any app, migration, table or column that this release does not know.

    Django's own `migrate`, killed between a migration's commit and its record, leaves columns that the history does
    not explain. That migration is returned, for the caller to record.
    """
    applied, present = _contents()
    require_known(applied, database_name())
    if not present:
        return None
    loader = MigrationLoader(None)
    expected = _columns_after(loader, applied)
    if present <= expected:
        return None
    for (app, name), node in loader.graph.node_map.items():
        is_next = (app, name) not in applied and all(parent.key in applied for parent in node.parents)
        if is_next and present == _columns_after(loader, {*applied, (app, name)}):
            return app, name
    if tables := {table for table, _column in present} - {table for table, _column in expected}:
        raise _foreign(database_name(), "tables", tables)
    raise _foreign(database_name(), "columns", {".".join(column) for column in present - expected})


def _foreign(source: str, what: str, names: set[str]) -> CommandError:
    listed = ", ".join(sorted(names)[:MOST_LISTED]) + ("…" if len(names) > MOST_LISTED else "")
    return CommandError(
        f"Nothing was changed: {source} has {what} that this release of Whistlebook does not know ({listed}). "
        "Give Whistlebook a database of its own or, if a later release made them, upgrade first."
    )


@contextmanager
def _plain_connection() -> Iterator[BaseDatabaseWrapper]:
    """Open a connection that does not switch an SQLite file to WAL, as the site's own would."""
    if connection.vendor == "sqlite":
        with closing(connection.copy()) as plain:
            plain.settings_dict["OPTIONS"].pop("init_command", None)
            yield plain
    else:
        yield connection


def _contents() -> tuple[set[MigrationKey], Columns]:
    """Return the recorded migrations, and the columns of all the tables that a model should explain."""
    caches: dict[str, Any] = settings.CACHES
    with _plain_connection() as database, database.cursor() as cursor:
        tables = set(table_names(database))
        columns = set()
        for table in tables - {HISTORY, caches["default"].get("LOCATION")}:
            cursor.execute(f"SELECT * FROM {database.ops.quote_name(table)} LIMIT 0")
            columns |= {(table, column[0]) for column in cursor.description}
        if HISTORY not in tables:
            return set(), columns
        cursor.execute(f"SELECT app, name FROM {HISTORY}")
        return set(cursor.fetchall()), columns


def _columns_after(loader: MigrationLoader, migrations: set[MigrationKey]) -> Columns:
    models = loader.project_state(sorted(migrations)).apps.get_models(include_auto_created=True)
    return {(model._meta.db_table, field.column or "") for model in models for field in columns_of(model)}

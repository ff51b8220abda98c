"""What a restore or an upgrade does to the database's own structure, on SQLite and on PostgreSQL."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.apps.registry import Apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import AutoField, Model

from exchange.db.status import table_names


@contextmanager
def atomic_change() -> Iterator[None]:
    """Run migrations in one transaction. SQLite's foreign keys have to be switched off before it begins."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def drop_all() -> None:
    """Drop every table. The caller has made sure that they are all the site's."""
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in table_names():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def build(migrations: Sequence[tuple[str, str]]) -> Apps:
    """Create the tables, empty and with no trigger, and return their models."""
    built = MigrationExecutor(connection).migrate(list(dict(sorted(migrations)).items()))
    connection.check_constraints()  # On PostgreSQL, this defers again those that a migration has made immediate.
    return built.apps


def _sequence(model: type[Model]) -> list[str]:
    return [connection.ops.quote_name(model._meta.db_table), model._meta.pk.column or ""]


def last_id(model: type[Model]) -> int | None:
    """Return the highest id ever given. A deleted row's must not be given again, since entries may still name it."""
    if not isinstance(model._meta.pk, AutoField):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)", _sequence(model))
        else:
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        (last,) = cursor.fetchone()
    return int(last) if last else None


def set_last_id(model: type[Model], last: int | None) -> None:
    if last is None:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*_sequence(model), last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [model._meta.db_table, last])

"""Describe the site's database, and its failures, for the management commands."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

from accounts.models import User
from leagues.models import League
from leagues.utils.outages import is_disk_full, is_outage

POSTGRES_DAMAGE = ("XX001", "XX002")  # data_corrupted and index_corrupted.


def backups_folder() -> Path:
    return settings.DATA_DIR / "backups"


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]).absolute() if connection.vendor == "sqlite" else None


def database_name() -> str:
    """Say where the connection really leads, without its password."""
    if file := sqlite_file():
        return f"the SQLite file {file}"
    connection.ensure_connection()
    server = connection.connection.info
    return f"the PostgreSQL database {server.dbname} on {server.host}:{server.port}"


def table_names(database: BaseDatabaseWrapper = connection) -> list[str]:
    """List the tables, without those that SQLite makes for itself, as it does on ANALYZE."""
    return [name for name in database.introspection.table_names() if not name.startswith("sqlite_")]


def has_data() -> bool:
    present = table_names()
    return any(model._meta.db_table in present and model._base_manager.exists() for model in (User, League))


def no_site() -> CommandError:
    if any(backups_folder().glob("*.backup")):
        return CommandError(f"This database holds no site. Restore one of the backups in {backups_folder()}.")
    command = "whistlebook serve --demo" if settings.DEMO else "whistlebook serve"
    return CommandError(f"This database holds no site yet. Start one with `{command}`.")


def is_damage(error: BaseException) -> bool:
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
    return getattr(cause, "sqlstate", None) in POSTGRES_DAMAGE


def damaged(cause: object) -> CommandError:
    return CommandError(
        f"There is damage in {database_name()}: {cause}\n"
        f"Stop the site and run `whistlebook restore FILE --overwrite`. Automatic backups are in {backups_folder()}."
    )


@contextmanager
def explained_errors() -> Iterator[None]:
    """Turn a database error into a message for the host, in place of a traceback."""
    try:
        yield
    except DatabaseError as error:
        if is_damage(error):
            raise damaged(error) from error
        # With no room to open its log, SQLite gives an I/O error that `is_disk_full` does not count.
        if is_disk_full(error) or getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_IOERR"):
            words = f"The disk is full, or cannot be written to. Make room for {database_name()}, then try again."
            raise CommandError(f"{words} ({error})") from error
        if is_outage(error) and connection.vendor == "postgresql":
            raise CommandError(f"PostgreSQL cannot be reached. Start it, or mend DATABASE_URL. ({error})") from error
        raise CommandError(f"The database failed: {error}") from error

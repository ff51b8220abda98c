"""Database triggers that refuse to change or delete entries, rolls and journal rows."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

TABLES = ("ledger_entry", "ledger_roll", "leagues_journalrow")
MESSAGE = "the ledger is append-only"


def _triggers() -> Iterator[tuple[str, str, str]]:
    verbs = ("UPDATE", "DELETE", "TRUNCATE") if connection.vendor == "postgresql" else ("UPDATE", "DELETE")
    for table in TABLES:
        for verb in verbs:
            yield f"{table}_no_{verb.lower()}", table, verb


def install() -> None:
    existing = connection.introspection.table_names()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "CREATE OR REPLACE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{MESSAGE}'; END $$"
            )
            create = "CREATE OR REPLACE TRIGGER {} BEFORE {} ON {} FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse()"
        else:
            create = (
                f"CREATE TRIGGER IF NOT EXISTS {{}} BEFORE {{}} ON {{}} BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END"
            )
        for name, table, verb in _triggers():
            if table in existing:
                cursor.execute(create.format(name, verb, table))


def missing() -> list[str]:
    """The names of the triggers that should be at work and are not."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled IN ('O', 'A')")
        else:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        present = {name for (name,) in cursor.fetchall()}
    return [name for name, _table, _verb in _triggers() if name not in present]


@contextmanager
def lifted() -> Iterator[None]:
    """The only way past the triggers."""
    with connection.cursor() as cursor:
        for name, table, _verb in _triggers():
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}" + (f" ON {table}" * (connection.vendor == "postgresql")))
    try:
        yield
    finally:
        install()

"""Look for damage below the tables: in pages, indexes and the values as they are stored."""

from collections import deque
from collections.abc import Iterator

from django.db import DatabaseError, connection

from exchange.db.status import is_damage, table_names
from ledger.progress import counted

MOST_LISTED = 10


def damage() -> list[str]:
    """List what the database says of each damaged part that it meets."""
    try:
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute(f"PRAGMA integrity_check({MOST_LISTED})")
                if faults := [fault for (fault,) in cursor.fetchall() if fault != "ok"]:
                    return faults
        return list(_unreadable_tables())
    except DatabaseError as error:
        if is_damage(error):
            return [str(error)]
        raise


def _unreadable_tables() -> Iterator[str]:
    """Read every value, which also reaches the pages that hold only the end of a long one."""
    tables = table_names()
    for table in counted(tables, len(tables), "Reading the tables"):
        quoted = connection.ops.quote_name(table)
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(f"SELECT sum(length(whole_row::text)) FROM {quoted} whole_row")
                continue
            try:
                cursor.execute(f"SELECT * FROM {quoted}")
                deque(cursor, maxlen=0)
            except DatabaseError as error:
                if hasattr(error.__cause__, "sqlite_errorcode"):
                    raise
                yield f"{table} holds text that is not UTF-8."  # Python's driver found it, not SQLite.

"""A cursor for SQL that is run again and again."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import psycopg

MOST_PLANS = 250  # That PostgreSQL keeps for one connection.
# PostgreSQL assumes spinning disks, and would read a table of a thousand rows whole to join eight of them.
IN_MEMORY = "SET random_page_cost = 1.1"


@cache
def _with_question_marks(sql: str, param_names: None = None) -> str:
    return sql % (("?",) * sql.replace("%%", "").count("%s"))


def _binding_cursor(raw: Any) -> Any:
    """One for each connection. It reads moments with psycopg's compiled code, where Django has Python."""
    if not hasattr(raw, "binding_cursor"):
        raw.binding_cursor, raw.prepared_max = psycopg.Cursor(raw), MOST_PLANS
        moments = psycopg.adapters.get_loader(psycopg.adapters.types["timestamptz"].oid, psycopg.pq.Format.TEXT)
        raw.binding_cursor.adapters.register_loader("timestamptz", moments)
        raw.execute(IN_MEMORY)
    return raw.binding_cursor


@contextmanager
def repeating(connection: Any) -> Iterator[Any]:
    """PostgreSQL takes longer to plan a wide join than to run it, and keeps a plan only if it binds the values.

    For SQLite, Django would search the whole text for its placeholders each time.
    """
    if connection.vendor != "postgresql":
        with connection.cursor() as cursor:
            cursor.cursor.convert_query = _with_question_marks
            yield cursor
        return
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    raw = connection.connection
    with connection.wrap_database_errors:
        cursor = connection._prepare_cursor(_binding_cursor(raw))
    usual, raw.prepare_threshold = raw.prepare_threshold, 1
    try:
        yield cursor
    finally:
        raw.prepare_threshold = usual

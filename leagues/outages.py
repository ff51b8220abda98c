"""Telling a database that is away from a fault in what was asked of it."""

import sqlite3

import psycopg
from django.db import InterfaceError, OperationalError

# PostgreSQL's classes and codes: a broken connection, too many of them, and a server that is stopping or starting.
AWAY = ("08", "53300", "57P01", "57P02", "57P03")


def is_outage(error: BaseException | None) -> bool:
    """Whether the same work may well succeed later."""
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    return isinstance(cause, psycopg.Error) and (cause.sqlstate is None or cause.sqlstate.startswith(AWAY))

"""Telling a database that is away, or a disk that is full, from a fault in what was asked of it."""

import errno
import sqlite3

import psycopg
from django.db import InterfaceError, OperationalError

# PostgreSQL's classes and codes: a broken connection, too many of them, and a server that is stopping or starting.
AWAY = ("08", "53300", "57P01", "57P02", "57P03")
# SQLite says FULL only when a write to the database or its log meets ENOSPC. A quota gives one of the others.
SQLITE_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")


def is_disk_full(error: BaseException | None) -> bool:
    """Whether it comes of a write that found no room, even if that caused another error in turn."""
    if error is None:
        return False
    return (
        isinstance(error, psycopg.errors.DiskFull)
        or getattr(error, "sqlite_errorname", None) in SQLITE_NO_ROOM
        or (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG))
        or is_disk_full(error.__cause__ or error.__context__)
    )


def is_outage(error: BaseException | None) -> bool:
    """Whether the same work may well succeed later."""
    if is_disk_full(error):
        return True
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    return isinstance(cause, psycopg.Error) and (cause.sqlstate is None or cause.sqlstate.startswith(AWAY))

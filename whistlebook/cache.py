"""The cache in the database, which holds the counts of sign-in attempts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.cache.backends import db
from django.db import DatabaseError, connection, transaction

from leagues.utils.outages import is_outage


@contextmanager
def _raising_outages() -> Iterator[None]:
    outages = []

    def watch(execute: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return execute(*arguments)
        except DatabaseError as error:
            if is_outage(error):
                outages.append(error)
            raise

    # The outer transaction moves the commit, where SQLite finds that it has no room, out of Django's `except`.
    with connection.execute_wrapper(watch), transaction.atomic():
        yield
        if outages:
            raise outages[0]


class DatabaseCache(db.DatabaseCache):
    """Django's own ignores a write that fails. On a full disk, sign-in would then report too many attempts."""

    def add(self, *args: Any, **kwargs: Any) -> bool:
        with _raising_outages():
            return super().add(*args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> None:
        with _raising_outages():
            super().set(*args, **kwargs)

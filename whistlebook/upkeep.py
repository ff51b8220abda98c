"""What keeps the web process in order when PostgreSQL restarts."""

import time
from typing import Any

from django.db import connection

CHECK_SECONDS = 1


class PoolCheck:
    """Drops the pool's dead connections all at once, as a request starts.

    After PostgreSQL restarts, the pool would find them one by one, and sleep twice as long after each.
    """

    def __init__(self) -> None:
        self._due = 0.0

    def __call__(self, **kwargs: Any) -> None:
        if time.monotonic() >= self._due and (pool := getattr(connection, "pool", None)):
            self._due = time.monotonic() + CHECK_SECONDS
            pool.check()

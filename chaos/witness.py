"""Noting each die as soon as anyone could have read it, outside the database that is to keep it."""

import threading
from contextlib import suppress

import psycopg

from chaos.checks import Seen
from chaos.site import Site

LOOK_SECONDS = 0.5


class Witness:
    def __init__(self, site: Site) -> None:
        self.site, self._closed = site, threading.Event()
        self.seen: set[Seen] = set()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._closed.wait(LOOK_SECONDS):
            with suppress(psycopg.OperationalError), self.site.database() as database:
                while not self._closed.wait(LOOK_SECONDS):
                    self.seen.update(
                        map(Seen._make, database.execute(f"SELECT {', '.join(Seen._fields)} FROM ledger_roll"))
                    )

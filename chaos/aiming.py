"""Catching a worker in the middle of a settlement, by watching PostgreSQL's locks."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from chaos.site import Connection, Service, Site, send
from rig.servers import PATIENCE

T = TypeVar("T")

WORKERS = "SELECT application_name, backend_xid::text FROM pg_stat_activity WHERE application_name LIKE 'worker-%%' AND"
HAS_WRITTEN = f"{WORKERS} pid IN (SELECT pid FROM pg_locks WHERE relation = %s::regclass AND mode = 'RowExclusiveLock')"
IS_HELD_UP = f"{WORKERS} %s = ANY(pg_blocking_pids(pid))"
NEXT_TO_SETTLE = """
    SELECT report.id FROM leagues_report report JOIN leagues_revision revision ON revision.id = report.revision_id
    WHERE status = 'confirmed' ORDER BY played_at, report.fixture_id LIMIT 1 FOR NO KEY UPDATE OF report SKIP LOCKED
"""


@dataclass(frozen=True)
class Settling:
    worker: Service
    transaction: str

    def was_cut_short(self, database: Connection) -> bool:
        """By PostgreSQL's own account."""
        query = "SELECT nullif(pg_xact_status(%s::xid8), 'in progress')"
        return watch(lambda: database.execute(query, [self.transaction]).fetchall()[0][0]) == "aborted"


def watch(look: Callable[[], T | None]) -> T | None:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return found


def _find(site: Site, database: Connection, query: str, value: object) -> list[Settling]:
    return [Settling(site.workers[name], xid) for name, xid in database.execute(query, [value])]


def stop_after_writing(site: Site, database: Connection, table: str) -> Settling | None:
    """Freeze a worker's child while it has rows in this table that it has not committed."""

    def catch() -> Settling | None:
        for settling in _find(site, database, HAS_WRITTEN, table):
            children = settling.worker.children
            send(signal.SIGSTOP, children)
            if settling in _find(site, database, HAS_WRITTEN, table):
                return settling
            send(signal.SIGCONT, children)
        return None

    return watch(catch)


class Snare:
    """It holds one confirmed report's row, so whoever settles that report stops there with its dice rolled."""

    def __init__(self, site: Site, holder: Connection, watcher: Connection) -> None:
        self.site, self.holder, self.watcher = site, holder, watcher
        holder.autocommit = False
        self.report = watch(lambda: holder.execute(NEXT_TO_SETTLE).fetchone())

    def caught(self) -> Settling | None:
        found = self.report and watch(lambda: _find(self.site, self.watcher, IS_HELD_UP, self.holder.info.backend_pid))
        return found[0] if found else None


@contextmanager
def snare(site: Site) -> Iterator[Snare]:
    holder, watcher = site.database(), site.database()
    try:
        yield Snare(site, holder, watcher)
    finally:
        holder.close()
        watcher.close()

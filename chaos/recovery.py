"""Waiting for the site to come back from the faults by itself."""

from collections.abc import Callable, Iterator

from django.utils import timezone

from chaos.site import Site
from leagues.utils.heartbeat import Heartbeat
from rig.servers import wait_for
from whistlebook.celery import app


def is_idle(site: Site) -> bool:
    with site.database() as database:
        return not database.execute("SELECT 1 FROM leagues_settlement WHERE state <> 'done'").fetchone()


def _workers_answer(site: Site) -> bool:
    with app.connection_for_write() as connection:
        replies = app.control.ping(limit=len(site.workers), connection=connection)
    return len(replies or ()) == len(site.workers)


def recovery(site: Site) -> Iterator[str]:
    """Yields what did not recover."""
    calm = timezone.now()
    awaited: dict[str, Callable[[], bool]] = {
        "every settlement": lambda: is_idle(site),
        "both workers to answer": lambda: _workers_answer(site),
        "a worker's sign of life": lambda: (Heartbeat.WORKER.last() or calm) > calm,
        "a sweep": lambda: (Heartbeat.SWEEP.last() or calm) > calm,
    }
    for what, condition in awaited.items():
        try:
            wait_for(condition, what)
        except TimeoutError as error:
            yield str(error)
    for service in site.services:
        if not service.is_running:
            output = service.output()
            causes = [line for line in output.splitlines() if "CRITICAL" in line]
            yield "\n".join([f"{service.name} stopped by itself:", *causes, output[-2000:]])

"""Periodic work that may be slow, such as mail. Each job runs in a thread of its own, so it holds up no settlement.

A worker may have a single process, and serve a single queue. So its task only starts the threads, and returns.
"""

import logging
import threading
from collections.abc import Callable

from django.db import connections

logger = logging.getLogger(__name__)

_threads: dict[str, threading.Thread] = {}
_starting = threading.Lock()


def run(job: Callable[[], object]) -> None:
    """Run a job outside any request or task, where nothing else would log its failure or close its connection."""
    try:
        job()
    except Exception:
        logger.exception("A periodic job failed.")
    finally:
        connections.close_all()


def start(name: str, job: Callable[[], object]) -> threading.Thread:
    """Start a job, unless this process is still running it. Returns its thread.

    Another process may run it at the same time, and it is cut short when the process ends: it must bear both.
    """
    with _starting:
        if name not in _threads or not _threads[name].is_alive():
            _threads[name] = threading.Thread(target=run, args=[job], name=name, daemon=True)
            _threads[name].start()
        return _threads[name]

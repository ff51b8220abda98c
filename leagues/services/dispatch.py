"""Telling a worker that there is something to settle."""

import logging
import threading

from celery import current_app
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

SETTLE_TASK = "leagues.tasks.settle"
QUEUE_SECONDS = 1


class Publisher:
    """Sends Celery its messages.

    A frozen Redis holds each sender for seconds, and a few would take all the server's threads. So one sends at a
    time. While Redis is down nobody waits: one message is tried aside, and the others are left to the sweep.
    """

    def __init__(self) -> None:
        self.is_down = False
        self._turn = threading.Lock()

    def send(self, league_id: int) -> None:
        if self.is_down:
            if self._turn.acquire(blocking=False):
                threading.Thread(target=self._publish, args=[league_id], name="dispatch", daemon=True).start()
        elif self._turn.acquire(timeout=QUEUE_SECONDS):
            self._publish(league_id)
        else:
            self.is_down = True

    def _publish(self, league_id: int) -> None:
        try:
            current_app.tasks[SETTLE_TASK].delay(league_id)
            self.is_down = False
        except Exception as error:
            self.is_down = True
            logger.warning("Settlement in league %s is left to the sweep: %r", league_id, error)
        finally:
            self._turn.release()


publisher = Publisher()


def dispatch_settlements(league_id: int) -> None:
    """Once the transaction commits, have the league's waiting reports settled: by a worker, or here without Redis."""

    def send() -> None:
        try:
            (publisher.send if settings.REDIS_URL else current_app.tasks[SETTLE_TASK])(league_id)
        except Exception:
            # The confirmation is stored, so the sweep will find it.
            logger.warning("Settlement in league %s is left to the sweep.", league_id, exc_info=True)

    transaction.on_commit(send)

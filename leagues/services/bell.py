"""Telling a worker that there is something to settle."""

import logging

from celery import current_app
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

SETTLE_TASK = "leagues.tasks.settle"


def ring(league_id: int) -> None:
    """Once the transaction commits, have the league's waiting reports settled: by a worker, or here without Redis."""

    def send() -> None:
        task = current_app.tasks[SETTLE_TASK]
        try:
            if settings.REDIS_URL:
                task.delay(league_id)
            else:
                task(league_id)
        except Exception:
            # The confirmation is stored, so the sweep will find it.
            logger.warning("Settlement in league %s is left to the sweep.", league_id, exc_info=True)

    transaction.on_commit(send)

"""The Celery tasks. They hold no state: running one twice, or not at all, is safe."""

import logging
import threading
import time
from collections.abc import Callable

from celery import shared_task
from django.conf import settings
from django.db import connections

from leagues.models import League, Settlement
from leagues.pulses import Pulse
from leagues.services.bell import SETTLE_TASK
from leagues.services.reports import confirm_by_silence
from leagues.services.settlement import TO_TRY, settle_waiting

logger = logging.getLogger(__name__)


@shared_task(name=SETTLE_TASK)
def settle(league_id: int) -> None:
    for league in League.objects.filter(pk=league_id):
        settle_waiting(league)


@shared_task
def sweep() -> None:
    """Pick up whatever a lost message, a dead worker or a failed try left behind."""
    Pulse.SWEEP.note()
    waiting = Settlement.objects.filter(TO_TRY)
    for league in League.objects.filter(pk__in=waiting.values("revision__fixture__league")):
        settle_waiting(league)
    confirm_by_silence()


def sweep_in_background(job: Callable[[], object] = sweep) -> None:
    """Stand in for Celery beat on a site without Redis. Each job has a thread, so none waits for another."""

    def forever() -> None:
        while True:
            try:
                job()
            except Exception:
                logger.exception("A periodic job failed.")
            finally:
                connections.close_all()
            time.sleep(settings.SWEEP_SECONDS)

    threading.Thread(target=forever, name="sweep", daemon=True).start()

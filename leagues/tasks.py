"""The Celery tasks. They hold no state: running one twice, or not at all, is safe."""

import threading
import time

from celery import shared_task
from django.conf import settings
from django.dispatch import Signal
from django.utils.module_loading import import_string

from leagues.models import League, Settlement
from leagues.services.dispatch import SETTLE_TASK
from leagues.services.reports import confirm_by_silence
from leagues.services.settlement import TO_TRY, settle_waiting
from leagues.utils import jobs
from leagues.utils.heartbeat import Heartbeat

swept = Signal()  # The apps above this one tidy up on it. What may be slow belongs in BACKGROUND_JOBS.


@shared_task(name=SETTLE_TASK)
def settle(league_id: int) -> None:
    for league in League.objects.filter(pk=league_id):
        settle_waiting(league)


@shared_task
def sweep() -> None:
    """Pick up whatever a lost message, a dead worker or a failed try left behind."""
    Heartbeat.SWEEP.record()
    waiting = Settlement.objects.filter(TO_TRY)
    for league in League.objects.filter(pk__in=waiting.values("revision__fixture__league")):
        settle_waiting(league)
    confirm_by_silence()
    swept.send(None)


@shared_task
def start_jobs() -> None:
    """Start each of the BACKGROUND_JOBS beside the worker's tasks, and return at once."""
    for name in settings.BACKGROUND_JOBS:
        jobs.start(name, import_string(name))


def sweep_in_background() -> None:
    """Stand in for Celery beat and a worker, on a site without Redis."""

    def forever() -> None:
        while True:
            jobs.start("sweep", sweep)
            start_jobs()
            time.sleep(settings.SWEEP_SECONDS)

    threading.Thread(target=forever, name="beat", daemon=True).start()

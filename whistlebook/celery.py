"""The Celery application: `celery --app whistlebook worker` and `celery --app whistlebook beat`."""

import logging
import os
import time
from typing import Any

from celery import Celery
from celery.signals import after_task_publish, beat_init, heartbeat_sent
from django.conf import settings
from django.db import Error, connections

from leagues.utils.heartbeat import Heartbeat

logger = logging.getLogger(__name__)

PULSE_SECONDS = 5

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "whistlebook.settings")

app = Celery("whistlebook")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # Or the web server’s threads would each publish through a blank application.


@beat_init.connect
def report_for_duty(**kwargs: Any) -> None:
    """Beat answers no ping, so it touches a file whenever it sends a task; a health check can watch that file."""

    def touch(**kwargs: Any) -> None:
        (settings.DATA_DIR / "beat-alive").touch()

    touch()
    after_task_publish.connect(touch, weak=False)


class WorkerPulse:
    """A worker that is connected to Redis says so in the database, however busy or idle its children are."""

    def __init__(self) -> None:
        self._due = 0.0

    def note(self, **kwargs: Any) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + PULSE_SECONDS
        try:
            Heartbeat.WORKER.record()
        except Error as error:
            logger.warning("The worker cannot reach the database: %s", error)
        finally:
            connections.close_all()  # This process forks the children.


heartbeat_sent.connect(WorkerPulse().note, weak=False)

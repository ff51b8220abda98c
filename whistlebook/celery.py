"""The Celery application: `celery --app whistlebook worker` and `celery --app whistlebook beat`."""

import os
from typing import Any

from celery import Celery
from celery.signals import after_task_publish, beat_init
from django.conf import settings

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

"""The Celery application: `celery --app whistlebook worker` and `celery --app whistlebook beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "whistlebook.settings")

app = Celery("whistlebook")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # Or the web server’s threads would each publish through a blank application.

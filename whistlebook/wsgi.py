"""The WSGI application. Without Redis it also runs the periodic jobs."""

import gc

from django.conf import settings
from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application

from whistlebook.upkeep import PoolCheck

application = get_wsgi_application()
# A page makes thousands of short-lived objects. Python would look for cycles after every 700.
gc.freeze()
gc.set_threshold(20_000)
request_started.connect(PoolCheck(), weak=False)

from whistlebook.daily_backup import daily_backup  # noqa: E402 - it needs the apps loaded

daily_backup.start()

if not settings.REDIS_URL:
    from leagues.tasks import sweep_in_background

    sweep_in_background()

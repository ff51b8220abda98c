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

# These need the apps loaded.
from leagues.views.warming import Warmer  # noqa: E402
from whistlebook.daily_backup import daily_backup  # noqa: E402

daily_backup.start()
Warmer().start()

if not settings.REDIS_URL:
    from leagues.tasks import sweep_in_background

    sweep_in_background()

"""The WSGI application. Without Redis it also runs the periodic jobs."""

import gc

from django.conf import settings
from django.core.wsgi import get_wsgi_application

application = get_wsgi_application()
# A page makes thousands of short-lived objects. Collecting every 700, as Python does, takes a tenth of its time.
gc.freeze()
gc.set_threshold(20_000)

if not settings.REDIS_URL:
    from leagues.tasks import sweep_in_background
    from news.tasks import send_news

    sweep_in_background()
    sweep_in_background(send_news)

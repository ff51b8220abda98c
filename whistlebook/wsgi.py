"""The WSGI application. Without Redis it also runs the periodic jobs."""

from django.conf import settings
from django.core.wsgi import get_wsgi_application

application = get_wsgi_application()

if not settings.REDIS_URL:
    from leagues.tasks import sweep_in_background
    from news.tasks import send_news

    sweep_in_background()
    sweep_in_background(send_news)

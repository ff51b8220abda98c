import logging

from django.conf import settings

from news.mail import deliver
from news.notices import changed_leagues, collect

logger = logging.getLogger(__name__)


def send_news() -> None:
    """Collect and mail the notices. This is one of the BACKGROUND_JOBS, since a mail server may hang."""
    if not settings.SENDS_MAIL:
        return
    for league in changed_leagues():
        try:
            collect(league)
        except Exception:
            logger.exception("The tasks of league %s could not be read.", league.pk)
    deliver()

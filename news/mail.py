"""Send the notices that are due: one mail for each person and league."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from itertools import groupby

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F, Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.plugins import Topic
from news.models import Notice, Subscriber
from news.notices import writing_to

logger = logging.getLogger(__name__)

TOPICS = {
    Topic.CONFIRM: gettext_lazy("A report to confirm"),
    Topic.DISPUTE: gettext_lazy("A disputed report"),
    Topic.DECISION: gettext_lazy("A decision waiting"),
    Topic.ROSTER: gettext_lazy("A change to your history"),
}
RETRIES = [timedelta(minutes=minutes) for minutes in (2, 10, 60, 6 * 60, 24 * 60)]
CONFIRMING, STOPPING = "confirm_address", "stop_mail"  # Routes, and the salts of their codes.


def code_for(route: str, subscriber: Subscriber) -> str:
    """Return a link's code. It works without signing in, for as long as the address stays the same."""
    signature = salted_hmac(route, subscriber.address, subscriber.mail_secret, algorithm="sha256").hexdigest()
    return f"{subscriber.pk}-{signature[:32]}"


def link(route: str, subscriber: Subscriber) -> str:
    return f"{settings.PUBLIC_URL}{reverse(route, args=[code_for(route, subscriber)])}"


def _message(notices: Sequence[Notice]) -> EmailMessage:
    subscriber, league = notices[0].subscriber, notices[0].league
    headers = {"Auto-Submitted": "auto-generated"}
    with writing_to(subscriber, league):
        if league is None:
            subject = _("Confirm your address")
            body = render_to_string("news/confirm.txt", {"user": subscriber.user, "link": link(CONFIRMING, subscriber)})
        else:
            topics = ", ".join(dict.fromkeys(str(TOPICS[Topic(notice.topic)]) for notice in notices))
            subject = f"{league} · {topics}"
            stop = link(STOPPING, subscriber)
            context = {"league": league, "notices": notices, "site": settings.PUBLIC_URL, "stop": stop}
            body = render_to_string("news/notices.txt", context)
            headers |= {"List-Unsubscribe": f"<{stop}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    return EmailMessage(" ".join(subject.split()), body, to=[subscriber.address], headers=headers)


def _claim(notices: Sequence[Notice]) -> bool:
    """Put the notices off until their next try, so that no other worker sends them meanwhile."""
    tries = min(notice.tries for notice in notices)
    again = timezone.now() + RETRIES[tries] if tries < len(RETRIES) else None
    due = Notice.objects.filter(pk__in=[notice.pk for notice in notices], due_at__lte=timezone.now())
    return bool(due.update(due_at=again, tries=F("tries") + 1))


def deliver() -> None:
    # A notice can wait for hours, and its reader may have been removed or switched off meanwhile.
    may_read = Q(league=None) | Q(league__members__user=F("subscriber__user"))
    due = Notice.objects.filter(may_read, due_at__lte=timezone.now(), subscriber__user__is_active=True)
    due = due.select_related("subscriber__user", "league").order_by("subscriber", "league", "pk")
    for _reader, group in groupby(due, lambda notice: (notice.subscriber_id, notice.league_id)):
        notices = list(group)
        if not _claim(notices):
            continue
        try:
            if wanted := [notice for notice in notices if notice.topic not in notice.subscriber.muted]:
                _message(wanted).send()
        except (OSError, ValueError) as error:
            logger.warning("Mail for account %s was not sent: %s", notices[0].subscriber.user_id, error)
        else:
            Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(due_at=None)

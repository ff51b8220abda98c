import re
from collections.abc import Collection

from django.core.cache import cache
from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import User
from leagues.errors import Refused
from leagues.plugins import Topic
from news.mail import code_for
from news.models import Postmark, Subscriber

LINKS_A_DAY = 5


def subscriber_of(user: User) -> Subscriber:
    return Subscriber.objects.get_or_create(user=user)[0]


def _count_link(user: User) -> None:
    """Limit an account's confirming links, or anyone could have the site write to a stranger without end."""
    key = f"confirming-links:{user.pk}"
    if (sent := cache.get(key, 0)) >= LINKS_A_DAY:
        raise Refused(_("The site sends %(most)s confirming links a day at most.") % {"most": LINKS_A_DAY}, "address")
    cache.set(key, sent + 1, 24 * 3600)


def _collect_again(subscriber: Subscriber) -> None:
    Postmark.objects.filter(league__members__user=subscriber.user_id).delete()


@transaction.atomic
def choose(user: User, address: str, language: str, topics: Collection[str]) -> Subscriber:
    """Saving an address that is not confirmed sends its link, again if need be."""
    subscriber = subscriber_of(user)
    subscriber.is_confirmed &= address == subscriber.address
    subscriber.address, subscriber.language = address, language
    subscriber.muted = [topic.value for topic in Topic if topic not in topics]
    subscriber.save()
    _collect_again(subscriber)
    if not subscriber.is_confirmed:
        subscriber.notices.all().delete()
        if address:
            _count_link(user)
            subscriber.notices.create(key="address")
    return subscriber


def from_code(route: str, code: str) -> Subscriber | None:
    found = re.match(r"[0-9]{1,18}", code)
    subscriber = Subscriber.objects.exclude(address="").filter(pk=found[0]).first() if found else None
    return subscriber if subscriber and constant_time_compare(code, code_for(route, subscriber)) else None


def confirm(subscriber: Subscriber) -> None:
    """Confirm the address, and have the tasks that are already waiting mailed to it."""
    Subscriber.objects.filter(pk=subscriber.pk).update(is_confirmed=True)
    _collect_again(subscriber)


def stop(subscriber: Subscriber) -> None:
    Subscriber.objects.filter(pk=subscriber.pk).update(muted=[topic.value for topic in Topic])

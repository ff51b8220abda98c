"""Turn the tasks on each person's home page into notices to mail.

No service has to remember to send anything: a task that has been dealt with is never told, and none is lost.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import F
from django.utils import timezone, translation

from leagues.access import Actor
from leagues.display.todo import agenda
from leagues.models import League
from leagues.plugins import Topic
from leagues.utils.language import speaking
from news.models import Notice, Postmark, Subscriber

GRACE = timedelta(minutes=10)  # A decision often follows from its coach's own last tap.


@contextmanager
def writing_to(subscriber: Subscriber, league: League | None) -> Iterator[None]:
    with translation.override(subscriber.language), timezone.override(league.zone if league else None):  # noqa: SIM117
        with speaking(league.game.vocabulary if league else ""):
            yield


def _notices(subscriber: Subscriber, league: League) -> dict[str, Notice]:
    found = {}
    with writing_to(subscriber, league):
        for task in agenda(Actor.of(subscriber.user, league)).tasks:
            if task.topic:
                key = f"{task.topic} {task.url} {task.occasion}"
                warnings = (f"{warning.subject} · {warning.text}." for warning in task.warnings)
                found[key] = Notice(
                    subscriber=subscriber,
                    league=league,
                    key=key,
                    topic=task.topic,
                    title=task.title,
                    detail=" ".join([task.detail, *warnings]),
                    path=task.url,
                    due_at=timezone.now() + GRACE if task.topic is Topic.DECISION else timezone.now(),
                )
    return found


def collect(league: League) -> None:
    readers = Subscriber.objects.filter(is_confirmed=True, user__is_active=True, user__memberships__league=league)
    Notice.objects.filter(league=league).exclude(subscriber__in=readers).delete()
    for subscriber in readers.select_related("user"):
        waiting = _notices(subscriber, league)
        subscriber.notices.filter(league=league).exclude(key__in=waiting).delete()
        Notice.objects.bulk_create(
            waiting.values(),
            update_conflicts=True,
            unique_fields=["subscriber", "key"],
            update_fields=["title", "detail"],
        )
    Postmark.objects.update_or_create(league=league, defaults={"version": league.version})


def changed_leagues() -> list[League]:
    return list(League.objects.exclude(pk__in=Postmark.objects.filter(version=F("league__version")).values("league")))

"""Whether reports are being settled, for the site admins."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError

from leagues.models import Settlement
from leagues.pulses import Pulse
from leagues.services.settlement import held_back_by
from whistlebook.celery import PULSE_SECONDS, app

REDIS_SECONDS = 0.5
MISSED = 4  # So many signs of life in a row, before anyone is alarmed.
MOST_READ = 50


def redis_answers() -> bool:
    brief = {"socket_timeout": REDIS_SECONDS, "socket_connect_timeout": REDIS_SECONDS}
    with app.connection_for_write(settings.REDIS_URL, transport_options=brief) as connection:
        try:
            connection.ensure_connection(max_retries=0)
        except OperationalError:
            return False
    return True


@dataclass(frozen=True)
class Sign:
    """Something that should come `every` so many seconds."""

    at: datetime | None
    every: int

    @property
    def is_recent(self) -> bool:
        return self.at is not None and timezone.now() - self.at <= timedelta(seconds=self.every * MISSED)

    @property
    def seconds(self) -> int | None:
        """Its age, for as long as that is best told in seconds."""
        age = max(round((timezone.now() - self.at).total_seconds()), 0) if self.at else None
        return age if age is not None and age < 60 else None


def _settlements(state: Settlement.State) -> QuerySet[Settlement]:
    rows = Settlement.objects.filter(state=state).select_related("revision__fixture__league")
    return rows.prefetch_related("revision__fixture__sides__competitor").order_by("confirmed_at", "pk")


class Health:
    def __init__(self) -> None:
        self.has_redis = bool(settings.REDIS_URL)
        self.redis_is_away = self.has_redis and not redis_answers()
        self.worker = Sign(Pulse.WORKER.last(), PULSE_SECONDS)
        self.sweep = Sign(Pulse.SWEEP.last(), settings.SWEEP_SECONDS)

        waiting, parked = _settlements(Settlement.State.WAITING), _settlements(Settlement.State.PARKED)
        self.waiting_count, self.parked_count = waiting.count(), parked.count()
        self.oldest = waiting.first()
        self.wait = Sign(self.oldest.confirmed_at if self.oldest else None, settings.SWEEP_SECONDS)
        self.held_back_by = held_back_by(self.oldest) if self.oldest else []
        self.parked = list(parked[:MOST_READ])
        # One that is held back waits for people, not for the site, and must not hide a later one that is stuck.
        late = waiting.filter(confirmed_at__lt=timezone.now() - timedelta(seconds=settings.SWEEP_SECONDS * MISSED))
        self.overdue = next((each for each in late[:MOST_READ] if not held_back_by(each)), None)

    @property
    def lacks_worker(self) -> bool:
        return self.has_redis and not self.worker.is_recent

    @property
    def is_stopped(self) -> bool:
        return self.redis_is_away or self.lacks_worker

    @property
    def is_well(self) -> bool:
        return self.sweep.is_recent and not (self.is_stopped or self.overdue or self.parked)

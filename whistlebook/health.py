"""Whether reports are being settled and backups made, for the site admins."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Min, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError

from accounts.models import User
from exchange.backups import rotation
from leagues.models import Settlement
from leagues.services.settlement import held_back_by
from leagues.utils.heartbeat import Heartbeat
from whistlebook import disk
from whistlebook.celery import PULSE_SECONDS, app
from whistlebook.daily_backup import daily_backup

REDIS_SECONDS = 0.5
MISSED = 4  # So many signs of life in a row, before anyone is alarmed.
MOST_READ = 50
BACKUP_IS_LATE = timedelta(hours=26)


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


class Backups:
    def __init__(self) -> None:
        self.failure = daily_backup.failure
        self.found_damage = daily_backup.found_damage
        self.last = max(rotation.saved(), default=None)
        self.size = self.last.path.stat().st_size if self.last else 0
        self.age = Sign(self.last.made_at if self.last else None, every=24 * 3600)
        # A site has nothing to save until its first account.
        since = self.age.at or User.objects.aggregate(first=Min("date_joined"))["first"]
        self.is_late = since is not None and timezone.now() - since > BACKUP_IS_LATE


class Health:
    def __init__(self) -> None:
        self.disk_is_full = not disk.has_room()
        self.has_redis = bool(settings.REDIS_URL)
        self.redis_is_away = self.has_redis and not redis_answers()
        self.worker = Sign(Heartbeat.WORKER.last(), PULSE_SECONDS)
        self.sweep = Sign(Heartbeat.SWEEP.last(), settings.SWEEP_SECONDS)
        self.backups = None if settings.DEMO else Backups()

        waiting, parked = _settlements(Settlement.State.WAITING), _settlements(Settlement.State.PARKED)
        self.waiting_count, self.parked_count = waiting.count(), parked.count()
        self.oldest = waiting.first()
        self.wait = Sign(self.oldest.confirmed_at if self.oldest else None, settings.SWEEP_SECONDS)
        self.held_back_by = held_back_by(self.oldest) if self.oldest else []
        self.parked = list(parked[:MOST_READ])
        # One that is held back waits for people, not for the site, and must not hide a later one that is stuck.
        late = waiting.filter(confirmed_at__lt=timezone.now() - timedelta(seconds=settings.SWEEP_SECONDS * MISSED))
        self.overdue = next((settlement for settlement in late[:MOST_READ] if not held_back_by(settlement)), None)

    @property
    def lacks_worker(self) -> bool:
        return self.has_redis and not self.worker.is_recent

    @property
    def is_stopped(self) -> bool:
        return self.redis_is_away or self.lacks_worker

    @property
    def is_well(self) -> bool:
        lacks_backup = self.backups is not None and (self.backups.is_late or self.backups.failure)
        is_held_up = self.disk_is_full or self.is_stopped or self.overdue or self.parked
        return self.sweep.is_recent and not (is_held_up or lacks_backup)

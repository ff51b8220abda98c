"""Signs of life from the work in the background. They are kept in the database's cache, so reading needs no Redis."""

from datetime import datetime
from enum import StrEnum

from django.core.cache import cache
from django.utils import timezone


class Heartbeat(StrEnum):
    WORKER = "pulse:worker"
    SWEEP = "pulse:sweep"

    def record(self) -> None:
        cache.set(self.value, timezone.now(), None)

    def last(self) -> datetime | None:
        moment: datetime | None = cache.get(self.value)
        return moment

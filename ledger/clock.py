"""The time that entries and reports are stamped with."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime

from django.utils import timezone

_pretended: ContextVar[datetime | None] = ContextVar("pretended", default=None)


def now() -> datetime:
    return _pretended.get() or timezone.now()


@contextmanager
def as_of(moment: datetime) -> Iterator[None]:
    """Stamp with another time, so that the example leagues have a past."""
    token = _pretended.set(moment)
    try:
        yield
    finally:
        _pretended.reset(token)

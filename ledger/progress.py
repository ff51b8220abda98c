"""Long work says how far it has got, to whoever is watching."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

from django.utils.translation import gettext as _

T = TypeVar("T")

EVERY = 1.0  # Seconds. Work that is over sooner says nothing.


class _Watch:
    def __init__(self, tell: Callable[[str], object]) -> None:
        self.tell, self.last, self.part = tell, monotonic(), ""


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watched(tell: Callable[[str], object]) -> Iterator[None]:
    token = _watch.set(_Watch(tell))
    try:
        yield
    finally:
        _watch.reset(token)


def now_in(part: str, nth: int, total: int) -> None:
    """Name the part under way, for work that counts the same things again in each of its parts."""
    if watch := _watch.get():
        watch.part = f"{part} ({nth}/{total}) · "


def counted(items: Iterable[T], total: int, what: object) -> Iterator[T]:
    watch = _watch.get()
    for done, item in enumerate(items):
        if watch and monotonic() - watch.last >= EVERY:
            watch.tell(watch.part + _("%(what)s: %(done)s of %(total)s") % {"what": what, "done": done, "total": total})
            watch.last = monotonic()
        yield item


def in_batches(items: Sequence[T], size: int, what: object) -> Iterator[Sequence[T]]:
    for start in counted(range(len(items)), len(items), what):
        if start % size == 0:
            yield items[start : start + size]

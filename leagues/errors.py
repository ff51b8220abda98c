"""How a service says no."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _


class Invalid(Exception):
    """What is wrong with a request's own content: each field, with its message."""

    def __init__(self, problems: Sequence[tuple[str, str]]) -> None:
        super().__init__(problems)
        self.problems = list(problems)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Invalid([(field, str(refusal))]) from refusal


class Refused(Exception):
    """A service says no, and why. `field` names the input at fault, if one is."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


def within_limit(count: int, limit: int, what: str) -> None:
    """Refuse one more of something that there are already `count` of."""
    if count >= limit:
        raise Refused(_("The limit is reached: %(limit)s %(what)s.") % {"limit": limit, "what": what})

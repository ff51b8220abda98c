"""Refusals, as the API tells them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from leagues.services.writing import Refused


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

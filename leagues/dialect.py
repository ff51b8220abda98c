"""The shared pages speak of teams. A game whose competitors are something else swaps those words."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.utils.translation import get_language, trans_real

Dialect = Mapping[str, Mapping[str, str]]  # By language: each word, and what replaces it.


class _Swapping:
    """A catalogue that swaps words in its messages. Users' text is put in afterwards, so it is never touched.

    It also remembers them: Django would search the catalogue of each app every time.
    """

    def __init__(self, catalogue: Any, words: Mapping[str, str]) -> None:
        self._catalogue, self._words = catalogue, words
        self._pattern = re.compile(rf"(?<![\w(])({'|'.join(map(re.escape, words))})\b")
        self._swap = lru_cache(maxsize=10_000)(self._swapped)
        self.gettext = lru_cache(maxsize=10_000)(lambda message: self._swapped(catalogue.gettext(message)))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._catalogue, name)

    def _swapped(self, message: str) -> str:
        return self._pattern.sub(lambda found: self._words[found[0]], message) if self._words else message

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return self._swap(self._catalogue.ngettext(singular, plural, count))


@cache
def _catalogue(language: str, words: tuple[tuple[str, str], ...]) -> _Swapping:
    return _Swapping(trans_real.translation(language), dict(words))


@contextmanager
def speaking(dialect: Dialect) -> Iterator[None]:
    language = get_language() or settings.LANGUAGE_CODE
    words = dialect.get(language, {})
    # Django has no public way to lay one catalogue over another for the length of a request.
    active, before = trans_real._active, trans_real.catalog()  # type: ignore[attr-defined]
    active.value = _catalogue(language, tuple(words.items()))
    try:
        yield
    finally:
        active.value = before

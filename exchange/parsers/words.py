"""Compare words as people spell them: in any case, with or without accents, singular or plural."""

import re
from functools import lru_cache

from django.conf import settings
from django.utils import translation

from leagues.limits import NAME_LENGTH
from leagues.utils.spelling import plain

_FILLERS = frozenset("de du des d le la les l of the en and et".split())  # noqa: SIM905


def words(text: str) -> tuple[str, ...]:
    """Split text into plain words. Only short texts are cached: long cells would stay in memory after their file."""
    return _cached_words(text) if len(text) <= NAME_LENGTH else _words(text)


def _words(text: str) -> tuple[str, ...]:
    found = re.findall(r"[^\W\d_]+|\d+", plain(re.sub(r"\b(à|at)\b|['’](?=s\b)", "", text.lower())))
    return tuple(_singular(word) for word in found if word not in _FILLERS) or tuple(found)


_cached_words = lru_cache(maxsize=20_000)(_words)


def _singular(word: str) -> str:
    return re.sub(r"ves$", "f", word).removesuffix("s").removesuffix("x") if len(word) > 3 else word


def squashed(text: str) -> str:
    """Join the words up, so that "Side Step" is "Sidestep"."""
    return "".join(words(text))


def in_each_language(label: object) -> list[str]:
    def say(language: str) -> str:
        with translation.override(language):
            return str(label)

    return [say(code) for code, _name in settings.LANGUAGES]


def vocabulary(**meanings: str) -> dict[str, str]:
    """Map each spelling to its meaning, given each meaning's spellings split by bars."""
    return {squashed(spelling): meaning for meaning, spellings in meanings.items() for spelling in spellings.split("|")}

"""Dates in the reader's language."""

import re
from datetime import date, datetime
from functools import lru_cache

from django.utils.formats import date_format
from django.utils.translation import get_language

FIRST_OF_A_MONTH = re.compile(r"j(?= [FN])")


@lru_cache(maxsize=10_000)
def _worded(when: date, pattern: str, language: str) -> str:
    if language.startswith("fr") and when.day == 1:
        pattern = FIRST_OF_A_MONTH.sub(r"j\\e\\r", pattern)
    return date_format(when, pattern)


def date_words(when: date, pattern: str) -> str:
    """As Django's `date_format`, for a pattern that names no zone. French writes « 1er mai »."""
    return _worded(when.replace(tzinfo=None) if isinstance(when, datetime) else when, pattern, get_language())

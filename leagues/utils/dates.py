"""Dates in the reader's language."""

import re
from datetime import date, datetime
from functools import lru_cache

from django.utils import timezone
from django.utils.formats import date_format

from leagues.utils.language import base_language

NEAR = 180  # Days.
DAY_AND_MONTH = re.compile(r"j [FN]")
FIRST_OF_A_MONTH = re.compile(r"j(?= [FN])")


@lru_cache(maxsize=10_000)
def _worded(when: date, pattern: str, language: str) -> str:
    if language.startswith("fr") and when.day == 1:
        pattern = FIRST_OF_A_MONTH.sub(r"j\\e\\r", pattern)
    return date_format(when, pattern)


def with_year_if_far(when: date, pattern: str) -> str:
    """A pattern that has a day and a month gets a year too, once the day is too far off to go without."""
    day = when.date() if isinstance(when, datetime) else when
    is_near = "Y" in pattern or abs((day - timezone.localdate()).days) <= NEAR
    return pattern if is_near else DAY_AND_MONTH.sub(r"\g<0> Y", pattern)


def date_words(when: date, pattern: str) -> str:
    """As Django's `date_format`, for a pattern that names no zone. French writes « 1er mai »."""
    return _worded(when.replace(tzinfo=None) if isinstance(when, datetime) else when, pattern, base_language())

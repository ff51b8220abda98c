"""Addresses of pages. A table or a trail has hundreds, and working one out takes longer than a line of it."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=20_000)
def address(route: str, *args: object) -> str:
    return reverse(route, args=args)

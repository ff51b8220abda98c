"""What every write has in common."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.utils.translation import gettext as _

from leagues.errors import Refused
from leagues.models import League
from leagues.models.league import new_token


@contextmanager
def locked(*leagues: League) -> Iterator[None]:
    """One transaction with the leagues' rows locked, always in the same order."""
    with transaction.atomic():
        if connection.features.has_select_for_update:  # SQLite locks the whole file as the transaction begins.
            rows = League.objects.select_for_update(no_key=True).filter(pk__in=[league.pk for league in leagues])
            list(rows.order_by("pk").values_list("pk"))
        yield


@contextmanager
def writing(*leagues: League) -> Iterator[None]:
    """A write that readers can see, and so renews the version."""
    with locked(*leagues):
        yield
        renew_version(*leagues)


def renew_version(*leagues: League) -> None:
    """Give the leagues a new version, which puts their cached pages out of date."""
    for league in leagues:
        League.objects.filter(pk=league.pk).update(version=new_token())


def require_reason(reason: str) -> None:
    if not reason.strip():
        raise Refused(_("Give a reason."), "reason")


def was_posted(league: League, batch: str) -> bool:
    """Whether a form has been sent before."""
    return bool(batch) and league.entries.filter(batch=batch).exists()


def spelling(name: str) -> str:
    """Names that differ only in letter case or in the shape of an apostrophe are the same name."""
    return re.sub("[’‘ʼ`]", "'", unicodedata.normalize("NFKC", name).casefold())


def is_taken(name: str, names: Iterable[str]) -> bool:
    return spelling(name) in map(spelling, names)


def require_new_name(name: str, names: Iterable[str]) -> None:
    if is_taken(name, names):
        raise Refused(_("“%(name)s” is already taken in this league.") % {"name": name}, "name")

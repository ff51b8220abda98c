"""Two stages alike, one of them private and somebody else's. An id says which of them it belongs to."""

import re
from contextlib import contextmanager
from functools import cache

from django.db import connection
from django.db.models import AutoField

from exchange.exports.archive import tables
from exchange.models import Upload
from leagues.models import Invitation, League, Member
from tests.support.routes import Stage

THEIRS, OURS = 7_000_000, 8_000_000
OUR_ID = re.compile(r"(?<![0-9a-f])800(\d{4})(?![0-9a-f])")
SECRET = "Hush-hush"  # A short word turns up now and then in a random token.


def twin(text):
    """The same text, with the neighbour's ids in place of ours."""
    return OUR_ID.sub(r"700\1", text)


@cache
def _models():
    return {model._meta.db_table: model for model in (*tables(), Invitation, Upload)}


def _number_from(last_ids):
    with connection.cursor() as cursor:
        for table, last in last_ids.items():
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s, false)", [table, last + 1])


def _make_secret():
    League.objects.update(is_public=False)
    Member.objects.update(user=None)
    for model in _models().values():
        if any(field.name == "name" for field in model._meta.local_fields):
            for pk in model.objects.values_list("pk", flat=True):
                model.objects.filter(pk=pk).update(name=f"{SECRET} {pk}")
    for pk in League.objects.values_list("pk", flat=True):
        League.objects.filter(pk=pk).update(slug=f"{SECRET.lower()}-{pk}")


def _their_rows(model):
    """A league's version says only that its pages are to be drawn again."""
    columns = [field.attname for field in model._meta.concrete_fields if (model, field.name) != (League, "version")]
    return list(model._base_manager.filter(pk__lt=OURS).order_by("pk").values_list(*columns))


class Neighbours:
    def __init__(self, build):
        self.numbered = [table for table, model in _models().items() if isinstance(model._meta.pk, AutoField)]
        _number_from(dict.fromkeys(self.numbered, THEIRS))
        build()
        _make_secret()
        _number_from(dict.fromkeys(self.numbered, OURS))
        self.ours = build()
        self.rows = {table: _their_rows(model) for table, model in _models().items()}

    def trespasses(self, written):
        """Those of these tables in which a row of theirs has changed, or one of ours points to one of theirs."""
        for table in written & _models().keys():
            model = _models()[table]
            links = [field.attname for field in model._meta.local_fields if field.related_model in _models().values()]
            ours = model._base_manager.filter(pk__gte=OURS).values_list(*links) if links else ()
            if _their_rows(model) != self.rows[table] or any((pk or OURS) < OURS for row in ours for pk in row):
                yield table


@contextmanager
def neighbours(build=Stage):
    pair = Neighbours(build)
    try:
        yield pair
    finally:
        _number_from(dict.fromkeys(pair.numbered, 0))

"""Reading, making, copying and saving rows quickly. A page reads hundreds."""

import json
from collections.abc import Callable, Collection, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, Self, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState
from django.db.models.query_utils import DeferredAttribute
from django.db.models.signals import class_prepared
from django.dispatch import receiver
from pydantic_core import from_json

from ledger.cursors import repeating

M = TypeVar("M", bound=models.Model)

UNREAD = "_unread_"  # Before a bulky column's name, while a row has only its text.


def read_json(text: str) -> Any:
    try:
        return from_json(text)
    except ValueError:  # Half of a surrogate pair, which only Python's reader accepts.
        return json.loads(text)


class _OnFirstUse(DeferredAttribute):
    def __get__(self, instance: Any, cls: Any = None) -> Any:
        name = self.field.attname
        if instance is not None and name not in vars(instance) and UNREAD + name in vars(instance):
            vars(instance)[name] = read_json(vars(instance)[UNREAD + name])
        return super().__get__(instance, cls)


class BulkyJSONField(models.JSONField):
    """A column of a `Row` that is never null. A prepared query leaves it as text until it is used."""

    descriptor_class = _OnFirstUse

    def deconstruct(self) -> Any:
        name, _path, args, kwargs = super().deconstruct()
        return name, "django.db.models.JSONField", args, kwargs


class Row(models.Model):
    """Read without `__init__`, whose checks and signals take longer than the query."""

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any], **more: Any) -> Self:
        row, state = object.__new__(cls), ModelState()
        state.db, state.adding = db, False
        row.__dict__.update(zip(field_names, values, strict=False), _state=state)
        return row

    def get_deferred_fields(self) -> set[str]:
        return {name for name in super().get_deferred_fields() if UNREAD + name not in vars(self)}


@receiver(class_prepared)
def _quicken_key(sender: Any, **_: Any) -> None:
    """Django looks up the key's name each time, and `pk` is what code asks of a row most."""
    if issubclass(sender, Row):
        sender.pk = property(attrgetter(sender._meta.pk.attname), sender._set_pk_val)


@cache
def _defaults(model: type[models.Model]) -> tuple[dict[str, Any], dict[str, Callable[[], Any]]]:
    """Each column's; and how to make those that are made anew for each row."""
    fields = model._meta.concrete_fields
    made = {each.attname: each.default for each in fields if each.has_default() and callable(each.default)}
    return {each.attname: None if each.attname in made else each.get_default() for each in fields}, made


def unsaved(model: type[M], /, **columns: Any) -> M:
    """As `model(**columns)`, for a `Row`. Links are given by id."""
    row, (defaults, made) = object.__new__(model), _defaults(model)
    if unknown := columns.keys() - defaults.keys():
        raise TypeError(f"{model.__name__} has no such column: {', '.join(sorted(unknown))}.")
    row.__dict__ = defaults | {name: make() for name, make in made.items() if name not in columns} | columns
    row._state = ModelState()
    return row


def twin(row: M) -> M:
    """Its columns and links can be set freely. The lists in them, and the rows that they lead to, are shared."""
    other, state, its = object.__new__(type(row)), ModelState(), row._state
    state.db, state.adding, state.fields_cache = its.db, its.adding, its.fields_cache.copy()
    other.__dict__ = row.__dict__.copy()
    other._state = state
    return other


def insert(row: M) -> M:
    """As `save`, for a new row that has one table and no column that the database fills in but its id."""
    connection, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields, quote = [each for each in meta.local_fields if not each.primary_key], connection.ops.quote_name
    names, marks = ", ".join(quote(str(each.column)) for each in fields), ", ".join(["%s"] * len(fields))
    values = [each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields]
    returning = ' RETURNING "id"' if connection.features.can_return_columns_from_insert else ""
    with repeating(connection) as cursor:
        cursor.execute(f"INSERT INTO {quote(meta.db_table)} ({names}) VALUES ({marks}){returning}", values)
        row.pk = cursor.fetchone()[0] if returning else cursor.lastrowid
    row._state.db, row._state.adding = DEFAULT_DB_ALIAS, False
    return row


def save_columns(rows: Sequence[models.Model], names: Sequence[str]) -> None:
    """As `bulk_update`, whose CASE for each column and row takes longer to build than all of this to run."""
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [next(each for each in meta.local_fields if each.name == name) for name in names]
    quote = connection.ops.quote_name
    changes = ", ".join(f"{quote(str(each.column))} = %s" for each in fields)
    sql = f"UPDATE {quote(meta.db_table)} SET {changes} WHERE {quote(str(meta.pk.column))} = %s"
    values = [
        [*(each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields), row.pk] for row in rows
    ]
    with repeating(connection) as cursor:
        if len(values) == 1:  # psycopg would set up a pipeline for it.
            cursor.execute(sql, values[0])
        else:
            cursor.executemany(sql, values)

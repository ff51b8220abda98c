"""Reading, copying and saving rows quickly. A page reads hundreds."""

import json
from collections.abc import Collection, Sequence
from typing import Any, Self, TypeVar

from django.db import connection, models
from django.db.models.base import ModelState
from django.db.models.query_utils import DeferredAttribute
from pydantic_core import from_json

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


def among(row: models.Model, column: str, keys: Collection[str]) -> dict[str, Any]:
    """What a bulky column holds under these plain keys. It stays unread if none is anywhere in its text."""
    text = None if column in vars(row) else vars(row).get(UNREAD + column)
    if text is not None and not any(f'"{key}"' in text for key in keys):
        return {}
    held = getattr(row, column)
    return {key: held[key] for key in keys if key in held}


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


def twin(row: M) -> M:
    """Its columns and links can be set freely. The lists in them, and the rows that they lead to, are shared."""
    other, state = object.__new__(type(row)), ModelState()
    vars(state).update(vars(row._state), fields_cache=row._state.fields_cache.copy())
    other.__dict__.update(row.__dict__, _state=state)
    return other


def save_columns(rows: Sequence[models.Model], names: Sequence[str]) -> None:
    """As `bulk_update`, whose CASE for each column and row takes longer to build than all of this to run."""
    meta, quote = rows[0]._meta, connection.ops.quote_name
    fields = [next(each for each in meta.local_fields if each.name == name) for name in names]
    changes = ", ".join(f"{quote(str(each.column))} = %s" for each in fields)
    values = [[each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(meta.db_table)} SET {changes} WHERE {quote(str(meta.pk.column))} = %s",
            [[*its, row.pk] for its, row in zip(values, rows, strict=True)],
        )

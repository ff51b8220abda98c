"""Reading, copying and saving rows quickly. A page reads hundreds."""

from collections.abc import Collection, Sequence
from typing import Any, Self, TypeVar

from django.db import connection, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)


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

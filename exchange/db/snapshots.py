"""Read tables whole, as of one moment, while the site goes on."""

import base64
import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.db import connection, transaction
from django.db.models import Field, Model, QuerySet


@contextmanager
def snapshot() -> Iterator[None]:
    """Open a transaction for reading. It takes no lock, so writers do not wait for it."""
    if connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    usual = getattr(connection, "transaction_mode", None)
    connection.transaction_mode = None  # type: ignore[attr-defined]
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        connection.transaction_mode = usual  # type: ignore[attr-defined]


def columns_of(model: type[Model]) -> "list[Field[Any, Any]]":
    """List a model's columns, without those that it inherits from another table."""
    return [field for field in model._meta.local_fields if field.concrete]


def rows_of(rows: QuerySet[Any], names: list[str]) -> Iterator[tuple[Any, ...]]:
    return rows.order_by("pk").values_list(*names).iterator(2000)


def _plain(value: object) -> str:
    """Encode dates and bytes for JSON. Django's own encoder drops microseconds."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    raise TypeError(type(value))


def to_json(value: object) -> bytes:
    return json.dumps(value, default=_plain, ensure_ascii=False).encode()

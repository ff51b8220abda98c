"""Rows that the parts of one page, or the steps of one settlement, all ask for are read once.

They are forgotten when this connection writes to one of their tables, takes a league's lock or rolls back, and at the
end of the request.
"""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from django.db import connection
from django.db.models import Model, QuerySet

from ledger.prepared import Prepared
from ledger.rows import twin

P = ParamSpec("P")
M = TypeVar("M", bound=Model)

WRITE = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) ("\w+")')
HARMLESS = ("SELECT", "SAVEPOINT", "RELEASE")

# By query and arguments: its SQL, and its rows.
_kept: ContextVar[dict[object, tuple[str, list[Any]]] | None] = ContextVar("kept", default=None)


def forget(table: str = "") -> None:
    kept = _kept.get() or {}
    for key in [key for key, (sql, _rows) in kept.items() if table in sql]:
        del kept[key]


def _watch(execute: Callable[..., Any], sql: str, *args: Any) -> Any:
    if not sql.startswith(HARMLESS):
        forget(written[1] if (written := WRITE.match(sql)) else "")
    return execute(sql, *args)


@contextmanager
def remembering() -> Iterator[None]:
    if _kept.get() is not None:
        yield
        return
    token = _kept.set({})
    try:
        with connection.execute_wrapper(_watch):
            yield
    finally:
        _kept.reset(token)


def remembered(build: Callable[P, QuerySet[M, M]]) -> Callable[P, list[M]]:
    """As `prepared`. Each caller gets twins of the rows."""
    query = Prepared(build)

    @wraps(build)
    def rows(*args: P.args, **kwargs: P.kwargs) -> list[M]:
        kept = _kept.get()
        if kept is None or kwargs or (statement := query.bind(args)) is None:
            return query(*args, **kwargs)
        compiled, values = statement
        if (key := (compiled, *values)) not in kept:
            kept[key] = compiled.sql, compiled.run(values)
        return list(map(twin, kept[key][1]))

    return rows


def recall(model: type[M], ids: Collection[int]) -> dict[int, M]:
    """Those of these rows that have been read already, linked to those of their parents that have."""
    lists = (rows for _sql, rows in (_kept.get() or {}).values() if rows and type(rows[0]) is model)
    found = {row.pk: twin(row) for rows in lists for row in rows if row.pk in ids}
    for link in (each for each in model._meta.local_fields if found and each.many_to_one and not each.null):
        parents = recall(cast(type[Model], link.related_model), {getattr(row, link.attname) for row in found.values()})
        for row in found.values():
            if parent := parents.get(getattr(row, link.attname)):
                row._state.fields_cache.setdefault(link.name, parent)
    return found

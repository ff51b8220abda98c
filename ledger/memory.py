"""Rows that the parts of one page, or the steps of one settlement, all ask for are read once.

They are forgotten when this connection writes to one of their tables, takes a league's lock or rolls back, and at the
end of the request. Those that are `lasting` outlive a request that trusts its league's version.
"""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, ParamSpec, TypeVar, cast

from django.db import connection
from django.db.models import Model, QuerySet

from ledger.prepared import Prepared, Statement
from ledger.rows import insert, twin

P = ParamSpec("P")
M = TypeVar("M", bound=Model)

WRITE = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) ("\w+")')
HARMLESS = ("SELECT", "SAVEPOINT", "RELEASE")
MOST_LASTING = 128  # Answers. A match being tapped has nine.

Question = tuple[Statement, tuple[Any, ...]]


@dataclass
class _Memory:
    rows: dict[Question, list[Any]] = field(default_factory=dict)
    version: str = ""


_memory: ContextVar[_Memory | None] = ContextVar("memory", default=None)


def forget(table: str = "") -> None:
    if memory := _memory.get():
        memory.rows = {asked: rows for asked, rows in memory.rows.items() if table not in asked[0].sql}
        memory.version = memory.version if table else ""


def trust(version: str) -> None:
    """The league has reached this version, and no open transaction has changed it since. "" takes that back."""
    if memory := _memory.get():
        memory.version = version


def _watch(execute: Callable[..., Any], sql: str, *args: Any) -> Any:
    if not sql.startswith(HARMLESS):
        forget(written[1] if (written := WRITE.match(sql)) else "")
    return execute(sql, *args)


@contextmanager
def remembering() -> Iterator[None]:
    if _memory.get() is not None:
        yield
        return
    token = _memory.set(_Memory())
    try:
        with connection.execute_wrapper(_watch):
            yield
    finally:
        _memory.reset(token)


@lru_cache(maxsize=MOST_LASTING)
def rows_at(version: str, statement: Statement, values: tuple[Any, ...]) -> list[Any]:
    return statement.run(values)


class Remembered(Generic[P, M]):
    def __init__(self, build: Callable[P, QuerySet[M, M]], *, lasts: bool) -> None:
        self._query, self._lasts = Prepared(build), lasts

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[M]:
        memory = _memory.get()
        if memory is None or kwargs or (asked := self._query.bind(args)) is None:
            return self._query(*args, **kwargs)
        if (rows := memory.rows.get(asked)) is None:
            statement, values = asked
            rows = rows_at(memory.version, *asked) if self._lasts and memory.version else statement.run(values)
            memory.rows[asked] = rows
        return list(map(twin, rows))

    def has_none(self, *args: P.args, **kwargs: P.kwargs) -> None:
        """Another query has shown that there is no such row."""
        if (memory := _memory.get()) and not kwargs and (asked := self._query.bind(args)):
            memory.rows[asked] = []

    def add(self, row: M, /, *args: P.args, **kwargs: P.kwargs) -> M:
        """Insert a row that comes last among those of these arguments, which then need not be read again."""
        memory, asked = _memory.get(), self._query.bind(args)
        before = memory.rows.get(asked) if memory and asked and not kwargs else None
        insert(row)
        if memory and asked and before is not None:
            memory.rows[asked] = [*before, twin(row)]
        return row


def remembered(build: Callable[P, QuerySet[M, M]]) -> Remembered[P, M]:
    """As `prepared`. Each caller gets twins of the rows."""
    return Remembered(build, lasts=False)


def lasting(build: Callable[P, QuerySet[M, M]]) -> Remembered[P, M]:
    """As `remembered`, for rows of one league that never change unless its version does."""
    return Remembered(build, lasts=True)


def recall(model: type[M], ids: Collection[int]) -> dict[int, M]:
    """Those of these rows that have been read already, linked to those of their parents that have."""
    lists = (rows for rows in (_memory.get() or _Memory()).rows.values() if rows and type(rows[0]) is model)
    found = {row.pk: twin(row) for rows in lists for row in rows if row.pk in ids}
    for link in (each for each in model._meta.local_fields if found and each.many_to_one and not each.null):
        parents = recall(cast(type[Model], link.related_model), {getattr(row, link.attname) for row in found.values()})
        for row in found.values():
            if parent := parents.get(getattr(row, link.attname)):
                row._state.fields_cache.setdefault(link.name, parent)
    return found

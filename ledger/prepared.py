"""Queries that are compiled once. The ORM spends several times longer building a query than the database running it.

Django has no public way to run a compiled query again, so this keeps its SQL and unpacks the answer itself.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import count
from typing import Any, Generic, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

from ledger.cursors import repeating
from ledger.unpacking import unpacker

P = ParamSpec("P")
R = TypeVar("R")

LONGEST = 512  # A longer list goes through the ORM.
LARGEST = 2**63  # So does a number that no column can hold.
FIRST = 2_000_000_000

# For each type of argument: a value that no query holds by itself, by which its place is found.
STAND_INS: dict[type, Callable[[int], object]] = {
    int: lambda nth: FIRST + nth,
    str: lambda nth: f"stand-in-{nth}",
    date: lambda nth: date(1111, 1, 1) + timedelta(nth),
    datetime: lambda nth: datetime(1111, 1, 1, tzinfo=UTC) + timedelta(seconds=nth),
}


def _for_database(value: Any, connection: Any) -> object:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value


def _flatten(arguments: tuple[Any, ...]) -> tuple[tuple[object, ...], list[Any]] | None:
    """What decides the SQL, and the values to put in it. Lists are padded, so that few lengths are compiled."""
    shape, values = list[object](), list[Any]()
    for each in arguments:
        if each is None or isinstance(each, bool):
            shape.append(each)
        elif isinstance(each, list) and len(each) <= LONGEST:
            length = len(each) and 1 << (len(each) - 1).bit_length()
            shape.append((length,))
            values += each + each[-1:] * (length - len(each))
        elif type(each) in STAND_INS:
            shape.append(type(each))
            values.append(each)
        else:
            return None
    return None if any(type(each) is int and abs(each) >= LARGEST for each in values) else (tuple(shape), values)


def _stand_in(part: Any, numbers: Iterator[int]) -> object:
    if isinstance(part, tuple):
        return [STAND_INS[int](next(numbers)) for _each in range(part[0])]
    return STAND_INS[part](next(numbers)) if isinstance(part, type) else part


def _with_constants(sql: str, params: Sequence[Any], places: Collection[int], connection: Any) -> str:
    """A plan that is kept cannot see bound values. Told that the status it seeks is a rare one, it uses the index."""
    numbered = enumerate(params)

    def fill(mark: re.Match[str]) -> str:
        at, value = next(numbered) if mark[0] == "%s" else (None, None)
        if at is None or at in places:
            return mark[0]
        return str(connection.ops.compose_sql("%s", [value])).replace("%", "%%")

    return re.sub("%[%s]", fill, sql)


class Statement:
    def __init__(self, build: Callable[..., QuerySet[Any, Any]], shape: tuple[object, ...]) -> None:
        connection, numbers = connections[DEFAULT_DB_ALIAS], count()
        arguments = tuple(_stand_in(part, numbers) for part in shape)
        rows = build(*arguments)
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self.sql, self.params = compiler.as_sql()
        except EmptyResultSet:
            self.sql = ""
            return
        stand_ins = [_for_database(each, connection) for each in (_flatten(arguments) or ((), []))[1]]
        self.places = [(at, stand_ins.index(each)) for at, each in enumerate(self.params) if each in stand_ins]
        if len({nth for _at, nth in self.places}) < len(stand_ins) or rows._prefetch_related_lookups:  # type: ignore[attr-defined]
            raise TypeError(f"{build.__name__} must put each argument in its query as it is, and prefetch nothing.")
        if connection.vendor == "postgresql":
            self.sql = _with_constants(self.sql, self.params, dict(self.places), connection)
            self.params, self.places = [None] * len(self.places), list(enumerate(nth for _at, nth in self.places))
        self.unpack = unpacker(rows, compiler)

    def run(self, values: Sequence[Any]) -> list[Any]:
        if not self.sql:
            return []
        connection, params = connections[DEFAULT_DB_ALIAS], list(self.params)
        for at, nth in self.places:
            params[at] = _for_database(values[nth], connection)
        with repeating(connection) as cursor:
            cursor.execute(self.sql, params)
            records = cursor.fetchall()
        return self.unpack(records)


class Prepared(Generic[P, R]):
    def __init__(self, build: Callable[P, QuerySet[Any, R]]) -> None:
        self._build, self._statements = build, dict[tuple[object, ...], Statement]()

    def bind(self, arguments: tuple[Any, ...]) -> tuple[Statement, tuple[Any, ...]] | None:
        """None: these arguments have to go through the ORM."""
        if (flat := _flatten(arguments)) is None:
            return None
        shape, values = flat
        if shape not in self._statements:
            self._statements[shape] = Statement(self._build, shape)
        return self._statements[shape], tuple(values)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        bound = None if kwargs else self.bind(args)
        return bound[0].run(bound[1]) if bound else list(self._build(*args, **kwargs))


def prepared(build: Callable[P, QuerySet[Any, R]]) -> Callable[P, list[R]]:
    """Make a function that builds a query return its rows. It must depend on nothing but its arguments.

    Numbers, text, dates and lists of ids go into the query. It may branch only on a bool or a None.
    """
    return Prepared(build)


def first(rows: list[R]) -> R | None:
    return rows[0] if rows else None

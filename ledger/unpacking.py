"""Turning what the database returns into what a query's set would hold, by a plan made once."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from operator import itemgetter
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import DateTimeField, JSONField, QuerySet, query
from django.db.models.expressions import Col
from django.db.models.utils import create_namedtuple_class

from ledger.rows import UNREAD, BulkyJSONField, read_json

Convert = Callable[[Any], Any]
Record = Sequence[Any]


def _converter(steps: list[Any], column: Any) -> Convert:
    """Django has steps for a moment only where the database keeps no time zone."""
    field = column.target if isinstance(column, Col) else None
    if isinstance(field, JSONField):
        return read_json
    if type(field) is DateTimeField:
        return lambda moment: datetime.combine(moment, moment.time(), UTC)  # Quicker than `replace`.

    def convert(value: Any) -> Any:
        for step in steps:
            value = step(value, column, connection)
        return value

    return convert


def _converted(record: Record, converters: list[tuple[int, Convert]]) -> list[Any]:
    values = list(record)
    for at, convert in converters:
        if values[at] is not None:
            values[at] = convert(values[at])
    return values


class _Table:
    """One model's columns in a record, and the tables that are joined to it."""

    def __init__(self, about: dict[str, Any], columns: list[Any], converters: dict[int, Convert]) -> None:
        self.model = about["model"]
        places = {columns[at].target.attname: at for at in about["select_fields"]}
        fields = [each for each in self.model._meta.concrete_fields if each.attname in places]
        bulky = {each.attname for each in fields if isinstance(each, BulkyJSONField)}
        self.names = [UNREAD + each.attname if each.attname in bulky else each.attname for each in fields]
        self.key_at = places[self.model._meta.pk.attname]
        self.pick: Convert = (
            itemgetter(*(places[each.attname] for each in fields)) if fields[1:] else lambda its: [its[self.key_at]]
        )
        own = ((nth, places[each.attname]) for nth, each in enumerate(fields) if each.attname not in bulky)
        self.converters = [(nth, converters[at]) for nth, at in own if at in converters]
        self.is_parent = "field" in about and about["field"].many_to_one and not about["reverse"]
        joined = about.get("related_klass_infos", ())
        self.joined = [
            (_Table(each, columns, converters), each["local_setter"], each["remote_setter"]) for each in joined
        ]

    def row(self, record: Record, parents: dict[object, Any]) -> Any:
        """Rows that have the same parent share it, as they do after `prefetch_related`."""
        row = self.model.from_db(DEFAULT_DB_ALIAS, self.names, _converted(self.pick(record), self.converters))
        for table, link, link_back in self.joined:
            if (key := record[table.key_at]) is None:
                link(row, None)
                continue
            if (other := parents.get((table, key))) is None:
                other = table.row(record, parents)
                if table.is_parent:
                    parents[table, key] = other
            link(row, other)
            link_back(other, row)
        return row


def _models(compiler: Any, columns: list[Any], converters: dict[int, Convert]) -> Callable[[list[Record]], list[Any]]:
    table = _Table(compiler.klass_info, columns, converters)
    notes = [(name, at, converters.get(at)) for name, at in compiler.annotation_col_map.items()]

    def unpack(records: list[Record]) -> list[Any]:
        parents: dict[object, Any] = {}
        rows = [table.row(record, parents) for record in records]
        for name, at, convert in notes:
            for row, record in zip(rows, records, strict=True):
                setattr(row, name, convert(record[at]) if convert and record[at] is not None else record[at])
        return rows

    return unpack


def _maker(rows: Any) -> Convert:
    """Of one item of a `values` or a `values_list`."""
    kind, asked = rows._iterable_class, rows.query
    if kind is query.ValuesIterable:
        names = list(asked.selected or [*asked.extra_select, *asked.values_select, *asked.annotation_select])
        return lambda values: dict(zip(names, values, strict=True))
    if kind is query.NamedValuesListIterable:
        return cast(Convert, create_namedtuple_class(*rows._fields)._make)
    return itemgetter(0) if kind is query.FlatValuesListIterable else tuple


def unpacker(rows: QuerySet[Any, Any], compiler: Any) -> Callable[[list[Record]], list[Any]]:
    """Once `compiler` has made the set's SQL."""
    columns = [each[0] for each in compiler.select[: compiler.col_count]]
    converters = {at: _converter(*each) for at, each in compiler.get_converters(columns).items()}
    if rows._iterable_class is query.ModelIterable:
        return _models(compiler, columns, converters)
    make, width, listed = _maker(rows), len(columns), list(converters.items())
    return lambda records: [make(_converted(record[:width], listed)) for record in records]

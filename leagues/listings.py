"""A league's data as typed rows. One listing is both a paged route of the API and a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from pydantic import BaseModel

from leagues.access import Need
from leagues.models import League
from leagues.rules.names import Name
from leagues.utils.language import base_language
from leagues.utils.spreadsheets import Cell

M = TypeVar("M", bound=Model)
R = TypeVar("R", bound=BaseModel)
Filters = Mapping[str, int]

BATCH = 500


class Ref(BaseModel):
    """Something that has an id in this site."""

    id: int
    name: str

    @classmethod
    def to(cls, row: Model, name: object = None) -> "Ref":
        return cls(id=row.pk, name=str(row if name is None else name))

    @classmethod
    def maybe(cls, row: Model | None) -> "Ref | None":
        return None if row is None else cls.to(row)


class Term(BaseModel):
    """A word of the rules: a key that never changes, and its name in the reader's language."""

    key: str
    name: str

    @classmethod
    def of(cls, key: str, name: object) -> "Term":
        return cls(key=key, name=name.say(base_language()) if isinstance(name, Name) else str(name))


@dataclass(frozen=True, eq=False)
class Heading:
    """Puts a row's field into the spreadsheet. A mapping takes `spread`, which gives a heading for each key."""

    label: Any = ""
    spread: Callable[[League], Mapping[str, object]] | None = None


@dataclass(frozen=True)
class Listing:
    """A type of row and its source. `source` gives the items in order, and `convert` turns a batch into rows.

    With any filter of `opens`, it needs no more than the right to read the league.
    """

    key: str
    title: Any
    row: type[BaseModel]
    source: Callable[[League, Filters], Sequence[Any] | QuerySet[Any]]
    convert: Callable[[League, Sequence[Any]], Iterable[BaseModel]] = lambda league, rows: rows
    filters: Sequence[str] = ()
    need: Need = Need.READ
    opens: Sequence[str] = ()
    sheet: Callable[[League, Any], Iterable[Sequence[Cell]]] | None = None  # From the source, if headings will not do.
    is_offered: Callable[[League], bool] = lambda league: True  # On the page of exports.

    def needs(self, filters: Filters) -> Need:
        return Need.READ if filters.keys() & set(self.opens) else self.need

    def spreadsheet(self, league: League, filters: Filters) -> Iterable[Sequence[Cell]]:
        items = self.source(league, filters)
        if self.sheet:
            return self.sheet(league, items)
        return _by_headings(league, self.row, (row for batch in batches(items) for row in self.convert(league, batch)))


def batches(items: Sequence[Any] | QuerySet[Any]) -> Iterator[list[Any]]:
    batch = []
    for item in items.iterator(BATCH) if isinstance(items, QuerySet) else items:
        batch.append(item)
        if len(batch) == BATCH:
            yield batch
            batch = []
    yield batch


def row_of(kind: type[R], source: object, /, **given: object) -> R:
    """The fields that are not given are the source's attributes of the same names."""
    return kind.model_validate({key: getattr(source, key) for key in kind.model_fields.keys() - given.keys()} | given)


def narrow(rows: QuerySet[M], filters: Filters, **lookups: str) -> QuerySet[M]:
    for name, value in filters.items():
        rows = rows.filter(**{lookups.get(name, name): value})
    return rows


def cell(value: object) -> Cell:
    if isinstance(value, Ref | Term):
        return value.name
    if isinstance(value, list):
        return ", ".join(str(cell(item)) for item in value)
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, datetime):
        return timezone.localtime(value).strftime("%Y-%m-%d %H:%M")
    return (
        value
        if value is None or isinstance(value, int)
        else value.isoformat()
        if isinstance(value, date)
        else str(value)
    )


def _by_headings(league: League, kind: type[BaseModel], rows: Iterable[BaseModel]) -> Iterator[list[Cell]]:
    columns = [
        (name, key, label)
        for name, field in kind.model_fields.items()
        for heading in field.metadata
        if isinstance(heading, Heading)
        for key, label in (heading.spread(league) if heading.spread else {"": heading.label}).items()
    ]
    yield [capfirst(str(label)) for _name, _key, label in columns]
    for row in rows:
        yield [cell(getattr(row, name).get(key) if key else getattr(row, name)) for name, key, _label in columns]


def _side_heading(side: int, what: object = "") -> str:
    """Sides count from 1."""
    named = {1: pgettext("side", "Home"), 2: pgettext("side", "Away")}
    where = named.get(side) or _("Side %(number)s") % {"number": side}
    return capfirst(f"{what} · {where}") if what else where


side_heading = lazy(_side_heading, str)

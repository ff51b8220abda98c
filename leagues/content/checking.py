"""The one check of a league's content, whether it comes from a form, a file or the API."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from leagues.content import hints
from leagues.content.books import BadContent, Book, Content, Fault
from leagues.content.specs import LANGUAGES, Source, quoted
from leagues.errors import Refused
from leagues.rules.content import RETIRED, Place, Row, Rows
from leagues.services.writing import spelling

KEY_LENGTH = 40
KEY = re.compile(rf"[a-z][a-z0-9_]{{0,{KEY_LENGTH - 1}}}")
RESERVED = frozenset({"items", "keys", "values"})  # A template would take such a key for the mapping's method.


def _require_none(faults: Iterable[Fault]) -> None:
    if found := list(islice(faults, BadContent.MOST)):
        raise BadContent(found)


def rows_in(book: Book, tables: Mapping[str, Any]) -> dict[Place, Row]:
    """Take apart tables of unknown shape. A parent that only holds nested rows is left out."""
    rows: dict[Place, Row] = {}

    def walk(shelf: Place, keyed: Any) -> Iterator[Fault]:
        if not isinstance(keyed, dict) or not all(isinstance(row, dict) for row in keyed.values()):
            yield Fault(tuple(map(quoted, shelf)), "", _("Give a table of rows, each under its key."))
            return
        nested = [table.name for table in book.tables.values() if table.parent == shelf[-1]]
        for key, row in keyed.items():
            if (fields := {name: value for name, value in row.items() if name not in nested}) or not row:
                rows[*shelf, key] = fields
            for name in filter(row.__contains__, nested):
                yield from walk((*shelf, key, name), row[name])

    known = [table.name for table in book.tables.values() if not table.parent]
    unknown = _("There is no such table. The tables are: %(names)s.") % {"names": ", ".join(known)}
    faults = [Fault((quoted(name),), "", unknown) for name in tables if name not in known]
    _require_none(faults + [fault for name in known for fault in walk((name,), tables.get(name, {}))])
    return rows


def checked(book: Book, given: Rows) -> Content:
    """Keep what differs from the book, or raise `BadContent`. Each stage relies on those before it."""
    parents: Rows = {place[:2]: {} for place in given}
    given = {**parents, **given}
    _require_none(_keys(book, given))
    faults: list[Fault] = []
    own = {place: _cleaned(book, place, row, faults) for place, row in given.items()}
    _require_none(faults)
    content = Content(book, {place: row for place, row in own.items() if row})
    _require_none(_worded(content, fault) for fault in (*_references(content), *_names(content)))
    _require_none(_worded(content, fault) for fault in (*_pairs(content), *book.check(content.tables)))
    return content


def _worded(content: Content, fault: Fault) -> Fault:
    spec = content.book.table_of(fault.place).fields.get(fault.field) if fault.place in content.rows else None
    return replace(fault, about=f"{content.title(fault.place)} · {spec.label}") if spec else fault


def is_free(book: Book, table: str, key: str) -> bool:
    return key not in RESERVED and key not in book.reserved.get(table, ())


def _keys(book: Book, given: Rows) -> Iterator[Fault]:
    added = [place for place in given if place not in book.rows]
    for place in added:
        if not KEY.fullmatch(place[-1]):
            words = _("A key has up to %(most)s small letters, digits and underscores, and begins with a letter.")
            yield Fault(tuple(map(quoted, place)), "", hints.hinted_row(words % {"most": KEY_LENGTH}, book, place))
        elif not is_free(book, place[-2], place[-1]):
            yield Fault(tuple(map(quoted, place)), "", _("This key means something else. Choose another."))
    for shelf, count in Counter(place[:-1] for place in added).items():
        if count > (most := book.tables[shelf[-1]].most):
            yield Fault(tuple(map(quoted, shelf)), "", _("A league can add %(most)s here at most.") % {"most": most})


def _cleaned(book: Book, place: Place, given: Row, faults: list[Fault]) -> dict[str, Any]:
    table, printed = book.table_of(place), book.rows.get(place, {})
    row: dict[str, Any] = {}
    known = len(faults)
    for name, value in given.items():
        if (spec := table.fields.get(name)) is None:
            words = _("There is no such field. The fields are: %(names)s.") % {"names": ", ".join(table.fields)}
            faults.append(Fault(place, quoted(name), words))
            continue
        try:
            row[name] = spec.clean(value)
        except Refused as refusal:
            faults.append(Fault(place, name, str(refusal), refusal.field or ""))
    if len(faults) > known:
        return row
    if not printed and given.keys().isdisjoint(table.naming):
        words = _("The book has nothing under this key. Correct the key, or give a name to add it as your own.")
        faults.append(Fault(place, table.naming[0], hints.hinted_row(words, book, place)))
        return row
    names = {name: row.get(name) or row.get("en") or row.get("fr", "") for name in table.naming}
    if given.keys() & names.keys():
        row |= names
        faults += [] if all(names.values()) else [Fault(place, table.naming[0], _("Give a name."))]
    is_renamed = any(name in row and not table.fields[name].same(row[name], printed.get(name, "")) for name in names)
    kept: dict[str, Any] = {}
    for name, spec in table.fields.items():
        if name in names:
            kept |= {name: row[name]} if is_renamed else {}
        elif spec.required and spec.applies(printed) and row.get(name, printed.get(name)) in (None, "", []):
            faults.append(Fault(place, name, _("This field is required."), about=str(spec.label)))
        elif name in row and (not spec.same(row[name], spec.of(printed)) or (spec.required and not printed)):
            kept[name] = row[name]
            faults += [] if spec.applies(printed) else [Fault(place, name, _("This field cannot be set here."))]
    return kept


def _references(content: Content) -> Iterator[Fault]:
    options: dict[Source, Mapping[str, str]] = {}
    spellings = cache(lambda source: hints.of_source(source, content.tables))
    for place, row in content.own.items():
        for spec in content.book.table_of(place).specs:
            if spec.source and spec.name in row:
                if spec.source not in options:
                    options[spec.source] = spec.source.options(content.tables)
                for key in spec.named(row[spec.name]):
                    if key not in options[spec.source]:
                        words = _("“%(key)s” is unknown here.") % {"key": quoted(key)}
                        yield Fault(place, spec.name, hints.hinted(words, key, spellings(spec.source)))
                    elif (spec.source.table, key) == place:
                        yield Fault(place, spec.name, _("It cannot name itself."))


def _names(content: Content) -> Iterator[Fault]:
    """A banned row keeps its name, since teams may still show it."""
    naming = ("name", *LANGUAGES)
    holders = defaultdict(list)
    for place, row in content.rows.items():
        for field in filter(row.__contains__, naming):
            holders[place[:-1], field, spelling(row[field])].append(place)
    for place, row in content.own.items():
        for field in filter(row.__contains__, naming):
            is_new = row[field] != content.book.rows.get(place, {}).get(field)
            if is_new and len(holders[place[:-1], field, spelling(row[field])]) > 1:
                yield Fault(place, field, _("“%(name)s” is already taken in this league.") % {"name": row[field]})
                break


def _pairs(content: Content) -> Iterator[Fault]:
    for place, row in content.rows.items():
        if (mutual := content.book.table_of(place).mutual) and row.get(mutual):
            partner = content.rows[*place[:-1], row[mutual]]
            if partner.get(mutual) != place[-1]:
                yield Fault(place, mutual, _("The two of a pair must name each other."))
            elif row.get(RETIRED) and not partner.get(RETIRED):
                yield Fault(place, RETIRED, _("The two of a pair are banned together."))

"""What differs between two states of a league's content."""

from collections.abc import Iterator
from dataclasses import dataclass

from leagues.content.books import Content, Table
from leagues.rules.content import Place, Row


@dataclass(frozen=True)
class RowChange:
    """The fields of one row that differ. `old` is None for a row that is added, and `new` for one that is deleted."""

    place: Place
    old: Row | None
    new: Row | None


def changes(before: Content, after: Content) -> Iterator[RowChange]:
    for place in {**before.own, **after.own}:
        old, new = before.rows.get(place), after.rows.get(place)
        if old is None or new is None:
            yield RowChange(place, old, new)
        elif change := difference(before.book.table_of(place), place, old, new):
            yield change


def difference(table: Table, place: Place, old: Row, new: Row) -> RowChange | None:
    specs = [spec for spec in table.fields.values() if not spec.same(spec.of(old), spec.of(new))]
    sides = ({spec.name: spec.of(row) for spec in specs} for row in (old, new))
    return RowChange(place, *sides) if specs else None

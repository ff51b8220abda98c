"""Read the block over a roster, where a label has its value beside it: "Coach:", "Dave"."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from exchange.parsers import cells
from exchange.parsers.cells import Cell
from exchange.parsers.headings import SheetKind, columns, recognise
from exchange.parsers.parsed_file import Location, Unreadable
from exchange.parsers.tables import SheetTable
from exchange.review import Review


def _key(cell: Cell) -> str | None:
    return recognise(SheetKind.TEAMS, [cell]).get(0)


def _pairs(row: list[Cell]) -> Iterator[tuple[str, Cell]]:
    filled = [cell for cell in row if cells.text(cell)]
    for cell, following in pairwise([*filled, None]):
        label, _colon, value = cells.text(cell).partition(":")
        is_value = not cells.text(following).endswith(":") and not _key(following)
        if (key := _key(label)) and (value or is_value):
            yield key, value or following


def labelled(table: SheetTable, review: Review) -> dict[str, Any]:
    """Return the labelled values, by the keys of a sheet of teams."""
    found: dict[str, Any] = {}
    for number, row in table.above:
        for key, cell in _pairs(row):
            column = columns(SheetKind.TEAMS)[key]
            try:
                if (value := column.read(cell)) is not None:
                    found.setdefault(key, value)
            except Unreadable as error:
                review.refuse(Location(table.grid.name, number, str(column.label)), error)
    return found

"""Read spreadsheets as rows of cells."""

import csv
import io
import pickle
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from exchange import limits
from exchange.parsers import workbook
from exchange.parsers.cells import Cell
from exchange.parsers.headings import known_headings
from exchange.parsers.parsed_file import Location, Unreadable
from exchange.review import at

SEPARATORS = ";,\t|"
PATIENCE = 30  # Seconds, for a workbook.

GridRow = tuple[int, list[Cell]]


@dataclass(frozen=True)
class Grid:
    """A sheet without its empty rows. In a text file, a separator can have slipped into a value."""

    name: str
    rows: list[GridRow]
    is_text: bool = False


def too_many_rows() -> Unreadable:
    most = number_format(limits.ROWS, force_grouping=True)
    return Unreadable(_("The file has more than %(most)s rows. Split it.") % {"most": most})


def _too_many_cells() -> Unreadable:
    words = _("The file holds more than %(cells)s cells or %(characters)s characters. Split it.")
    figures = {"cells": limits.CELLS, "characters": limits.CHARACTERS}
    return Unreadable(words % {name: number_format(most, force_grouping=True) for name, most in figures.items()})


def _checked(grids: list[Grid]) -> list[Grid]:
    if len(grids) > limits.SHEETS:
        raise Unreadable(_("The file has more than %(most)s sheets.") % {"most": limits.SHEETS})
    if sum(len(grid.rows) for grid in grids) > workbook.MOST_ROWS:
        raise too_many_rows()
    for grid in grids:
        for number, row in grid.rows:
            if len(row) > limits.COLUMNS and any(row[limits.COLUMNS :]):
                words = _("It has more than %(most)s columns.") % {"most": limits.COLUMNS}
                raise Unreadable(at(Location(grid.name, number), words))
            if any(isinstance(cell, str) and len(cell) > limits.CELL_LENGTH for cell in row):
                raise _long_cell(Location(grid.name, number))
    return grids


def _long_cell(place: Location) -> Unreadable:
    words = _("A cell has more than %(most)s characters. Is a quotation mark left open?")
    return Unreadable(at(place, words % {"most": limits.CELL_LENGTH}))


def from_workbook(content: bytes) -> list[Grid]:
    command = [sys.executable, "-P", "-m", workbook.__name__]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=PATIENCE, check=True)
    except subprocess.SubprocessError:
        words = _("This workbook is damaged, has a password, or spreads over too many cells. Save it as CSV.")
        raise Unreadable(words) from None
    if (sheets := pickle.loads(done.stdout)) is None:
        raise _too_many_cells()
    return _checked([Grid(name, rows) for name, rows in sheets if rows])


def _rows(text: str, separator: str) -> Iterator[GridRow]:
    number = 0
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for number, row in enumerate(reader, 1):
            if "".join(row).strip():
                # Past the last column, one filled cell is enough to have the row refused.
                yield number, [*row[: limits.COLUMNS], *islice(filter(None, islice(row, limits.COLUMNS, None)), 1)]
    except csv.Error:
        raise _long_cell(Location(row=number + 1)) from None


def _fit(text: str, separator: str) -> tuple[int, int]:
    """Score a separator by how many headings it brings out, then by how many rows of one width."""
    rows: Sequence[GridRow] = []
    with suppress(Unreadable):
        rows = list(islice(_rows(text[:50_000], separator), limits.ROWS_ABOVE_HEADER + 1))
    widths = Counter(len(row) for _number, row in rows if len(row) > 1)
    return max((known_headings(row[: limits.COLUMNS]) for _n, row in rows), default=0), max(widths.values(), default=0)


def from_text(text: str) -> list[Grid]:
    text = re.sub(r'\A"?sep=."?[;,]*(?=[\r\n])', "", text)  # Excel's hint. The headings say it better.
    separator = max(SEPARATORS, key=lambda candidate: _fit(text, candidate))
    # Counted before they are read, since one row may hold millions.
    if any(islice(re.finditer(rf"[^{separator}\r\n]+", text), limits.CELLS, None)):
        raise _too_many_cells()
    rows = list(islice(_rows(text, separator), workbook.MOST_ROWS + 1))
    if rows and text.count('"') % 2 and isinstance(last := rows[-1][1][-1], str) and "\n" in last:
        raise Unreadable(at(Location(row=rows[-1][0]), _("A quotation mark is left open.")))
    return _checked([Grid("", rows, is_text=True)] if rows else [])

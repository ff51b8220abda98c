"""A program that turns a workbook on its input into rows on its output, or into None if they hold too much.

It has a process of its own, with bounded memory and time: a few bytes of xlsx or ods can ask for billions of cells.
"""

import io
import pickle
import sys
from bisect import bisect_right
from collections.abc import Iterable
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from exchange import limits

MOST_MEMORY = 256 * limits.MEGABYTE
MOST_SECONDS = 5  # Of the processor's time.
MOST_ROWS = limits.ROWS + limits.SHEETS * limits.ROWS_ABOVE_HEADER

Rows = list[tuple[int, list[object]]]


def _fill_down(rows: Rows, merged: Iterable[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """Copy a cell that is merged over several rows into each of them."""
    numbers = [number for number, _row in rows]
    for (top, column), (bottom, _right) in merged:
        covered = rows[bisect_right(numbers, top) : bisect_right(numbers, bottom + 1)]
        if covered and covered[0][0] == top + 1 and column < len(first := covered[0][1]):
            for _number, row in covered[1:]:
                row.extend([""] * (column + 1 - len(row)))
                row[column] = first[column]


def sheets(content: bytes) -> list[tuple[str, Rows]]:
    """Read the visible sheets, with their filled rows numbered. It stops just past each limit."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    found = []
    room = MOST_ROWS + 1
    for meta in book.sheets_metadata:
        if meta.visible == SheetVisibleEnum.Visible and meta.typ == SheetTypeEnum.WorkSheet:
            sheet, rows = book.get_sheet_by_name(meta.name), Rows()
            if sheet.start is None:
                continue
            for number, row in enumerate(sheet.iter_rows(), 1):
                if row.count("") < len(row) and len(rows) < room:
                    used: list[object] = [""] * sheet.start[1] + list(row)
                    while used[-1] == "":
                        used.pop()
                    cut = [cell[: limits.CELL_LENGTH + 1] if isinstance(cell, str) else cell for cell in used]
                    rows.append((number, cut[: limits.COLUMNS] + cut[limits.COLUMNS :][-1:]))
            _fill_down(rows, sheet.merged_cell_ranges or ())
            found.append((meta.name, rows))
            room -= len(rows)
    return found


def _fits(found: list[tuple[str, Rows]]) -> bool:
    """Tell whether the cells are within the limits. A few bytes can repeat or merge a cell many times over."""
    filled = [cell for _name, rows in found for _number, row in rows for cell in row if cell != ""]
    characters = sum(len(cell) for cell in filled if isinstance(cell, str))
    return len(filled) <= limits.CELLS and characters <= limits.CHARACTERS


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # Not every system has this limit.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    read = sheets(sys.stdin.buffer.read())
    pickle.dump(read if _fits(read) else None, sys.stdout.buffer)

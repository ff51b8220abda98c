"""Work out a sheet's layout: which row has the headings, what the sheet holds, and what each column is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from exchange import limits
from exchange.parsers import cells
from exchange.parsers.cells import Cell
from exchange.parsers.grids import Grid
from exchange.parsers.headings import SHEET_KINDS, TALLIES, SheetColumn, SheetKind, columns, lacking, recognise
from exchange.parsers.parsed_file import Location, Unreadable
from exchange.parsers.words import in_each_language, words
from exchange.review import Review
from leagues.games import Game

IGNORED = "-"
_SUM = re.compile(r"(grand |sub-?|sous-)?(totals?|totaux|sum|somme)( général)? ?:?", re.IGNORECASE)


def letters(index: int) -> str:
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


@dataclass(frozen=True)
class SheetRow:
    """One row: what its cells say, by the key of their column."""

    place: Location
    values: dict[str, Any]
    cells: dict[str, Cell]
    table: "SheetTable"

    def at(self, key: str) -> str:
        return self.table.cell(self.place, key)


@dataclass
class SheetTable:
    grid: Grid
    sort: SheetKind
    header: list[Cell]
    rows: list[tuple[int, list[Cell]]]
    above: list[tuple[int, list[Cell]]]  # The rows over the headings.
    keys: dict[int, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return next(filter(None, map(cells.text, self.above[0][1])), "") if self.above else ""

    def refuse_row(self, review: Review, place: object, message: object) -> None:
        """Refuse a row. Matches stand each on its own, so the user may choose to leave this one out."""
        options = [("stop", _("Import nothing")), (IGNORED, _("Leave them out"))]
        about = ("faulty", review.digest)
        prompt = _("What about the rows that cannot be read?")
        if self.sort is SheetKind.MATCHES and review.ask(about, prompt, options, "stop") == IGNORED:
            review.warn(place, f"{message} " + _("The row is left out."))
        else:
            review.refuse(place, message)

    def column(self, index: int) -> str:
        heading = cells.shown(self.header[index]) if index < len(self.header) else ""
        return _("column %(letter)s") % {"letter": letters(index)} + (f" ({heading})" if heading else "")

    def cell(self, place: Location, key: str) -> str:
        index = next((index for index, column in self.keys.items() if column == key), None)
        return str(place) if index is None else f"{place}, {self.column(index)}"

    def lines(self, review: Review) -> Iterator[SheetRow | tuple[Location, str]]:
        """Yield the rows that can be read. A row of totals, or with one lone value, comes as its first text."""
        read, headings = columns(self.sort), list(map(cells.text, self.header))
        for number, row in self.rows:
            place, said = Location(self.grid.name, number), list(map(cells.text, row))
            filled = [index for index, text in enumerate(said) if text.strip("-:`")]
            if not filled or said == headings:
                continue
            is_sum = _SUM.fullmatch(said[filled[0]]) and not any(said[index][0].isalpha() for index in filled[1:])
            if is_sum or (
                len(filled) == 1 and self.keys.get(filled[0]) not in ("team", "referee", "warband", "position", "type")
            ):
                yield place, said[filled[0]]
            elif self.grid.is_text and self.header and filled[-1] >= len(self.header):
                message = _("It has more values than headings. Put quotation marks round any that holds the separator.")
                self.refuse_row(review, place, message)
            elif (values := self._values(place, row, read, review)) is not None:
                yield SheetRow(place, values, {key: row[n] for n, key in self.keys.items() if n < len(row)}, self)

    def _values(
        self, place: Location, row: list[Cell], read: dict[str, SheetColumn], review: Review
    ) -> dict[str, Any] | None:
        values = {}
        is_sound = True
        for index, key in self.keys.items():
            try:
                if index < len(row) and row[index] != "" and (value := read[key].read(row[index])) is not None:
                    values[key] = value
            except Unreadable as error:
                self.refuse_row(review, f"{place}, {self.column(index)}", error)
                is_sound = False
        return values if is_sound else None


def _headings(grid: Grid, index: int, sort: SheetKind) -> list[Cell]:
    """Return a row as headings, with those merged over two rows, which are only in the upper one."""
    (number, row), (before, upper) = grid.rows[index], grid.rows[index - 1]
    known = recognise(sort, upper) if index and before == number - 1 and sum(map(bool, upper)) > 1 else {}
    filled = [*row, *[None] * (max(known, default=-1) + 1 - len(row))]
    return [upper[n] if n in known and not cells.text(cell) else cell for n, cell in enumerate(filled)]


def _keys(grid: Grid, index: int, sort: SheetKind) -> set[str]:
    """Return the keys of a row's headings. A "Pos" over figures is a place in a table, not a player's position."""
    below = dict(enumerate(grid.rows[index + 1][1])) if index + 1 < len(grid.rows) else {}
    known = recognise(sort, _headings(grid, index, sort))
    return {key for n, key in known.items() if key != "position" or not cells.text(below.get(n))[:1].isdecimal()}


def _fits(grid: Grid, hint: str) -> list[tuple[tuple[bool, int, bool], int, SheetKind]]:
    """Score how well each of the first rows would head each kind of sheet, best first."""
    top = grid.rows[: limits.ROWS_ABOVE_HEADER + 1]
    found = []
    for sort in SheetKind:
        named = {word for label in in_each_language(SHEET_KINDS[sort]) for word in words(label)}
        for index in range(len(top)):
            keys = _keys(grid, index, sort)
            around = f"{grid.name or hint} {cells.text(top[0][1][0]) if index else ''}"
            found.append(((not lacking(sort, keys), len(keys), not named.isdisjoint(words(around))), index, sort))
    return sorted(found, key=lambda fit: fit[0], reverse=True)


def _offered(sort: SheetKind, game: Game | None) -> list[SheetColumn]:
    if game is None or sort is not SheetKind.MATCHES:
        return list(columns(sort).values())
    own = {"side", "score", "race", "coach", *(tally.key for tally in game.tallies)}
    return [
        column
        for column in columns(sort).values()
        if (column.side <= game.most_sides and column.key.rpartition("_")[0] in own)
        or (not column.side and (column.key in own or column.key not in TALLIES))
    ]


def lay_out(grid: Grid, hint: str, review: Review, game: Game | None, *, is_alone: bool) -> SheetTable | None:
    """Lay a sheet out, or return None if it is ignored or waits for an answer. `hint` is the file's name."""
    fits = _fits(grid, hint)
    (is_whole, known, _named), index, best = fits[0]
    rivals = {sort for fit, _index, sort in fits if fit == fits[0][0]}
    # With no heading but "Name", a list of anything would pass for referees.
    is_sure = (
        is_whole
        and (known > 1 or len(grid.rows[index][1]) == 1)
        and not {SheetKind.TEAMS, SheetKind.REFEREES} <= rivals
    )
    prompt = (
        _("What does the sheet “%(name)s” hold?") % {"name": grid.name} if grid.name else _("What does the file hold?")
    )
    options = [*((sort.value, label) for sort, label in SHEET_KINDS.items()), (IGNORED, _("Nothing to import"))]
    guess = best.value if is_sure else "" if is_alone or is_whole else IGNORED
    answer = review.ask(("sort", review.digest, grid.name), prompt, options, guess, layout=True)
    if answer == IGNORED:
        review.warn(Location(grid.name), _("This sheet is left out."))
    if answer in ("", IGNORED):
        return None
    sort = SheetKind(answer)
    (_whole, known, _named), index, _sort = next(fit for fit in fits if fit[2] is sort)
    has_header = True
    if known < 2 and not is_whole:
        top = grid.rows[: limits.ROWS_ABOVE_HEADER + 1]
        index = next((n for n, (_number, row) in enumerate(top) if sum(map(bool, map(cells.text, row))) > 1), 0)
        prompt = _("Does row %(row)s hold the headings?") % {"row": grid.rows[index][0]}
        answer = review.ask(("headed", review.digest, grid.name), prompt, [("yes", _("Yes")), ("no", _("No"))])
        if not answer:
            return None
        has_header = answer == "yes"
    header = _headings(grid, index, sort) if has_header else []
    table = SheetTable(grid, sort, header, grid.rows[index + has_header :], grid.rows[:index])
    return table if _name_columns(table, review, game) else None


def _name_columns(table: SheetTable, review: Review, game: Game | None) -> bool:
    known = recognise(table.sort, table.header)
    here = Location(table.grid.name)
    labels = [(column.key, capfirst(column.label)) for column in _offered(table.sort, game)]
    options = [(IGNORED, _("Leave it out")), *labels]
    samples = {n: cell for _number, row in table.rows[::-1] for n, cell in enumerate(row) if cell and cells.text(cell)}
    headings = tuple(map(cells.text, table.header))
    offered = dict(options)
    for index in sorted(samples.keys() | known.keys()):
        prompt = " · ".join(filter(None, [table.grid.name, table.column(index), cells.shown(samples.get(index))]))
        guess = known[index] if known.get(index) in offered else IGNORED
        if table.sort is SheetKind.MATCHES and guess in TALLIES and not cells.is_score(samples.get(index)):
            guess = IGNORED
        about = ("column", table.sort.value, headings or review.digest, index)
        key = review.ask(about, capfirst(prompt), options, guess, layout=True)
        if key == IGNORED:
            review.warn(here, _("%(column)s is left out.") % {"column": table.column(index)})
        elif key in table.keys.values():
            figures = {"column": table.column(index), "name": offered[key]}
            review.refuse(here, _("%(column)s is a second “%(name)s”. Leave one of them out.") % figures)
            return False
        else:
            table.keys[index] = key
    missing = lacking(table.sort, table.keys.values())
    for column in missing:
        review.refuse(here, _("No column is “%(name)s”. Say which one is, or add it.") % {"name": column.label})
    return not missing

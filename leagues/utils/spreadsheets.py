"""CSV that a spreadsheet opens correctly, and in which text stays text."""

import csv
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from leagues.utils.language import base_language

Cell = str | int | None


# What could start a formula gets an apostrophe. So does what has one already, so that an import can take one off.
ESCAPED = re.compile(r"'*\s*[-=+@]")


def _inert(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and ESCAPED.match(cell) else cell


def csv_response(filename: str, rows: Iterable[Iterable[Cell]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=filename) or ""
    response.write("\N{BYTE ORDER MARK}")  # Without it, Excel guesses the encoding.
    # French spreadsheets split on semicolons. Quoting all text keeps the other separator from starting a cell.
    writer = csv.writer(response, delimiter=";" if base_language() == "fr" else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_inert, row) for row in rows)
    return response

"""CSV that a spreadsheet opens correctly, and in which text stays text."""

import csv
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language

Cell = str | int | None


def _inert(cell: Cell) -> Cell:
    starts_a_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if starts_a_formula else cell


def csv_response(filename: str, rows: Iterable[Iterable[Cell]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=filename) or ""
    response.write("\N{BYTE ORDER MARK}")  # Without it, Excel guesses the encoding.
    # French spreadsheets split on semicolons. Quoting all text keeps the other separator from starting a cell.
    writer = csv.writer(response, delimiter=";" if get_language() == "fr" else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_inert, row) for row in rows)
    return response

"""Files within the size limit that would take far more to read, by name: how to make each, and why it is refused."""

import io
import zipfile

import openpyxl

from tests.exchange.files import ods, xlsx, zipped

NESTED = "too deeply nested"
CELLS = "500,000 cells"
SHEET = "xl/worksheets/sheet1.xml"


def roster(text):
    return zipped(**{"team.ros": text})


def attributes(count, prefix=""):
    return " ".join(f'{prefix}a{number}=""' for number in range(count))


def with_false_size(method):
    """An archive whose directory says that its 600 MB are 100 bytes."""
    with zipfile.ZipFile(content := io.BytesIO(), "w", method, compresslevel=1) as archive:
        with archive.open("team.ros", "w") as part:
            for _megabyte in range(600):
                part.write(bytes(2**20))
        archive.getinfo("team.ros").file_size = 100
    return content.getvalue()


def workbook_of(rows, after=""):
    with zipfile.ZipFile(io.BytesIO(xlsx(S=[["x"]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    return zipped(**parts | {SHEET: f"<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>"})


def far_corner():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["T1000000"] = "x"
    book.save(content := io.BytesIO())
    return content.getvalue()


def merged_down():
    """Each of 100 cells holds for 6,000 rows."""
    top = "<row>" + "<c><v>1</v></c>" * 100 + "</row>"
    columns = map(openpyxl.utils.get_column_letter, range(1, 101))
    merges = "".join(f'<mergeCell ref="{column}1:{column}6000"/>' for column in columns)
    return workbook_of(top + "<row><c><v>1</v></c></row>" * 6000, f"<mergeCells>{merges}</mergeCells>")


OVERSIZED = {
    "deep zip": (lambda: roster("<a>" * 2_800_000 + "</a>" * 2_800_000), NESTED),
    "deep zip, left open": (lambda: roster("<a>" * 6_500_000), NESTED),
    "wide zip": (lambda: roster("<roster>" + "<a/>" * 5_000_000 + "</roster>"), NESTED),
    "attributes": (lambda: roster(f"<roster {attributes(1_500_000)}/>"), NESTED),
    "long namespace": (lambda: f'<team xmlns:n="{"n" * 40_000}" {attributes(20_000, "n:")}/>'.encode(), "namespace"),
    "default attribute": (
        lambda: f'<!DOCTYPE team [<!ATTLIST a b CDATA "{"b" * 45_000}">]><team>{"<a/>" * 19_000}</team>'.encode(),
        "default attributes",
    ),
    "long roster": (lambda: roster("<roster>" + ("<a>" + "a" * 2000 + "</a>") * 9000 + "</roster>"), "than 5 MB"),
    "no encoding": (lambda: roster(b"<a>" + b"\x86" * 19_000_000), "than 5 MB"),
    "long skill": (
        lambda: (
            b"<team><name>A</name><player><position>B</position><skillList><skill>%s</skill></skillList></player></team>"
            % (b"a" * 5_000_000)
        ),
        "50,000 characters",
    ),
    "deep JSON": (lambda: b"[" * 15_000 + b"]" * 15_000, NESTED),
    "wide JSON": (lambda: b'{"name": "A", "players": [' + b'{"position":"B"},' * 300_000 + b"{}]}", NESTED),
    "wide CSV": (lambda: b"Home,Away\n" + (b"\x9c," * 99 + b"\x9c\n") * 20_000, CELLS),
    "one CSV row": (lambda: b"Home,Away\n" + b"\x9c," * 2_600_000, CELLS),
    "repeated cells": (lambda: ods([["x"] * 1], repeated=100_000), "too many cells"),
    "repeated text": (lambda: ods([["x" * 2000]] * 2, repeated=100), "5,000,000 characters"),
    "far corner": (far_corner, "too many cells"),
    "merged cells": (merged_down, CELLS),
}

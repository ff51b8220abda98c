"""A league's content as one TOML file. docs/own-content.md describes it."""

import re
import tomllib
from typing import Any

import tomli_w
from django.utils.translation import gettext as _

from leagues import limits
from leagues.content.books import BadContent, Book, Content, Fault
from leagues.content.checking import rows_in
from leagues.content.specs import quoted
from leagues.rules.content import Place, Row
from leagues.utils.encodings import guess_encoding

FORMAT = 1
MEDIA_TYPE = "application/toml; charset=utf-8"
LARGEST_UPLOAD = 3 * limits.CONTENT_FILE  # UTF-16 and Windows line ends make the same text larger.


def write(content: Content) -> bytes:
    tables = {name: content.overlay[name] for name in content.book.tables if name in content.overlay}
    return tomli_w.dumps({"format": FORMAT, "edition": content.book.key, **tables}, indent=2).encode()


def too_large() -> BadContent:
    return _bad(_("A league’s content is %(size)s kB at most, as a file.") % {"size": limits.CONTENT_FILE // 1000})


def read(book: Book, data: bytes) -> dict[Place, Row]:
    """Give a file's rows, which are not checked yet, or raise `BadContent`."""
    tables = _parsed(_text(data))
    version, edition = tables.pop("format", None), tables.pop("edition", None)
    if type(version) is not int or version < 1:
        raise _bad(_("This is not a file of a league’s content, which begins with “format = 1”."), "format")
    if version > FORMAT:
        raise _bad(_("This file comes from a newer release of Whistlebook."), "format")
    if edition != book.key:
        words = _("This league plays “%(ours)s”, and the file says “%(theirs)s”.")
        raise _bad(words % {"ours": book.key, "theirs": quoted(edition or "")}, "edition")
    return rows_in(book, tables)


def _bad(message: str, field: str = "") -> BadContent:
    return BadContent([Fault((), field, message)])


def _text(data: bytes) -> str:
    if len(data) > LARGEST_UPLOAD:
        raise too_large()
    try:
        text = data.decode(guess_encoding(data) or "utf_8")
    except UnicodeDecodeError as error:
        raise _bad(_("This is not a text file. Save it as plain text, in UTF-8.")) from error
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _parsed(text: str) -> dict[str, Any]:
    if len(text.encode()) > limits.CONTENT_FILE:
        raise too_large()
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > limits.CONTENT_LINE:  # The time to read a dotted key grows with the square of its length.
            words = _("Line %(number)s has more than %(most)s characters.")
            raise _bad(words % {"number": number, "most": limits.CONTENT_LINE})
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = str(error)[-200:]
        if at := re.search(r"\(at line (\d+), column \d+\)$", cause):
            cause += f" · {quoted(lines[int(at[1]) - 1])}"
        raise _bad(_("This cannot be read as TOML: %(cause)s") % {"cause": cause}) from error

"""When a file gives a name in place of a key, these say which key to write."""

from collections.abc import Iterable

from django.utils import translation
from django.utils.text import slugify
from django.utils.translation import gettext as _

from leagues.content.books import Book
from leagues.content.specs import LANGUAGES, Source
from leagues.rules.content import Place, Tables

Spellings = dict[str, str]  # Keys, by the letters of their names.


def _letters(text: str) -> str:
    return slugify(text, allow_unicode=not slugify(text)).replace("-", "").replace("_", "")


def _spellings(named: Iterable[tuple[str, str]]) -> Spellings:
    return {letters: key for key, name in named for text in (name, key) if (letters := _letters(text))}


def of_source(source: Source, tables: Tables) -> Spellings:
    named: list[tuple[str, str]] = []
    for language in LANGUAGES:
        with translation.override(language):
            named += source.options(tables).items()
    return _spellings(named)


def hinted(words: str, given: str, spellings: Spellings) -> str:
    if key := spellings.get(_letters(given)):
        return words + " " + _("Write its key: “%(key)s”.") % {"key": key}
    return words


def hinted_row(words: str, book: Book, place: Place) -> str:
    """The same, for the key of a row that the book does not have."""
    naming = book.table_of(place).naming
    shelf = ((other[-1], row) for other, row in book.rows.items() if other[:-1] == place[:-1])
    return hinted(
        words, place[-1], _spellings((key, row[name]) for key, row in shelf for name in naming if name in row)
    )

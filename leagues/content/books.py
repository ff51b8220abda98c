"""What a game says about its content: its tables and their fields, and how one league keeps its own."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from leagues.content.specs import Flag, Spec, Text, name_of
from leagues.errors import Invalid
from leagues.games import Link
from leagues.models import League
from leagues.rules.content import RETIRED, Place, Row, Rows, Tables, by_place, by_table, laid_over
from leagues.rules.names import Name

NAMES = (
    Text("en", _("Name in English"), help=_("A name given in one language serves for both.")),
    Text("fr", _("Name in French")),
)
BANNED = Flag(RETIRED, _("Banned or retired"))


@dataclass(frozen=True)
class Fault:
    """What is wrong with one field of one row. `input` is the form's field, if that has another name."""

    place: Place
    field: str
    message: str
    input: str = ""
    about: str = ""  # The row and the field in words, once the row is known to be well formed.

    @property
    def path(self) -> str:
        return ".".join(filter(None, [*self.place, self.field])) or "file"

    @property
    def told(self) -> str:
        return " · ".join(filter(None, [self.about, self.message]))


class BadContent(Invalid):
    MOST = 50

    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = list(faults[: self.MOST])
        super().__init__([(fault.path, fault.message) for fault in self.faults])


@dataclass(frozen=True)
class Table:
    name: str
    label: StrOrPromise  # Of one row.
    plural: StrOrPromise
    adding: StrOrPromise
    specs: Sequence[Spec]
    most: int  # Rows of the league's own. In a nested table, under each parent.
    parent: str = ""
    mutual: str = ""  # A field by which two rows name each other. They are banned together.
    start: Row = field(default_factory=dict)  # A new row, with the nested ones that it cannot do without.
    summarised: Sequence[str] = ()  # The fields that the game's summary of a row shows.
    may_copy: Callable[[Row], bool] = lambda row: True

    @cached_property
    def fields(self) -> dict[str, Spec]:
        return {spec.name: spec for spec in (*self.specs, BANNED)}

    @property
    def naming(self) -> list[str]:
        return ["name"] if "name" in self.fields else [spec.name for spec in NAMES]


@dataclass(frozen=True, eq=False)
class Book:
    """A game's packaged tables, or one edition's. `check` finds the faults that span several fields or rows."""

    key: str
    name: Name
    printed: Tables
    tables: Mapping[str, Table]
    check: Callable[[Tables], Iterable[Fault]]
    reserved: Mapping[str, frozenset[str]] = field(default_factory=dict)  # Keys that mean something else, by table.

    @cached_property
    def rows(self) -> Rows:
        return by_place({name: rows for name, rows in self.printed.items() if name in self.tables})

    def table_of(self, place: Place) -> Table:
        return self.tables[place[-2]]


@dataclass(frozen=True)
class Content:
    """A book with a league's own rows. Each of those gives only the fields that differ from the book's."""

    book: Book
    own: Rows

    @cached_property
    def overlay(self) -> Tables:
        return by_table(self.own)

    @cached_property
    def tables(self) -> Tables:
        return laid_over(self.book.printed, self.overlay)

    @cached_property
    def rows(self) -> Rows:
        return by_place({name: rows for name, rows in self.tables.items() if name in self.book.tables})

    def under(self, *shelf: str) -> dict[Place, Row]:
        """List the rows of a table, such as ("stars",) or ("rosters", "human", "positions")."""
        return {place: row for place, row in self.rows.items() if place[:-1] == shelf}

    def is_own(self, place: Place) -> bool:
        return place not in self.book.rows

    def title(self, place: Place) -> str:
        """Name a row, after its parent if it has one."""
        return " · ".join(name_of(self.rows[place[:end]]) for end in range(2, len(place) + 1, 2))

    def naming(self, place: Place) -> Iterator[Place]:
        """Find the other rows that name this one."""
        for other, row in self.own.items():
            for spec in self.book.table_of(other).specs:
                is_listed = spec.source and spec.source.table == place[-2] and other[:2] != place
                if is_listed and place[-1] in spec.named(spec.of(row)):
                    yield other


class Keeper:
    """How a game keeps one league's content. It reads the league as it is when it is made."""

    book: Book
    content: Content
    tab: Link  # The one under which its pages are.
    summary_template: str  # Draws a `line` in brief.

    def __init__(self, league: League) -> None:
        self.league = league

    @staticmethod
    def books() -> Mapping[str, Book]:
        """List the game's books. A row can be copied from any."""
        raise NotImplementedError

    @staticmethod
    def stored(league: League, book: str) -> Content:
        """Give what a league has saved for one book, which need not be the one that it plays today."""
        raise NotImplementedError

    def shown(self) -> list[Table]:
        """List the tables that this league has a use for."""
        return list(self.book.tables.values())

    def asks(self, table: Table, spec: Spec) -> bool:
        """Tell whether this league has a use for a field."""
        return True

    def subject(self, place: Place) -> object:
        """Give a row as the game's rules see it, for its summary."""
        raise NotImplementedError

    def use_of(self, place: Place) -> str:
        """Say what in the league's history uses a row, if anything does."""
        raise NotImplementedError

    def foresee(self, after: Content) -> list[str]:
        """Warn of what a change would do to the league's competitors. It may raise `Refused`."""
        return []

    def saved(self, after: Content) -> None:
        """Bring the game's own tables into line, in the transaction that saves a version."""

    def equivalent(self, key: str, offered: Iterable[str]) -> str:
        """Suggest a key in place of one that only another book has."""
        return ""

    def converted(self, row: Row, source: Book) -> tuple[dict[str, Any], str]:
        """Bring another book's figures to this book's scales, and say so if that changes them."""
        return dict(row), ""


keepers: dict[str, type[Keeper]] = {}  # By game.


def keeper_of(league: League) -> Keeper:
    return keepers[league.game_key](league)

"""A league's own content in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.text import slugify
from django.utils.translation import gettext as _

from leagues.content.books import BANNED, Content, Keeper, Table
from leagues.content.changes import RowChange, difference
from leagues.content.specs import NOTHING, name_of
from leagues.display.journal import Change
from leagues.rules.content import RETIRED, Place, Row, Tables
from leagues.services.content import Proposal
from leagues.utils.addresses import address


def row_address(keeper: Keeper, place: Place, route: str = "content_row") -> str:
    return address(route, keeper.league.slug, ".".join(place))


def _values(table: Table, values: Row | None, tables: Tables) -> dict[str, str]:
    given = values or {}
    return {name: spec.words(given[name], tables) or NOTHING for name, spec in table.fields.items() if name in given}


def field_words(table: Table, values: Row, tables: Tables) -> list[Change]:
    return [Change(str(table.fields[name].label), "", words) for name, words in _values(table, values, tables).items()]


def change_words(table: Table, change: RowChange, before: Tables, after: Tables) -> list[Change]:
    old, new = _values(table, change.old, before), _values(table, change.new, after)
    sides = {name: table.fields[name].abridged(old[name], words) if old else ("", words) for name, words in new.items()}
    return [Change(str(table.fields[name].label), *words) for name, words in sides.items()]


@dataclass(frozen=True)
class Line:
    """A row as the lists and its own page show it."""

    keeper: Keeper
    place: Place

    @property
    def content(self) -> Content:
        return self.keeper.content

    @property
    def table(self) -> Table:
        return self.content.book.table_of(self.place)

    @property
    def row(self) -> Row:
        return self.content.rows[self.place]

    @property
    def name(self) -> str:
        return name_of(self.row)

    @property
    def title(self) -> str:
        return self.content.title(self.place)

    @property
    def url(self) -> str:
        return row_address(self.keeper, self.place)

    @property
    def subject(self) -> object:
        return self.keeper.subject(self.place)

    @property
    def partner(self) -> str:
        key = self.row.get(self.table.mutual)
        return name_of(self.content.rows[*self.place[:-1], key]) if key else ""

    @property
    def is_own(self) -> bool:
        return self.content.is_own(self.place)

    @property
    def is_retired(self) -> bool:
        return bool(self.row.get(RETIRED))

    @property
    def is_changed(self) -> bool:
        """Tell whether it differs from the book by more than a ban, or has a nested row that differs."""
        nested = any(place[:-2] == self.place for place in self.content.own)
        return not self.is_own and (nested or bool(self.content.own.get(self.place, {}).keys() - {RETIRED}))

    @property
    def differences(self) -> list[Change]:
        """List the book's values beside the league's."""
        if self.is_own or self.place not in self.content.own:
            return []
        printed = self.content.book.rows[self.place]
        change = difference(self.table, self.place, printed, {**self.row, RETIRED: BANNED.of(printed)})
        return change_words(self.table, change, self.content.tables, self.content.tables) if change else []

    @property
    def facts(self) -> list[Change]:
        """Word the fields that it has, apart from its name and those that the game's summary shows."""
        shown = {*self.table.naming, *self.table.summarised}
        specs = (spec for spec in self.table.specs if spec.name not in shown and self.keeper.asks(self.table, spec))
        specs = (spec for spec in specs if spec.applies(self.content.book.rows.get(self.place, {})))
        given = {spec.name: value for spec in specs if not spec.same(value := spec.of(self.row), spec.empty)}
        return field_words(self.table, given, self.content.tables)


def lines_of(keeper: Keeper, places: Iterable[Place]) -> list[Line]:
    return sorted((Line(keeper, place) for place in places), key=lambda line: slugify(line.title))


@dataclass(frozen=True)
class PreviewLine:
    title: str
    table: Table
    verb: str
    tone: str
    changes: list[Change]


def preview_of(proposal: Proposal) -> list[PreviewLine]:
    before, after = proposal.before, proposal.after
    lines = []
    for change in proposal.changes:
        verb, tone = _("Changed"), "warning"
        if change.old is None or change.new is None:
            verb, tone = (_("Added"), "good") if change.old is None else (_("Deleted"), "grave")
        table = after.book.table_of(change.place)
        title = (before if change.new is None else after).title(change.place)
        lines.append(PreviewLine(title, table, verb, tone, change_words(table, change, before.tables, after.tables)))
    return sorted(lines, key=lambda line: slugify(line.title))

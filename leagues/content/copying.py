"""Copy a row, from the league's own book or from another. Nothing that does not carry over is dropped unsaid."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from leagues.content import edits
from leagues.content.books import Content, Keeper
from leagues.content.specs import Source, Spec
from leagues.rules.content import RETIRED, Place, Row
from leagues.utils.formatting import list_words

BRING, LEAVE = "+", "-"  # The answers that are no key.


@dataclass(frozen=True)
class Stranger:
    """Something that the row names, and the league lacks. `spec` is the first field that names it."""

    spec: Spec
    source: Source
    key: str
    name: str
    suggestion: str

    @property
    def question(self) -> str:
        return f"for_{self.spec.name}_{self.key}"


def origins(keeper: Keeper) -> dict[str, Content]:
    """Give what can be copied from, by book: the league's content first."""
    others = {key: Content(book, {}) for key, book in keeper.books().items() if book is not keeper.book}
    return {keeper.book.key: keeper.content, **others}


class Copy:
    def __init__(self, keeper: Keeper, origin: Content, place: Place) -> None:
        self.keeper, self.origin, self.place = keeper, origin, place
        self.table = keeper.book.table_of(place)
        self.notes: dict[str, None] = {}  # In order, and each once.
        self.strangers: dict[tuple[Source, str], Stranger] = {}
        nested = (other for other, row in origin.rows.items() if other[:-2] == place and not row.get(RETIRED))
        self.rows = {other: self._carried(other) for other in (place, *nested)}

    def _carried(self, place: Place) -> Row:
        ours, theirs = self.keeper.book.table_of(place), self.origin.book.table_of(place)
        row, note = self.keeper.converted(self.origin.rows[place], self.origin.book)
        notes = [note]
        row.pop(RETIRED, None)
        for spec in theirs.specs:
            if row.get(spec.name) and (spec.name not in ours.fields or spec.name == ours.mutual):
                told = {"label": spec.label, "value": spec.words(row.pop(spec.name), self.origin.tables)}
                notes.append(_("Not copied: %(label)s (%(value)s).") % told)
        if extra := [spec.label for spec in ours.specs if spec.name not in theirs.fields]:
            notes.append(_("The original has nothing for: %(labels)s.") % {"labels": list_words(extra)})
        self.notes |= dict.fromkeys(filter(None, notes))
        for spec in ours.specs:
            if spec.source and spec.name in row:
                self._meet(spec, spec.source, theirs.fields[spec.name], spec.named(row[spec.name]))
        return {name: value for name, value in row.items() if name in ours.fields}

    def _meet(self, spec: Spec, source: Source, theirs: Spec, keys: list[str]) -> None:
        assert theirs.source
        offered, names = source.options(self.keeper.content.tables), theirs.source.options(self.origin.tables)
        for key in keys:
            if key not in offered:
                stranger = Stranger(spec, source, key, names[key], self.keeper.equivalent(key, offered))
                self.strangers.setdefault((source, key), stranger)

    def brought(self, stranger: Stranger) -> "Copy | None":
        """Give the copy that would make a stranger the league's own, if one can be made with no further question."""
        if not stranger.source.is_portable:
            return None
        copy = Copy(self.keeper, self.origin, (stranger.source.table, stranger.key))
        return None if any(one.spec.required and not one.suggestion for one in copy.strangers.values()) else copy

    @property
    def losses(self) -> list[str]:
        """Name what the copy loses if every suggestion is taken, and all else is left out."""
        return [stranger.name for stranger in self.strangers.values() if not stranger.suggestion]

    def _answered(self, place: Place, answers: Mapping[str, str]) -> dict[str, Any]:
        row = dict(self.rows[place])
        for spec in self.keeper.book.table_of(place).specs:
            if spec.name in row:
                met = (one for one in self.strangers.values() if one.source is spec.source)
                keys = {one.key: answers.get(one.question, one.suggestion) for one in met}
                keys = {key: "" if answer == LEAVE else answer for key, answer in keys.items() if answer != BRING}
                row[spec.name] = spec.renamed(row[spec.name], keys)
        return row

    def made(self, at: Place, names: Row, answers: Mapping[str, str]) -> edits.Edited:
        """Return all of the league's own rows, with the copy at this place."""
        content = self.keeper.content
        rows = {(*at, *place[len(self.place) :]): self._answered(place, answers) for place in self.rows}
        rows[at] |= names
        for stranger in self.strangers.values():
            if answers.get(stranger.question) == BRING and (copy := self.brought(stranger)):
                content = replace(content, own={**content.own, **copy.made(copy.place, {}, {})})
        return {**content.own, **rows}

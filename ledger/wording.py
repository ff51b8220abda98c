"""Entries put into words, in the reader's language."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from ledger.models import Entry
from ledger.registry import Term, Tone, Wording, reference, subject_types, wordings


def pieces(text: str, terms: Iterable[Term]) -> list[tuple[str, Term | None]]:
    """Cut a text around the names of these terms, and pair each name with its term."""
    named = {term.name: term for term in terms}
    names = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))  # "Sure Feet" before "Sure".
    cuts = re.split(rf"(?<!\w)({names})(?!\w)", text) if named else [text]
    return [(cut, named.get(cut)) for cut in cuts if cut]


@dataclass(frozen=True)
class Line:
    """Its `text` and `rule` are plain. A page draws their pieces, in which its `terms` explain themselves."""

    entry: Entry
    kind: Wording
    subject: str
    link: str
    text: str
    tone: Tone
    rule: str
    same_rule: bool  # The line before, of the same report, has just given it.
    terms: tuple[Term, ...] = ()

    @property
    def text_pieces(self) -> list[tuple[str, Term | None]]:
        return pieces(self.text, self.terms)

    @property
    def rule_pieces(self) -> list[tuple[str, Term | None]]:
        return pieces(self.rule, self.terms)

    @property
    def is_reversed(self) -> bool:
        """Known only for entries loaded with `marking_reversed`."""
        return getattr(self.entry, "is_reversed", False)

    @property
    def shows_amount(self) -> bool:
        return bool(self.kind.unit and (self.entry.amount or not self.kind.hides_zero))

    @property
    def unit(self) -> str:
        return str((abs(self.entry.amount) <= 1 and self.kind.unit_of_one) or self.kind.unit)


def describe(
    league_id: int, slug: str, entries: Iterable[Entry], subjects: Iterable[Model] = (), page: Model | None = None
) -> list[Line]:
    """Word the entries, posted or not, with one query per type of subject.

    `subjects` are used as they are, and not read again. `page` is the subject whose own page will show them.
    """
    entries = list(entries)
    rows = _subjects(league_id, entries, [*subjects, *filter(None, [page])])
    lines: list[Line] = []
    for entry in entries:
        kind = wordings[entry.kind]
        row = rows[entry.subject_type, entry.subject_id]
        other = entry.mentions
        mentioned = subject_types[other[0]].name(rows[other], page) if other else ""
        if kind.words_about:
            text = kind.words_about(entry, row, mentioned)
        else:
            text = kind.words(entry, mentioned) if kind.words else str(kind.label)
        tone = kind.tone_of(entry)
        rule = kind.rule(entry) if callable(kind.rule) else str(kind.rule)
        if entry.reverses_id:
            text, tone, rule = _("Cancelled: %(effect)s") % {"effect": text}, Tone.PLAIN, ""
        same_rule = any((line.rule, line.entry.revision_id) == (rule, entry.revision_id) for line in lines[-1:])
        link = subject_types[entry.subject_type].link(row, slug)
        terms = tuple(kind.explains(entry, row)) if kind.explains else ()
        lines.append(Line(entry, kind, str(row), link, text, tone, rule, same_rule, terms))
    return lines


def _subjects(league_id: int, entries: list[Entry], known: list[Model]) -> dict[tuple[str, int], Any]:
    rows = {reference(subject): subject for subject in known}
    wanted = {(entry.subject_type, entry.subject_id) for entry in entries} | {entry.mentions for entry in entries}
    missing = defaultdict(list)
    for key, pk in filter(None, wanted - rows.keys()):
        missing[key].append(pk)
    for key, ids in missing.items():
        rows |= {(key, row.pk): row for row in subject_types[key].rows(league_id).filter(pk__in=ids).order_by()}
    return rows

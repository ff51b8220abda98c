"""Entries put into words, in the reader's language."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ledger.models import Entry
from ledger.registry import Kind, Tone, kinds, subject_types


@dataclass(frozen=True)
class Line:
    entry: Entry
    kind: Kind
    subject: str
    link: str
    text: str
    tone: Tone

    @property
    def unit(self) -> str:
        return str((abs(self.entry.amount) <= 1 and self.kind.unit_of_one) or self.kind.unit)


def describe(league_id: int, slug: str, entries: Iterable[Entry]) -> list[Line]:
    """Word the entries, posted or not, with one query per type of subject."""
    entries = list(entries)
    rows = _subjects(league_id, entries)
    lines = []
    for entry in entries:
        kind = kinds[entry.kind]
        row = rows[entry.subject_type][entry.subject_id]
        other = entry.data.get("mentions")
        text = kind.words(entry, str(rows[other[0]][other[1]]) if other else "") if kind.words else str(kind.label)
        tone = kind.tone if isinstance(kind.tone, Tone) else kind.tone(entry)
        lines.append(Line(entry, kind, str(row), subject_types[entry.subject_type].link(row, slug), text, tone))
    return lines


def _subjects(league_id: int, entries: list[Entry]) -> dict[str, dict[int, Any]]:
    wanted: dict[str, set[int]] = defaultdict(set)
    for entry in entries:
        wanted[entry.subject_type].add(entry.subject_id)
        if other := entry.data.get("mentions"):
            wanted[other[0]].add(other[1])
    return {key: subject_types[key].rows(league_id).in_bulk(ids) for key, ids in wanted.items()}

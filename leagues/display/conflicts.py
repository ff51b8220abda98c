"""Conflicts, as their page lists them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from leagues.conflicts.kinds import ConflictKind, conflict_kinds, likeness
from leagues.display.trail import words
from leagues.models import Conflict, Fixture, League
from ledger.models import Entry
from ledger.registry import subject_types
from ledger.wording import Line


@dataclass(frozen=True)
class Listed:
    conflict: Conflict
    kind: ConflictKind
    subject: str
    link: str
    text: str
    fixture: Fixture | None
    line: Line | None
    alike: int  # How many of the list, itself included, have its likeness.
    move: list[Line]

    @property
    def when(self) -> datetime:
        """When what has lost its grounds was done or played. Failing that, when it was found."""
        if self.conflict.entry:
            return self.conflict.entry.happened_at
        revision = self.fixture.report.revision if self.fixture else None
        return revision.played_at if revision else self.conflict.raised_at

    @property
    def accepting(self) -> str:
        words = self.kind.accepting
        return words(self.conflict) if callable(words) else str(words)


def _move(kind: ConflictKind, found: Conflict) -> list[Entry]:
    """All that reversing it cancels, when its own entry says too little."""
    if not (found.entry_id and found.entry):
        return []
    if kind.move:
        return list(kind.move(found))
    cancelled = kind.cancelled_with(found.entry) if found.state == Conflict.State.OPEN and not kind.undo else []
    return cancelled if len(cancelled) > 1 else []


def listed(league: League, conflicts: Iterable[Conflict]) -> list[Listed]:
    conflicts = list(conflicts)
    rows = {
        key: subject_types[key].rows(league.pk).in_bulk({conflict.subject_id for conflict in conflicts})
        for key in {conflict.subject_type for conflict in conflicts}
    }
    fixtures = league.fixtures.with_details().in_bulk(
        {conflict.fixture_id for conflict in conflicts if conflict.fixture_id}
    )
    lines = {
        line.entry.pk: line for line in words(league, [conflict.entry for conflict in conflicts if conflict.entry])
    }
    alike = Counter(map(likeness, conflicts))
    return [
        Listed(
            conflict,
            kind := conflict_kinds[conflict.kind],
            str(row := rows[conflict.subject_type][conflict.subject_id]),
            subject_types[conflict.subject_type].link(row, league.slug),
            kind.words(conflict),
            fixtures.get(conflict.fixture_id or 0),
            lines.get(conflict.entry_id or 0),
            alike[likeness(conflict)],
            words(league, move) if (move := _move(kind, conflict)) else [],
        )
        for conflict in conflicts
    ]

"""Conflicts: the kinds that the games register, finding them, and putting them into words."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.db.models import Model

from leagues.models import Conflict, Fixture, League
from leagues.outlook import Outlook
from leagues.trail import words
from ledger.models import Entry
from ledger.reading import Line
from ledger.registry import reference, subject_types

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from leagues.access import Actor


@dataclass(frozen=True)
class ConflictKind:
    """A conflict with an entry is reversed by cancelling `together(entry)`, and its batch.

    One in a later match is reversed by a correction of that match, which `mend` drafts. Any other may have an `undo`.
    """

    key: str
    words: Callable[[Conflict], str]
    accepting: "StrOrPromise | Callable[[Conflict], str]"
    mend: Callable[["Actor", Fixture, Conflict], None] | None = None
    mending: "StrOrPromise" = ""
    together: Callable[[Entry], Iterable[Entry]] = lambda entry: [entry]
    undo: Callable[["Actor", Conflict], None] | None = None
    move: Callable[[Conflict], Iterable[Entry]] | None = None  # All that `undo` cancels, if one entry says too little.
    of_the_past: bool = False  # No later match can change it.

    def cancelled_with(self, entry: Entry) -> list[Entry]:
        batch = Entry.objects.standing().filter(league=entry.league_id, batch=entry.batch)
        return list(batch if entry.batch else self.together(entry))


conflict_kinds: dict[str, ConflictKind] = {}
inspectors: list[Callable[[Outlook], Iterable[Conflict]]] = []  # For every game.


def without_edits(actor: "Actor", fixture: Fixture, found: Conflict) -> None:
    """The `mend` of a match that only has to be worked out again."""


def register_conflicts(*new: ConflictKind) -> None:
    conflict_kinds.update({kind.key: kind for kind in new})


def conflict(
    kind: ConflictKind,
    owner: str,
    subject: Model,
    *,
    about: object = "",
    fixture_id: int | None = None,
    entry: Entry | None = None,
    depth: int = 0,
    **data: Any,
) -> Conflict:
    """One that is not stored yet. `about` tells apart those of one kind, subject and fixture."""
    subject_type, subject_id = reference(subject)
    return Conflict(
        owner=owner,
        kind=kind.key,
        subject_type=subject_type,
        subject_id=subject_id,
        key=f"{kind.key}/{subject_type}:{subject_id}/{fixture_id or ''}/{about}",
        fixture_id=fixture_id,
        entry=entry,
        depth=depth,
        data=data,
    )


def find(outlook: Outlook) -> dict[str, Conflict]:
    return {each.key: each for inspect in (*inspectors, *outlook.league.game.inspectors) for each in inspect(outlook)}


def foresee(outlook: Outlook) -> list[Conflict]:
    """The conflicts that a change would raise or deepen."""
    known = dict(outlook.league.conflicts.filter(holds=True, owner__in=outlook.owners).values_list("key", "depth"))
    return [each for key, each in find(outlook).items() if key not in known or each.depth > known[key]]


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
    def accepting(self) -> str:
        words = self.kind.accepting
        return words(self.conflict) if callable(words) else str(words)


def likeness(found: Conflict) -> tuple[object, ...]:
    return found.kind, found.subject_id, found.data.get("why")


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
        key: subject_types[key].rows(league.pk).in_bulk({each.subject_id for each in conflicts})
        for key in {each.subject_type for each in conflicts}
    }
    fixtures = league.fixtures.with_details().in_bulk({each.fixture_id for each in conflicts if each.fixture_id})
    lines = {line.entry.pk: line for line in words(league, [each.entry for each in conflicts if each.entry])}
    alike = Counter(map(likeness, conflicts))
    return [
        Listed(
            each,
            kind := conflict_kinds[each.kind],
            str(row := rows[each.subject_type][each.subject_id]),
            subject_types[each.subject_type].link(row, league.slug),
            kind.words(each),
            fixtures.get(each.fixture_id or 0),
            lines.get(each.entry_id or 0),
            alike[likeness(each)],
            words(league, move) if (move := _move(kind, each)) else [],
        )
        for each in conflicts
    ]

"""The kinds of conflict that the games register."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.db.models import Model

from leagues.access import Actor
from leagues.models import Conflict, Fixture
from ledger.models import Entry
from ledger.registry import reference

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class ConflictKind:
    """A conflict with an entry is reversed by cancelling `together(entry)`, and its batch.

    One in a later match is reversed by a correction of that match, which `mend` drafts. Any other may have an `undo`.
    """

    key: str
    words: Callable[[Conflict], str]
    accepting: "StrOrPromise | Callable[[Conflict], str]"
    mend: Callable[[Actor, Fixture, Conflict], None] | None = None
    mending: "StrOrPromise" = ""
    together: Callable[[Entry], Iterable[Entry]] = lambda entry: [entry]
    undo: Callable[[Actor, Conflict], None] | None = None
    move: Callable[[Conflict], Iterable[Entry]] | None = None  # All that `undo` cancels, if one entry says too little.
    of_the_past: bool = False  # No later match can change it.
    retired: bool = False  # No longer looked for. One that an earlier release listed stays until it is dealt with.

    def cancelled_with(self, entry: Entry) -> list[Entry]:
        batch = Entry.objects.standing().filter(league=entry.league_id, batch=entry.batch)
        return list(batch if entry.batch else self.together(entry))


conflict_kinds: dict[str, ConflictKind] = {}


def without_edits(actor: Actor, fixture: Fixture, found: Conflict) -> None:
    """The `mend` of a match that only has to be worked out again."""


def register_conflicts(*new: ConflictKind) -> None:
    conflict_kinds.update({kind.key: kind for kind in new})


def conflict(
    kind: str,
    owner: str,
    subject: Model,
    *,
    about: object = "",
    fixture_id: int | None = None,
    entry: Entry | None = None,
    depth: int = 0,
    **data: Any,
) -> Conflict:
    """Make a conflict, without storing it. `about` tells apart those of one kind, subject and fixture."""
    subject_type, subject_id = reference(subject)
    return Conflict(
        owner=owner,
        kind=kind,
        subject_type=subject_type,
        subject_id=subject_id,
        key=f"{kind}/{subject_type}:{subject_id}/{fixture_id or ''}/{about}",
        fixture_id=fixture_id,
        entry=entry,
        depth=depth,
        data=data,
    )


def likeness(found: Conflict) -> tuple[object, ...]:
    return found.kind, found.subject_id, found.data.get("why")

"""The ledger in memory, with some entries taken out and others put in: as it was before a change, or would be after."""

import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from operator import attrgetter
from typing import Any, Self, TypeVar, cast

from django.db.models import Model

from ledger.history import standing_entries
from ledger.models import Entry
from ledger.registry import reference, subject_types

T = TypeVar("T")
Subject = tuple[str, int]  # Its type and its id.


def subject_of(entry: Entry) -> Subject:
    return entry.subject_type, entry.subject_id


def before_place(place: int | None) -> Callable[[Entry], bool]:
    """With no place, every entry comes before."""
    return lambda entry: place is None or entry.position < place


class Past:
    """Each subject's standing entries are read once, and shared with the pasts that are made `beside` this one."""

    def __init__(self, beside: "Past | None" = None) -> None:
        self.stored: dict[Subject, list[Entry]] = beside.stored if beside else {}
        self.amended: set[Subject] = set()
        self.amendments: list[Entry] = []  # Taken out or put in.
        self._gone: set[int] = set()
        self._new: dict[Subject, list[Entry]] = defaultdict(list)
        self._ordered: dict[Subject, list[Entry]] = {}
        self._folded: dict[Subject, tuple[int, dict[str, Any]]] = {}  # The last fold of each: how far, and to what.

    def amend(self, gone: Sequence[Entry], new: Sequence[Entry]) -> Self:
        self._gone.update(entry.pk for entry in gone)
        self.amendments += [*gone, *new]
        for entry in new:
            self._new[subject_of(entry)].append(entry)
        for subject in map(subject_of, [*gone, *new]):
            self.amended.add(subject)
            self._ordered.pop(subject, None)
            self._folded.pop(subject, None)
        return self

    def load(self, subject_type: str, ids: Iterable[int]) -> None:
        if missing := [pk for pk in ids if (subject_type, pk) not in self.stored]:
            self.stored.update({(subject_type, pk): [] for pk in missing})
            for entry in standing_entries(subject_type, missing):
                self.stored[subject_of(entry)].append(entry)

    def entries(self, subject: Subject) -> list[Entry]:
        if subject not in self._ordered:
            self.load(subject[0], [subject[1]])
            kept = [entry for entry in self.stored[subject] if entry.pk not in self._gone]
            every = kept + self._new.get(subject, [])
            self._ordered[subject] = sorted(every, key=lambda entry: (entry.position, entry.pk or sys.maxsize))
        return self._ordered[subject]

    def histories(self, rows: Iterable[Model]) -> dict[int, list[Entry]]:
        """As `ledger.history.histories`."""
        subjects = list(map(reference, rows))
        if subjects:
            self.load(subjects[0][0], [pk for _type, pk in subjects])
        return {subject[1]: self.entries(subject) for subject in subjects}

    def figures(self, subject: Subject, keep: Callable[[Entry], bool]) -> Any:
        """Fold some of a subject's entries into its type's totals."""
        return subject_types[subject[0]].tally(list(filter(keep, self.entries(subject))))

    def rewind_to(self, rows: Iterable[Model], place: int | None) -> None:
        """Give rows, in memory, the figures that they have in this past before a place."""
        rows = list(rows)
        found = self.histories(rows)
        for row in rows:
            subject, entries = reference(row), found[row.pk]
            earlier = entries[: bisect_left(entries, place, key=attrgetter("position"))] if place else entries
            if self._folded.get(subject, (-1, {}))[0] != len(earlier):
                self._folded[subject] = len(earlier), asdict(subject_types[subject[0]].tally(earlier))
            for column, value in self._folded[subject][1].items():
                setattr(row, column, value)


@dataclass(frozen=True)
class Pasts:
    """The ledger without a change, and with it."""

    before: Past
    after: Past
    _loaded: dict[object, Any] = field(default_factory=dict)

    @classmethod
    def foreseeing(cls, gone: Sequence[Entry], new: Sequence[Entry]) -> Self:
        """For a change that is not posted yet."""
        before = Past()
        return cls(before, Past(before).amend(gone, new))

    @classmethod
    def around(cls, gone: Sequence[Entry], new: Sequence[Entry]) -> Self:
        """For a change that has just been posted."""
        after = Past()
        return cls(Past(after).amend(new, gone), after)

    @property
    def subjects(self) -> set[Subject]:
        """Those whose entries differ."""
        return self.before.amended | self.after.amended

    @property
    def entries(self) -> list[Entry]:
        """Those that are in one past and not in the other."""
        return self.before.amendments + self.after.amendments

    def once(self, key: object, load: Callable[[], T]) -> T:
        """Keep what is read for one match, and that the next may need: a row's labels, never its figures."""
        if key not in self._loaded:
            self._loaded[key] = load()
        return cast(T, self._loaded[key])

    def differ(self, subject: Subject) -> bool:
        return subject in self.before.amended or subject in self.after.amended

    def figures(self, subject: Subject, keep: Callable[[Entry], bool]) -> tuple[Any, Any]:
        return self.before.figures(subject, keep), self.after.figures(subject, keep)

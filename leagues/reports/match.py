"""What a settlement's steps work from, and how two sets of effects are compared."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from django.db.models import Model
from django.utils.functional import cached_property
from django_stubs_ext import StrOrPromise

from leagues.models import Fixture
from leagues.reports.replays import dice_prefix
from leagues.reports.sheets import Sheet
from ledger.history import rewind_to
from ledger.models import Entry, Roll
from ledger.past import Past
from ledger.posting import reversal
from ledger.registry import reference
from ledger.rolls import Held, LeagueDice

T = TypeVar("T")
M = TypeVar("M", bound=Model)


@dataclass
class Match:
    """What a settlement step works from. `effects` holds what the earlier steps decided.

    A match that is settled already has a `place` in the ledger, and sees only what came before it: in `past`
    if it has one, and otherwise as the ledger stands.
    """

    fixture: Fixture
    sheet: Sheet
    may_roll: bool
    effects: list[Entry] = field(default_factory=list)
    place: int | None = None
    held: Held | None = None
    past: Past | None = None
    _loaded: dict[object, Any] = field(default_factory=dict)

    def once(self, load: Callable[[Fixture], T]) -> T:
        """What several steps need. No step changes it: nothing is posted until all have run."""
        if load not in self._loaded:
            self._loaded[load] = load(self.fixture)
        return cast(T, self._loaded[load])

    def rows(self, load: Callable[[Fixture], dict[int, M]]) -> dict[int, M]:
        """Load subjects by id, once, with the figures that they had before this match."""
        return self.named(load, lambda: load(self.fixture))

    def named(self, key: object, load: Callable[[], dict[int, M]]) -> dict[int, M]:
        """As `rows`, for subjects whose loading takes more than the fixture. `key` stands for them."""
        if key not in self._loaded:
            self._loaded[key] = load()
            self.rewind(self._loaded[key].values())
        return cast(dict[int, M], self._loaded[key])

    def rewind(self, rows: Iterable[Model]) -> None:
        """Give rows of one type, in memory, the figures that they had before this match."""
        (self.past.rewind_to if self.past else rewind_to)(rows, self.place)

    @cached_property
    def rolls(self) -> list[Roll]:
        return list(self.fixture.rolls.order_by("pk"))

    def dice(self, subject: Model, question: str, nth: int, typed: Mapping[str, int]) -> LeagueDice:
        """Give the dice of one question. In a preview, they raise `NotRolled` where a settlement would roll."""
        league, asked = self.fixture.league_id, occasion(self.fixture, subject, question, nth)
        return LeagueDice(
            league, asked, typed, may_roll=self.may_roll, fixture_id=self.fixture.pk, stored=self.rolls, held=self.held
        )


def occasion(fixture: Fixture, subject: Model, question: str, nth: int = 1, replay: int | None = None) -> str:
    subject_type, subject_id = reference(subject)
    return f"{dice_prefix(fixture, replay)}{subject_type}:{subject_id}/{question}:{nth}"


def effects_of(fixture: Fixture) -> list[Entry]:
    """Load a fixture's effects in force, whichever revision posted them."""
    return list(Entry.objects.standing().filter(revision__fixture=fixture))


@dataclass(frozen=True)
class Difference:
    """Effects to reverse, and effects to post."""

    gone: list[Entry]
    new: list[Entry]

    def __bool__(self) -> bool:
        return bool(self.gone or self.new)

    def __add__(self, other: "Difference") -> "Difference":
        return Difference(self.gone + other.gone, self.new + other.new)

    @property
    def entries(self) -> list[Entry]:
        return [*map(reversal, self.gone), *self.new]

    def without_moves(self) -> "Difference":
        """Leave out the effects that only follow the match to another date."""
        return compare(self.gone, self.new)

    def only(self, wanted: Callable[[Entry], bool]) -> "Difference":
        return Difference(list(filter(wanted, self.gone)), list(filter(wanted, self.new)))


def _undated(entry: Entry) -> str:
    said = (entry.subject_type, entry.subject_id, entry.kind, entry.amount, entry.data, entry.dice, entry.result_typed)
    return json.dumps(said, sort_keys=True)


def substance(entry: Entry) -> str:
    """All that an effect says, apart from who posted it and why."""
    return f"{_undated(entry)}{entry.happened_at.timestamp()}"


def unmatched(old: list[Entry], new: list[Entry], key: Callable[[Entry], str]) -> tuple[list[Entry], list[Entry]]:
    left: dict[str, list[Entry]] = defaultdict(list)
    for entry in old:
        left[key(entry)].append(entry)
    added = []
    for entry in new:
        if same := left[key(entry)]:
            same.pop(0)
        else:
            added.append(entry)
    return sorted((entry for entries in left.values() for entry in entries), key=lambda entry: entry.pk or 0), added


def compare(old: list[Entry], new: list[Entry]) -> Difference:
    """Find the difference between two sets of effects, ignoring their dates."""
    return Difference(*unmatched(old, new, _undated))


@dataclass(frozen=True)
class Step:
    """A named part of a settlement. Each planner returns effects, and writes nothing but the dice it rolls."""

    key: str
    label: "StrOrPromise"
    planners: Sequence[Callable[[Match], Iterable[Entry]]]
    opened_by: str = ""  # A kind of effect that is told before its subject's others, even if a correction posted it.

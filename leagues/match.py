"""Working out what a report does, for its preview and its settlement alike."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from django.db.models import Model

from leagues.drafts import Sheet
from leagues.models import Fixture
from ledger.models import Entry
from ledger.registry import reference
from ledger.rolls import LeagueDice

T = TypeVar("T")


@dataclass
class Match:
    """What a settlement step works from. `effects` holds what the earlier steps decided."""

    fixture: Fixture
    sheet: Sheet
    may_roll: bool
    effects: list[Entry] = field(default_factory=list)
    _loaded: dict[object, Any] = field(default_factory=dict)

    def once(self, load: Callable[[Fixture], T]) -> T:
        """Rows that several steps need. No step changes them: nothing is posted until all have run."""
        if load not in self._loaded:
            self._loaded[load] = load(self.fixture)
        return cast(T, self._loaded[load])

    def dice(self, subject: Model, question: str, nth: int, typed: Mapping[str, int]) -> LeagueDice:
        """In a preview, these dice raise `NotRolled` where a settlement would roll."""
        subject_type, subject_id = reference(subject)
        occasion = f"fixture:{self.fixture.pk}/{subject_type}:{subject_id}/{question}:{nth}"
        return LeagueDice(self.fixture.league_id, occasion, typed, may_roll=self.may_roll, fixture_id=self.fixture.pk)


def plan(fixture: Fixture, sheet: Sheet, *, may_roll: bool = False) -> list[Entry]:
    """Run the game's steps in order. The effects are returned, not posted."""
    match = Match(fixture, sheet, may_roll)
    for step in fixture.league.game.steps:
        for planner in step.planners:
            for effect in planner(match):
                effect.step, effect.happened_at = step.key, sheet.played_at
                match.effects.append(effect)
    return match.effects

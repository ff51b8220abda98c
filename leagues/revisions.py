"""What changes from one version of a report to the next."""

from collections import Counter
from dataclasses import dataclass

from leagues.conflicts import Listed, foresee, listed
from leagues.drafts import facts
from leagues.games import Step
from leagues.match import Difference, difference, substance
from leagues.models import Fixture, Revision
from leagues.outlook import Change, Outlook, owners
from leagues.sheets import Sheet
from leagues.stamps import stamp_of
from leagues.trail import by_step
from ledger.reading import Line


@dataclass(frozen=True)
class Changes:
    """Facts of a report, in words."""

    removed: list[str]
    added: list[str]

    def __bool__(self) -> bool:
        return bool(self.removed or self.added)


def changes(fixture: Fixture, before: Sheet, after: Sheet) -> Changes:
    old, new = Counter(facts(fixture, before)), Counter(facts(fixture, after))
    return Changes(list((old - new).elements()), list((new - old).elements()))


def changes_made_by(revision: Revision) -> Changes | None:
    earlier = revision.fixture.revisions.filter(number=revision.number - 1).first()
    return changes(revision.fixture, Sheet.of(earlier), Sheet.of(revision)) if earlier else None


def fingerprint(revision: Revision, sheet: Sheet | None, effects: Difference) -> str:
    """Changes with anything that a preview shows, so that nobody applies what they have not seen."""
    facts_seen = sheet and [sheet.played_at.timestamp(), sheet.score, sheet.parts]
    return stamp_of(revision.pk, facts_seen, [entry.pk for entry in effects.gone], list(map(substance, effects.new)))


@dataclass(frozen=True)
class Preview:
    changes: Changes | None
    steps: list[tuple[Step, list[Line]]]
    moved: int  # Effects that only change date.
    conflicts: list[Listed]
    fingerprint: str


def preview(fixture: Fixture, revision: Revision, sheet: Sheet | None) -> Preview:
    """Of correcting the revision in force to this sheet, or with none of voiding it."""
    league, effects = fixture.league, difference(fixture, sheet)
    shown = effects.without_moves()
    outlook = Outlook(league, owners(fixture, revision, sheet), Change(fixture, sheet, effects))
    return Preview(
        changes(fixture, Sheet.of(revision), sheet) if sheet else None,
        by_step(league, shown.entries),
        len(effects.new) - len(shown.new),
        listed(league, foresee(outlook)),
        fingerprint(revision, sheet, effects),
    )

"""What a commissioner reads before he corrects or voids a report."""

from dataclasses import dataclass

from leagues.conflicts.outlook import Change, Outlook, owners
from leagues.conflicts.search import foresee
from leagues.display.conflicts import Listed, listed
from leagues.display.trail import by_step
from leagues.models import Fixture, Revision
from leagues.reports.match import Step
from leagues.reports.planner import difference
from leagues.reports.revisions import Changes, changes, fingerprint
from leagues.reports.sheets import Sheet
from ledger.wording import Line


@dataclass(frozen=True)
class Preview:
    changes: Changes | None
    steps: list[tuple[Step, list[Line]]]
    moved: int  # Effects that only change date.
    conflicts: list[Listed]
    fingerprint: str


def preview(fixture: Fixture, revision: Revision, sheet: Sheet | None) -> Preview:
    """Preview a correction of the revision in force to this sheet. With no sheet, preview its voiding."""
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

"""Working out what a report does, for its preview, its settlement and its corrections alike."""

from functools import partial

from leagues.models import Fixture
from leagues.plugins import settlement_of
from leagues.reports.match import Difference, Match, Step, effects_of, substance, unmatched
from leagues.reports.order_of_play import former_place
from leagues.reports.sheets import Sheet
from leagues.seasons.results import TABLE_STEP, results
from ledger.models import Entry
from ledger.past import Past
from ledger.rolls import Held


def plan(
    fixture: Fixture, sheet: Sheet, *, may_roll: bool = False, place: int | None = None, past: Past | None = None
) -> list[Entry]:
    """Run the game's steps in order. The effects are returned, not posted."""
    place = place or former_place(fixture, sheet.played_at)
    match = Match(fixture, sheet, may_roll, place=place, held=Held() if may_roll else None, past=past)
    steps = settlement_of(fixture.league).steps
    if imported := sheet.imported:
        steps = [Step(TABLE_STEP, "", [partial(results, tallies=imported.tallies)])]
    for step in steps:
        for planner in step.planners:
            for effect in planner(match):
                effect.step, effect.happened_at, effect.place = step.key, sheet.played_at, place
                match.effects.append(effect)
    if match.held:
        match.held.store(match.effects)
    return match.effects


def difference(fixture: Fixture, sheet: Sheet | None, *, may_roll: bool = False) -> Difference:
    """What would change if a settled match had this sheet, or none."""
    revision = fixture.report.revision
    wanted = plan(fixture, sheet, may_roll=may_roll, place=revision.settlement.place) if sheet and revision else []
    return Difference(*unmatched(effects_of(fixture), wanted, substance))

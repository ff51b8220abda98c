"""Posting what a match does. The caller holds the league's lock."""

from leagues.models import Revision
from leagues.plugins import settlement_of
from leagues.reports.match import Difference
from leagues.services.calendar import current
from leagues.services.progress import progress
from ledger.models import Cause
from ledger.posting import post


def carry_out(revision: Revision, effects: Difference, cause: Cause, author_id: int | None, reason: str = "") -> None:
    league, entries = revision.fixture.league, effects.entries
    for entry in entries:
        entry.revision = revision
    post(league.pk, entries, cause, author_id, reason=reason)
    follow_up(revision, effects)
    progress(current(revision.fixture.round.season, even_closed=True))


def follow_up(revision: Revision, effects: Difference) -> None:
    """Let the game act on the effects that have just been reversed and posted."""
    rules = settlement_of(revision.fixture.league)
    for undo in rules.after_reversal if effects.gone else ():
        undo(effects.gone)
    for act in rules.after_settlement:
        act(revision, effects.new)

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
    if effects.gone:
        for undo in settlement_of(league).after_reversal:
            undo(effects.gone)
    for follow_up in settlement_of(league).after_settlement:
        follow_up(revision, effects.new)
    progress(current(revision.fixture.round.season, even_closed=True))

"""The words for the journal rows of corrections, conflicts and closings."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from leagues.conflicts.kinds import conflict_kinds
from leagues.display.journal import Field, register_journal
from leagues.journal import corrections as kinds
from leagues.models import Conflict, League


def _conflict(stored: dict[str, Any], league: League) -> str:
    found = Conflict(league=league, **stored)
    return conflict_kinds[found.kind].words(found)


def register() -> None:
    register_journal(
        {
            kinds.CORRECTION_OPENED: _("Correction opened"),
            kinds.CORRECTION_ABANDONED: _("Correction abandoned"),
            kinds.REPORT_CORRECTED: _("Report corrected"),
            kinds.REPORT_VOIDED: _("Report voided"),
            kinds.LET_STAND: _("Later matches left as they stood"),
            kinds.CONFLICT_ACCEPTED: _("Conflict accepted"),
            kinds.CONFLICT_REVERSED: _("Conflict reversed"),
            kinds.SEASON_CLOSED: _("Season closed"),
            kinds.SEASON_REOPENED: _("Season reopened"),
        },
        conflict=Field(_("Conflict"), _conflict),
        knocked_on=Field(_("Later matches worked out again")),
        left_standing=Field(_("Later matches not worked out again")),
        champion=Field(_("Champion")),
        open_conflicts=Field(_("Conflicts still open")),
    )

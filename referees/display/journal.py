"""The words for the journal's rows about referees."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from leagues.display.journal import Field, day, one_of, register_journal
from leagues.models import League
from referees import journal
from referees.journal import Why
from referees.terms import AIMS, threshold_choices

KINDS = {
    journal.ASSIGNED: _("Given a match"),
    journal.RELIEVED: _("Relieved of a match"),
    journal.PINNED: _("Assignment pinned or unpinned"),
    journal.ACCEPTED: _("Match accepted"),
    journal.DECLINED: _("Match declined"),
    journal.REFUSAL_WITHDRAWN: _("Refusal withdrawn"),
    journal.ABSENCE_ADDED: _("Absence added"),
    journal.ABSENCE_REMOVED: _("Absence removed"),
    journal.INTEREST_DECLARED: _("Conflict of interest declared"),
    journal.INTEREST_WITHDRAWN: _("Conflict of interest withdrawn"),
    journal.PLAYER_CHANGED: _("Referee’s player changed"),
    journal.DEPARTURE_NOTED: _("Departure noted"),
    journal.LOSSES_NOTED: _("Lost matches noted"),
    journal.KEY_MATCH: _("Key match marked or unmarked"),
    journal.AIMS_CHANGED: _("Limits and aims changed"),
}
WHYS = {
    Why.HAND: _("a choice by hand"),
    Why.PROPOSAL: _("a proposal"),
    Why.REPORT: _("the coaches’ report"),
    Why.CORRECTION: _("a correction"),
    Why.VOIDING: _("a voided report"),
    Why.RETURN: _("an earlier assignment, restored"),
    Why.DECLINED: _("his refusal"),
    Why.OWN_TEAM: _("his player coaches one of the teams"),
    Why.STRUCK_OFF: _("his striking-off"),
    Why.DEAD: _("his death"),
    Why.SWITCHED_OFF: _("the match began while referees were switched off"),
}


def _aims(weights: Mapping[str, int], league: League) -> str:
    return ", ".join(f"{label} ({weights[key]})" for key, label in AIMS.items() if key in weights)


def register() -> None:
    register_journal(
        KINDS,
        how=Field(_("Through"), one_of(WHYS)),
        why=Field(_("Cause"), one_of(WHYS)),
        replaces=Field(_("Instead of")),
        replaced_by=Field(_("Replaced by")),
        pinned=Field(_("Pinned")),
        is_key=Field(_("Key match")),
        first_day=Field(_("First day"), day),
        last_day=Field(_("Last day"), day),
        interest=Field(_("Declared conflict")),
        played_by=Field(_("Played by"), is_member=True),
        lost_matches=Field(_("Matches")),
        thresholds=Field(_("XP for each advance"), lambda key, league: dict(threshold_choices()).get(key, key)),
        per_round=Field(_("Matches a referee may take in one round")),
        aims=Field(_("Soft aims"), _aims),
        players_advance=Field(_("A referee’s player picks his advances")),
    )

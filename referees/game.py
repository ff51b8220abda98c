"""What referees add to Blood Bowl."""

from django.utils.translation import gettext_lazy as _

from leagues.games import Link, Official
from ledger.registry import questions
from referees import call_desk, conflicts, desk, lists, records, settlement, todo, wording
from referees.companion.words import QUESTIONS
from referees.forms import CorpsRulesForm
from referees.section import RefereeSection
from referees.services.assignments import reinstate, release_departed
from referees.views.assignments import fixture_notes
from referees.views.companion import match_note
from teams.game import BLOOD_BOWL


def register() -> None:
    records.register()
    wording.register()
    conflicts.register()
    questions.update(QUESTIONS)
    BLOOD_BOWL.apps.append("referees")
    BLOOD_BOWL.match_notes.insert(0, match_note)
    BLOOD_BOWL.inspectors.append(conflicts.inspect)
    BLOOD_BOWL.after_reversal.append(reinstate)
    BLOOD_BOWL.step("ejections").planners.append(settlement.judge)
    BLOOD_BOWL.step("injuries").planners.extend([settlement.roll_injury, settlement.note_later_matches])
    BLOOD_BOWL.step("experience").planners.append(settlement.award_experience)
    BLOOD_BOWL.after_settlement.append(release_departed)
    BLOOD_BOWL.sections.append(RefereeSection)
    BLOOD_BOWL.rules_forms.append(CorpsRulesForm)
    BLOOD_BOWL.tabs.append(Link("corps", _("Referees")))
    BLOOD_BOWL.staff_round_links.append(Link("board", _("Assignment board")))
    BLOOD_BOWL.rules_pages[:0] = [desk.RULES, desk.MATCH_DESK, desk.SKILLS_DESK, *call_desk.DESKS]
    BLOOD_BOWL.listings.extend(lists.LISTINGS)
    BLOOD_BOWL.officials.append(Official("referee", _("Referee"), lists.referees_of))
    BLOOD_BOWL.tasks.append(todo.tasks)
    BLOOD_BOWL.fixture_notes.append(fixture_notes)

"""What shootouts add to Blood Bowl."""

from django.utils.translation import gettext_lazy as _

from leagues.games import Link, Showdown, Step
from shootout import desk, records, settlement
from shootout.lists import RECORDS
from shootout.section import ShootoutSection
from shootout.sheet import PART
from shootout.views.agreement import match_note
from teams import careers
from teams.game import BLOOD_BOWL


def register() -> None:
    records.register()
    BLOOD_BOWL.apps.append("shootout")
    BLOOD_BOWL.showdowns[PART] = Showdown(
        PART,
        _("Shootouts"),
        _("Forbid shootouts in this season"),
        _("%(team)s win the shootout."),
        _("after a shootout"),
    )
    BLOOD_BOWL.sections.append(ShootoutSection)
    experience = BLOOD_BOWL.step("experience")
    experience.planners.append(settlement.award_touchdown)
    BLOOD_BOWL.steps.insert(
        BLOOD_BOWL.steps.index(experience) + 1, Step(PART, _("Shootout"), [settlement.keep_records])
    )
    BLOOD_BOWL.match_notes.append(match_note)
    BLOOD_BOWL.rules_pages.extend([desk.RULES, desk.DESK])
    careers.further_figures.append(records.figures)
    careers.further_pages.append(Link("shootouts", _("Shootouts")))
    BLOOD_BOWL.listings.append(RECORDS)

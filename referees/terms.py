from collections.abc import Iterable

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from referees.rules.catalogue import SKILLS, Skill, SkillGroup
from referees.rules.duty import Duty, Verdict

GROUPS = {
    SkillGroup.REFEREEING: _("Refereeing skills"),
    SkillGroup.RACIAL: _("Racial skills"),
    SkillGroup.GENERAL: _("General"),
    SkillGroup.STRENGTH: _("Strength"),
    SkillGroup.AGILITY: _("Agility"),
    SkillGroup.PHYSICAL: _("Physical"),
    SkillGroup.WEAPON: _("Secret weapons"),
}
VERDICTS = {
    Verdict.NOT_JUDGED: _("Not judged"),
    Verdict.STRUCK_OFF: _("Struck off"),
    Verdict.ADEQUATE: _("Adequate"),
    Verdict.COMMENDED: _("Commended"),
}
PROSPECTS = VERDICTS | {Verdict.STRUCK_OFF: _("Job at risk"), Verdict.COMMENDED: _("Bonus in sight")}


def grouped(keys: Iterable[str]) -> list[tuple[str, list[Skill]]]:
    skills = [SKILLS[key] for key in keys]
    groups = [(str(label), [skill for skill in skills if skill.group is group]) for group, label in GROUPS.items()]
    return [(label, members) for label, members in groups if members]


def duty_words(duty: Duty) -> str:
    if duty.turns_near is None:
        words = gettext("Turns near the ball were not counted")
    else:
        words = ngettext(
            "Near the ball in %(near)s of %(turns)s turn", "Near the ball in %(near)s of %(turns)s turns", duty.turns
        ) % {"near": duty.turns_near, "turns": duty.turns}
    return gettext("%(duty)s; shaken by Get the Ref!") % {"duty": words} if duty.shaken else words


def too_many_turns(turns: int) -> str:
    return gettext("This cannot be more than his turns on duty (%(turns)s).") % {"turns": turns}

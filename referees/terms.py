from collections.abc import Collection

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from leagues.utils.formatting import say
from referees.rules.advances import THRESHOLDS, brings_racial_skill, racial_options
from referees.rules.catalogue import Race, Skill, SkillGroup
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


AIMS = {
    "workload": _("An even workload"),
    "variety": _("Not the same team again"),
    "race": _("Not his own race"),
    "seniority": _("Senior referees on important matches"),
}


def no_racial_words(race: Race, skills: Collection[str], nth: int) -> str:
    """Say why an advance brings no racial skill, if it brings none."""
    if not race.racial:
        return gettext("This advance brings no racial skill: the rules give none to his race (%(race)s).") % {
            "race": say(race.name)
        }
    if not brings_racial_skill(nth):
        return gettext("This advance brings no racial skill: only the first, the third and so on do.")
    if not racial_options(race, skills, nth):
        return gettext("This advance brings no racial skill: he has all those of his race already.")
    return ""


def threshold_choices() -> list[tuple[str, str]]:
    names = {"crp": "CRP", "third-edition": gettext("Third edition")}
    return [(key, f"{names[key]} ({', '.join(map(str, levels))})") for key, levels in THRESHOLDS.items()]


def grouped(skills: Collection[Skill]) -> list[tuple[str, list[Skill]]]:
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

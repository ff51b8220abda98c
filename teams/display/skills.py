"""Blood Bowl's skills, as names that explain themselves."""

from django.utils.translation import gettext

from leagues.display.explanations import Explained
from leagues.utils.formatting import say
from teams.models.rosters import HeldSkill
from teams.rules.rosters import Skill
from teams.terms import CATEGORIES


def explained(skill: Skill, label: str = "", style: str = "") -> Explained:
    note = str(CATEGORIES.get(skill.category, ""))
    if skill.elite:
        note += f" · {gettext('Elite')}"
    return Explained(say(skill.name), say(skill.effect), note, label, style)


def explained_as_held(held: HeldSkill) -> Explained:
    return explained(held.skill, held.label, "gained" if held.is_gained else "")

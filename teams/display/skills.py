"""Blood Bowl's skills, as names that explain themselves."""

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from leagues.display.explanations import Explained, mention
from leagues.utils.formatting import say
from ledger.wording import pieces
from teams.models.rosters import HeldSkill
from teams.rules.catalogue import Catalogue
from teams.rules.rosters import Skill
from teams.rules.starters import CAPTAIN_SKILL
from teams.terms import CATEGORIES


def explained(skill: Skill, label: str = "", style: str = "") -> Explained:
    note = str(CATEGORIES.get(skill.category, ""))
    if skill.elite:
        note += f" · {gettext('Elite')}"
    return Explained(say(skill.name), say(skill.effect), note, label, style)


def explained_as_held(held: HeldSkill) -> Explained:
    return explained(held.skill, held.label, "gained" if held.is_gained else "")


def explaining_pro(catalogue: Catalogue, text: str) -> SafeString:
    """Draw a sentence about the Team Captain, in which his free skill explains itself."""
    pro = explained(catalogue.skills[CAPTAIN_SKILL])
    return format_html_join("", "{}", ([mention(pro) if term else words] for words, term in pieces(text, [pro])))

"""List a catalogue's skills, and search them."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from leagues.display.explanations import Explained
from leagues.games import Link
from leagues.utils.formatting import say
from leagues.utils.spelling import has_words, plain, plain_words
from teams.display.skills import explained
from teams.rules.catalogue import Catalogue, packaged
from teams.rules.rosters import Skill
from teams.terms import CATEGORIES

GLOSSARY_DESK = Link("desk_skills", _("Blood Bowl skills"), _("What each skill and trait does, in any edition."))


@dataclass(frozen=True)
class GlossaryRow:
    skill: Skill
    needs: list[Explained]
    excludes: list[Explained]
    is_own: bool  # The league added it.

    @property
    def category(self) -> str:
        return str(CATEGORIES[self.skill.category])

    @property
    def other_name(self) -> str:
        """Give its name in the language that the reader is not reading, if that differs."""
        name = self.skill.name
        return next((words for words in (name.en, name.fr) if words != say(name)), "")


def rows_of(catalogue: Catalogue) -> list[GlossaryRow]:
    """List the skills by name. An exclusion holds both ways, so both skills show it."""
    skills = sorted(catalogue.skills.values(), key=lambda skill: plain(say(skill.name)))
    excluding = [skill for skill in skills if skill.excludes]
    printed = packaged(catalogue.edition.key).skills

    def row(skill: Skill) -> GlossaryRow:
        clashes = [*skill.excludes, *(other.key for other in excluding if skill.key in other.excludes)]
        return GlossaryRow(
            skill,
            needs=[explained(catalogue.skills[key]) for key in skill.needs],
            excludes=[explained(catalogue.skills[key]) for key in dict.fromkeys(clashes)],
            is_own=skill.key not in printed,
        )

    return [row(skill) for skill in skills]


def by_category(rows: list[GlossaryRow]) -> dict[str, list[GlossaryRow]]:
    groups: dict[str, list[GlossaryRow]] = {str(name): [] for name in CATEGORIES.values()}
    for row in rows:
        groups[row.category].append(row)
    return {name: members for name, members in groups.items() if members}


def search(rows: list[GlossaryRow], query: str) -> list[GlossaryRow]:
    """Find the skills that have every word: first the one of that very name, then by name, then by their lines."""
    wanted = plain_words(query)

    def rank(row: GlossaryRow) -> tuple[bool, bool]:
        name = row.skill.name
        return wanted not in (plain_words(name.en), plain_words(name.fr)), not has_words(query, name.en, name.fr)

    found = (row for row in rows if has_words(query, row.skill.name.en, row.skill.name.fr, say(row.skill.effect)))
    return sorted(found, key=rank)

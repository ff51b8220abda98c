"""A warrior's opening balance."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from exchange.importers.lexicon import LEFT_OUT, Lexicon, names_of
from exchange.parsers.parsed_file import WarriorRead
from exchange.parsers.words import in_each_language
from exchange.review import Review
from leagues.utils.formatting import say
from warbands.rules.band import HENCHMAN_TRACK, Fighter
from warbands.rules.catalogue import Catalogue, Content, Profile
from warbands.rules.limits import MOST_ALIKE
from warbands.rules.records import WarriorRecord
from warbands.terms.names import TRAITS, trait_words

_PROMPTS = {
    "gear": gettext_lazy("Which item is “%(name)s”?"),
    "skills": gettext_lazy("Which skill is “%(name)s”?"),
    "lists": gettext_lazy("Which skill list is “%(name)s”?"),
    "spells": gettext_lazy("Which spell or prayer is “%(name)s”?"),
    "mutations": gettext_lazy("Which mutation is “%(name)s”?"),
    "traits": gettext_lazy("Which lasting effect is “%(name)s”? A lost point goes in its characteristic."),
}
LEXICONS = 64  # Kept in memory, of each sort below.
_TIMES = re.compile(r"(\d{1,2}) ?[x×]? (.+)|(.+?) ?[x×] ?(\d{1,2})")


def _trait_names(labels: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    for key, label in labels.items():
        for text in in_each_language(label):
            yield from ((name, key) for name in (text, *re.split("[:,]", text)[: not key.startswith("hates:")], key))


@lru_cache(LEXICONS)
def lexicon(catalogue: Catalogue, sort: str) -> Lexicon:
    if sort == "traits":
        labels = {
            str(key): lazy(trait_words, str)(catalogue, key)
            for key in (*TRAITS, *(f"hates:faction:{faction}" for faction in catalogue.factions))
        }
        return Lexicon(labels, _trait_names(labels))
    tables: dict[str, Mapping[str, Content]] = {
        "gear": catalogue.items,
        "skills": catalogue.skills,
        "lists": catalogue.skill_lists,
        "spells": catalogue.spells,
        "mutations": catalogue.mutations,
    }
    return Lexicon.of({key: content.name for key, content in tables[sort].items()})


@lru_cache(LEXICONS)
def types(catalogue: Catalogue, faction: str) -> Lexicon:
    profiles = {**catalogue.factions[faction].warriors, **catalogue.hired_swords}
    named = {key: profile.name for key, profile in profiles.items()}
    return Lexicon(named, names_of(named), partial=True)


def counted(catalogue: Catalogue, sort: str, texts: list[str], review: Review) -> dict[str, int]:
    """Count terms such as "Sword", "2 daggers" and "Axe × 2", by key."""
    counts = Counter[str]()
    for text in texts:
        found = _TIMES.fullmatch(text)
        name, times = (found[2] or found[3], int(found[1] or found[4])) if found else (text, 1)
        if sort == "traits" and re.match("(but may|mais peut) charge", name):  # The rest of a trait that has a comma.
            continue
        counts[lexicon(catalogue, sort).settle(review, (sort,), str(_PROMPTS[sort]), name, optional=True)] += times
    return {key: count for key, count in counts.items() if key not in ("", LEFT_OUT) and count}


def opening_of(catalogue: Catalogue, read: WarriorRead, profile: Profile, review: Review) -> tuple[int, dict[str, Any]]:
    """Return his XP and the rest of his first entry. He has taken every advance that is not said to be due."""
    is_hero = profile.is_hero or (read.is_hero and bool(profile.race) and not profile.is_hired)
    facts: dict[str, Any] = {sort: counted(catalogue, sort, texts, review) for sort, texts in read.terms.items()}
    facts["skills"] = {key: 1 for key in facts["skills"] if key not in profile.skills}
    facts["traits"] = {key: 1 for key in facts["traits"] if key not in profile.traits}
    facts["gear"] = {key: min(count, MOST_ALIKE) for key, count in facts["gear"].items()} or Counter(profile.gear)
    if facts["spells"] and not profile.magic:
        facts["magic"] = catalogue.spells[next(iter(facts["spells"]))].family
    usual = Fighter(0, "", profile, WarriorRecord(mutations=facts["mutations"]), catalogue).stats
    facts["changes"] = {stat: value - usual[stat] for stat, value in read.stats.items() if value != usual[stat]}
    xp = profile.xp if read.xp is None else read.xp
    most = xp if is_hero or profile.is_hired else HENCHMAN_TRACK[-1] * bool(profile.race)
    if xp > most:
        review.warn(read.place, _("%(name)s can have %(most)s XP at most.") % {"name": say(profile.name), "most": most})
    if read.count > 1 and (is_hero or profile.is_hired):
        review.refuse(read.place, _("A hero or a hired sword needs a row of his own."))
    extras = {"advances": -read.advances_due or None, "out_for": read.misses or None}
    return min(xp, most), facts | extras | {"models": read.count, "is_hero": is_hero}

"""Recognise a listed star in a typed name, so that nobody hires him at a price of his own."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from leagues.utils.spelling import plain
from teams.rules.catalogue import Catalogue
from teams.rules.events import HireRole
from teams.rules.hires import Star

LITTLE_WORDS = {"and", "et", "the", "le", "la", "captain", "count", "lord", "star", "champion", "pair"}
ALIKE = 0.9  # As difflib measures it: about one letter in ten may differ.


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_ʼ]+", plain(name))


def star_meant(catalogue: Catalogue, name: str, role: HireRole) -> Star | None:
    """Find the listed star whom a typed name means, however it is spelt. One typed as a star may be a short form."""
    typed = _words(name)
    names = [(one, _words(one.name)) for one in catalogue.stars.values()]
    by_letters = {"".join(words): one for one, words in names if words}
    if close := get_close_matches("".join(typed), by_letters, 1, ALIKE):
        return by_letters[close[0]]
    said = _telling(typed)
    telling = {one.key: _telling(words) for one, words in names}
    for key, one in catalogue.stars.items():
        his = telling[key]
        both = his.union(telling.get(one.hired_with, ()))
        is_whole = said in (his, both) or (len(his) > 1 and his <= said)
        if said & his and (is_whole or (role is HireRole.STAR and said <= both)):
            return one
    return None


def _telling(words: Sequence[str]) -> set[str]:
    """Leave out initials, titles and joining words."""
    return {word for word in words if len(word) > 1} - LITTLE_WORDS

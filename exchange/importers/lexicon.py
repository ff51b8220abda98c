"""Match a word in a file to a key of the rules: by any of its names, by a near one, or by asking."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

from django.utils.translation import gettext as _

from exchange.parsers.words import words
from exchange.review import Review
from leagues.rules.names import Name
from leagues.utils.formatting import say
from leagues.utils.spelling import plain

LEFT_OUT = "-"
CLOSE = 0.85  # As difflib measures it: about one letter in seven may differ.


def names_of(catalogue: Mapping[str, Name]) -> list[tuple[str, str]]:
    return [(text, key) for key, name in catalogue.items() for text in (key, name.en, name.fr)]


class Lexicon:
    """Finds keys by name, the earlier key winning. With `partial`, some of a name's words can stand for it."""

    def __init__(
        self,
        labels: Mapping[str, object],
        names: Iterable[tuple[str, str]],
        *,
        ignoring: Collection[str] = (),
        partial: bool = False,
    ) -> None:
        self.labels, self._ignoring, self._partial = labels, ignoring, partial
        known = [(text, key) for text, key in names if key in labels]
        self._spelt = {plain(text): key for text, key in reversed(known)}  # It tells a league's "Orcs" from "Orc".
        self._names = [(self._words(text), key) for text, key in known]
        self._keys = {"".join(name): key for name, key in reversed(self._names)}
        self._found: dict[str, tuple[str, bool]] = {}

    @classmethod
    def of(
        cls, catalogue: Mapping[str, Name], more: Iterable[tuple[str, str]] = (), *, partial: bool = False
    ) -> "Lexicon":
        return cls(catalogue, [*names_of(catalogue), *more], partial=partial)

    def _words(self, text: str) -> tuple[str, ...]:
        return tuple(word for word in words(text) if word not in self._ignoring) or words(text)

    def _search(self, text: str) -> tuple[str, bool]:
        if key := self._spelt.get(plain(text)):
            return key, True
        bare = self._words(re.sub(r"\(.*\)", "", text))
        if key := self._keys.get("".join(self._words(text))) or self._keys.get("".join(bare)):
            return key, True
        near = {
            key for name, key in self._names if self._partial and (set(name) <= set(bare) or set(bare) <= set(name))
        }
        if len(near) != 1:
            near = {self._keys[name] for name in get_close_matches("".join(bare), self._keys, 2, CLOSE)}
        return near.pop() if len(near) == 1 and bare else "", False

    def find(self, *texts: str) -> tuple[str, bool]:
        """Return the key of the first of these spellings to fit, or "", and whether it is certain."""
        for text in set(texts) - self._found.keys():
            self._found[text] = self._search(text)
        return max((self._found[text] for text in texts), key=lambda found: (found[1], bool(found[0])))

    def settle(
        self,
        review: Review,
        about: tuple[str, ...],
        prompt: str,
        *texts: str,
        optional: bool = False,
        within: Name | None = None,
    ) -> str:
        """Return the key, asking if it is not certain, or "" until that is answered.

        `prompt` has %(name)s. `within` names the roster or the type of warband that the question is about.
        """
        key, is_certain = self.find(*texts)
        if is_certain:
            return key
        labels = (
            (value, say(label) if isinstance(label, Name) else str(label)) for value, label in self.labels.items()
        )
        options = sorted(labels, key=lambda option: plain(option[1]))
        if optional:
            options.insert(0, (LEFT_OUT, _("Leave it out")))
        question = prompt % {"name": texts[0]}
        if within:
            question += f" ({say(within)})"
        return review.ask((*about, plain(texts[0])), question, options, key)

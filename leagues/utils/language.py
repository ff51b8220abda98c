"""The shared pages speak of teams. A game whose competitors are something else has a variant of each language.

"fr-duels" is French with the few messages of `locale/games/fr_Duels` laid over it. Django falls back from one to the
other, as it does from "fr-ca" to "fr".
"""

from contextlib import AbstractContextManager

from django.conf import settings
from django.utils import translation


def base_language() -> str:
    """One of LANGUAGES, whichever game's vocabulary is active."""
    return (translation.get_language() or settings.LANGUAGE_CODE).partition("-")[0]


def speaking(vocabulary: str) -> AbstractContextManager[None]:
    """Use a `Game.vocabulary` in the reader's language."""
    return translation.override(f"{base_language()}-{vocabulary}" if vocabulary else base_language())

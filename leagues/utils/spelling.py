"""Compare text as people type it: in any case, with or without accents."""

import re
import unicodedata

_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ł": "l", "ø": "o"})


def plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def plain_words(text: str) -> list[str]:
    return re.findall(r"[\w+]+", plain(text))


def has_words(query: str, *texts: str) -> bool:
    """Tell whether each word of a search is in one of the texts, whole or as part of a longer word."""
    words = " ".join(plain_words(" ".join(texts)))
    return all(word in words for word in plain_words(query))

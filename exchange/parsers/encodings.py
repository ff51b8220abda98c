"""Turn a file's bytes into text."""

import math
import re

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from exchange.parsers.parsed_file import Unreadable
from exchange.review import Review

DETECTED = ["utf_8", "utf_16", "cp1252"]  # The first that fits. The library's own best may prefer Windows to UTF-8.
CHOICES = {"cp1252": "Windows", "mac_roman": "Macintosh", "cp850": "MS-DOS", "cp1250": "Windows-1250"}
CHOICES |= {"utf_16_le": "UTF-16 LE", "utf_16_be": "UTF-16 BE"}  # With no byte-order mark.
_CONTROL = re.compile(r"[\x00-\x08]")


def decode(content: bytes, review: Review) -> str:
    # With a threshold, a sheet full of symbols or emoji would fit nothing. A declared encoding is often out of date.
    matches = from_bytes(content, cp_isolation=DETECTED, threshold=math.inf, preemptive_behaviour=False)
    encoding = guess = min((match.encoding for match in matches), key=DETECTED.index, default="")
    if guess in ("", "cp1252") or (guess == "utf_8" and b"\0" in content):
        prompt = _("If accents come out wrong: which system saved the file?")
        encoding = review.ask(("encoding", review.digest), prompt, CHOICES.items(), guess and "cp1252", layout=True)
    # Until the question has an answer, the preview shows only the letters that all the choices share.
    text = content.decode(encoding or "ascii", errors="replace").lstrip("\ufeff").rstrip("\x1a")
    if _CONTROL.search(text, endpos=10_000):
        if not guess:
            review.questions.clear()  # No choice would help.
        raise Unreadable(_("This is not a spreadsheet, nor a team from BattleScribe, FUMBBL or NAFLM."))
    return text

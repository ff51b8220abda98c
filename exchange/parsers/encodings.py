"""Turn a file's bytes into text."""

import math
import re

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from exchange.parsers.parsed_file import Unreadable
from exchange.review import Review

BYTE_WIDE = ["utf_8", "cp1252"]
UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]  # The only text that holds NULs.
CHOICES = {"cp1252": "Windows", "mac_roman": "Macintosh", "cp850": "MS-DOS", "cp1250": "Windows-1250"}
CHOICES |= {"utf_16_le": "UTF-16 LE", "utf_16_be": "UTF-16 BE"}  # With no byte-order mark.
_CONTROL = re.compile(r"[\x00-\x08]")


def decode(content: bytes, review: Review) -> str:
    # With a threshold, a sheet full of symbols or emoji would fit nothing. A declared encoding is often out of date.
    tried = UTF_16 if b"\0" in content else BYTE_WIDE
    matches = from_bytes(content, cp_isolation=tried, threshold=math.inf, preemptive_behaviour=False)
    # Best first, but that can put Windows before valid UTF-8.
    encoding = guess = min((match.encoding for match in matches), key=lambda name: name != "utf_8", default="")
    if guess not in ("utf_8", "utf_16"):
        prompt = _("If accents come out wrong: which system saved the file?")
        encoding = review.ask(("encoding", review.digest), prompt, CHOICES.items(), guess, layout=True)
    # Until the question has an answer, the preview shows only the letters that all the choices share.
    text = content.decode(encoding or "ascii", errors="replace").lstrip("\ufeff").rstrip("\x1a")
    has_no_letter = guess in UTF_16[1:] and not re.search(r"[ -\u07ff]", text)  # Most bytes pass for unmarked UTF-16.
    if _CONTROL.search(text, endpos=10_000) or has_no_letter:
        if encoding == guess:
            review.questions.clear()  # No choice would help, unless the user's own has caused this.
        raise Unreadable(_("This is not a spreadsheet, nor a team from BattleScribe, FUMBBL or NAFLM."))
    return text

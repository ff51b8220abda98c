"""Turn a file's bytes into text."""

import math
import re

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from exchange.parsers.parsed_file import Unreadable
from exchange.review import Review

CERTAIN = ["ascii", "utf_8", "utf_16"]  # With "ascii" listed, the library stops at UTF-8 that looks like text.
DETECTED = [*CERTAIN, "cp1252", "utf_16_le", "utf_16_be"]  # The last two are UTF-16 with no byte-order mark.
CHOICES = {"cp1252": "Windows", "mac_roman": "Macintosh", "cp850": "MS-DOS", "cp1250": "Windows-1250"}
CHOICES |= {"utf_8": "UTF-8", "utf_16_le": "UTF-16 LE", "utf_16_be": "UTF-16 BE"}


def decode(content: bytes, review: Review) -> str:
    # With a threshold, a sheet full of symbols or emoji would fit nothing. A declared encoding is often out of date.
    match = from_bytes(content, cp_isolation=DETECTED, threshold=math.inf, preemptive_behaviour=False).best()
    encoding = guess = match.encoding if match else ""
    if guess not in CERTAIN:
        prompt = _("If accents come out wrong: which system saved the file?")
        encoding = review.ask(("encoding", review.digest), prompt, CHOICES.items(), guess, layout=True)
    # Until the question has an answer, the preview shows only the letters that all the choices share.
    text = content.decode(encoding or "ascii", errors="replace").lstrip("\ufeff").rstrip("\x1a")
    is_binary = re.search(r"[\x00-\x08]", text[:10_000])
    if is_binary and encoding == guess:  # No choice would help, unless the user's own has caused this.
        review.questions.clear()
    # Almost any bytes pass for UTF-16 with no mark, but they then give no letter of an alphabet.
    if is_binary or not (guess in CERTAIN or re.search(r"[ -\u07ff]", text)):
        raise Unreadable(_("This is not a spreadsheet, nor a team from BattleScribe, FUMBBL or NAFLM."))
    return text

"""Turn a file's bytes into text."""

import re

from django.utils.translation import gettext as _

from exchange.parsers.parsed_file import Unreadable
from exchange.review import Review
from leagues.utils.encodings import UTF_16, guess_encoding

CHOICES = {"cp1252": "Windows", "mac_roman": "Macintosh", "cp850": "MS-DOS", "cp1250": "Windows-1250"}
CHOICES |= {"utf_16_le": "UTF-16 LE", "utf_16_be": "UTF-16 BE"}  # With no byte-order mark.
_CONTROL = re.compile(r"[\x00-\x08]")


def decode(content: bytes, review: Review) -> str:
    encoding = guess = guess_encoding(content)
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

"""From bytes to text.

General detectors misread short sheets: charset-normalizer turns French Excel's "Cœurs" into "Cśurs". So a file that is
not Unicode is read in the old encoding that makes it look most like French, and the preview offers the others.
"""

import json
import re

from django.utils.translation import gettext as _

from exchange.parsers.parsed_file import Unreadable
from exchange.review import Review

OLD_ENCODINGS = {"cp1252": "Windows", "mac_roman": "Macintosh", "cp850": "MS-DOS", "cp1250": "Windows-1250"}
SAMPLE = 100_000  # Bytes, on each side of the first that is not Unicode.
_ODD = re.compile(r"[^\x00-\x7fàâäåçéèêëîïôöùûüñáíóúßæœøÀÂÇÉÈÊÎÔÖÜŒ«»’“”–—…°€·×\xa0]|[a-z][À-Ý]|\w[“«]\w")


def decode(content: bytes, review: Review) -> str:
    try:
        text = content.decode(json.detect_encoding(content))  # Any form of Unicode, with or without its mark.
    except UnicodeDecodeError as error:
        sample = content[max(error.start - SAMPLE, 0) : error.start + SAMPLE]
        guess = min(OLD_ENCODINGS, key=lambda name: len(_ODD.findall(sample.decode(name, errors="replace"))))
        prompt = _("If accents come out wrong: which system saved the file?")
        encoding = review.ask(("encoding", review.digest), prompt, OLD_ENCODINGS.items(), guess, layout=True)
        text = content.decode(encoding, errors="replace")
    if re.search(r"[\x00-\x08]", text[:10_000]):
        review.questions.clear()
        raise Unreadable(_("This is not a spreadsheet, nor a team from BattleScribe, FUMBBL or NAFLM."))
    return text.lstrip("\ufeff").rstrip("\x1a")

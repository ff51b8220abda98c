"""Read one value, as people and spreadsheets write it. Each reader gives None for an empty cell."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from exchange import limits
from exchange.parsers.parsed_file import Unreadable
from exchange.parsers.words import squashed, vocabulary
from leagues import limits as league_limits
from leagues.fields import NameField
from leagues.utils.spelling import plain
from leagues.utils.spreadsheets import ESCAPED

Cell = str | int | float | bool | date | datetime | time | timedelta | None

SMALLEST_GOLD = 5000  # Nothing in Blood Bowl costs less, so a smaller sum is in thousands.
_NOTHING = ("", "-", "–", "—", "n/a", "na", "null", "none", "nan", "aucun", "aucune", "?", "/")
_NUMBER = re.compile(r"([-+]?)(\d{1,3}(?:([ ,.'])\d{3})(?:\3\d{3})*|\d{1,15})(?:(?!\3)[.,](\d{1,15}))? ?([km]?)")
_UNIT = re.compile(r" ?(gp|po|p\.o\.|gc|co|gold|or|couronnes?|spps?|psps?|xp|pe|px|pts?|tds?)$")
_SCORE = re.compile(r"(\d{1,3}) ?(?:[-–—−‑:/xa]|to) ?(\d{1,3})")
_TRUTH = vocabulary(yes="1|x|y|o|yes|oui|true|vrai|mng|rpm", no="0|n|no|non|false|faux")
_PUT_OFF = vocabulary(later="p-p|pp|postponed|reporté|reportée|tbd|tba|tbc|to play|à jouer|à venir|à définir")
_FORFEIT = vocabulary(forfeit="forfeit|forfait|ff|f|w/o|walkover|no show")
_NAME = NameField(required=False)


def text(cell: Cell) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    said = "" if cell is None else str(cell)
    if not said.isascii():
        said = unicodedata.normalize("NFC", said.replace("\ufeff", "").replace("\u200b", ""))
    said = " ".join(said.split())
    return said[1:] if said.startswith("'") and ESCAPED.match(said) else said


def shown(cell: Cell) -> str:
    said = "".join(letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in text(cell)[:41])
    return said if len(said) <= 40 else said[:40] + "…"


def is_blank(cell: Cell) -> bool:
    return text(cell).lower() in _NOTHING


def name(cell: Cell) -> str | None:
    try:
        return _NAME.clean(text(cell)) or None
    except ValidationError as error:
        raise Unreadable(f"“{shown(cell)}”. {error.messages[0]}") from None


def word(cell: Cell) -> str | None:
    """Read a name for which a dash means none."""
    return None if str(cell).strip() in ("-", "–", "—") else name(cell)


def phrase(cell: Cell) -> str | None:
    """Read words that are only looked up, and may be longer than a name."""
    return None if is_blank(cell) else "".join(filter(str.isprintable, text(cell)))


def _amount(cell: Cell) -> tuple[Decimal, str] | None:
    """Read a number, with its "k" or "m" if it has one."""
    said = _UNIT.sub("", plain(text(cell)).translate(str.maketrans("−–’", "--'")).removeprefix("'"))
    said = re.sub(r"^\((.*)\)$", r"-\1", said).replace("- ", "-")
    if re.fullmatch(r"-?[0-9]([.,][0-9]{1,15})?e\+?0?[0-9]", said):  # As a narrow column saves it.
        return Decimal(said.replace(",", ".")), ""
    if not (found := _NUMBER.fullmatch(said)) or not said.isascii():
        return None
    sign, whole, mark, decimals, suffix = found.groups()
    if isinstance(cell, float) or (suffix == "m" and mark in (",", ".") and whole.count(mark) == 1):
        return Decimal(said.rstrip("km ").replace(",", ".")), suffix
    return Decimal(f"{sign}{re.sub('[^0-9]', '', whole)}.{decimals or 0}"), suffix


def _whole(cell: Cell, number: Decimal | None, lowest: int, highest: int) -> int:
    if number is None or number % 1 or not lowest <= number <= highest:
        figures = {"value": shown(cell), "lowest": lowest, "highest": highest}
        raise Unreadable(_("“%(value)s” is not a whole number from %(lowest)s to %(highest)s.") % figures)
    return int(number)


def count(cell: Cell, highest: int = 99, lowest: int = 0) -> int | None:
    if is_blank(cell):
        return None
    found = _amount(cell)
    return _whole(cell, found[0] if found and not found[1] else None, lowest, highest)


def gold(cell: Cell) -> int | None:
    """Read gold pieces from "50000", "50 000", "50k" or "50"."""
    if is_blank(cell):
        return None
    number = None
    if found := _amount(cell):
        is_short = found[1] == "k" or abs(found[0]) < SMALLEST_GOLD
        number = found[0] * (1_000_000 if found[1] == "m" else 1000 if is_short else 1)
    return _whole(cell, number, -limits.GOLD, limits.GOLD)


def experience(cell: Cell) -> int | None:
    return count(cell, limits.XP)


def characteristic(cell: Cell) -> int | None:
    return count(text(cell).removesuffix("+"), 20)


def truth(cell: Cell) -> bool | None:
    if is_blank(cell):
        return None
    if meaning := {"✓": "yes", "✔": "yes"}.get(text(cell)) or _TRUTH.get(squashed(text(cell))):
        return meaning == "yes"
    raise Unreadable(_("“%(value)s” is neither yes nor no.") % {"value": shown(cell)})


def tally(cell: Cell) -> int | None:
    """Read a count, for which a tick stands for one."""
    return int(bool(truth(cell))) if not is_blank(cell) and _amount(cell) is None else count(cell, 50)


def is_put_off(cell: Cell) -> bool:
    return isinstance(cell, str) and squashed(cell) in _PUT_OFF


def is_forfeit(cell: Cell) -> bool:
    return isinstance(cell, str) and squashed(cell) in _FORFEIT


def _is_unscored(cell: Cell) -> bool:
    if is_forfeit(cell):
        raise Unreadable(_("For a forfeit, name the absent side in a column “Forfeited by”."))
    return is_blank(cell) or is_put_off(cell)


def own_score(cell: Cell) -> int | None:
    return None if _is_unscored(cell) else count(cell)


def is_score(cell: Cell) -> bool:
    return bool(_SCORE.fullmatch(plain(text(cell))))


def score(cell: Cell) -> tuple[int, int] | None:
    if _is_unscored(cell) or squashed(text(cell)) in ("v", "vs", "contre"):
        return None
    if isinstance(cell, time) and not cell.second:  # A spreadsheet took "2:1" for a time.
        return cell.hour, cell.minute
    if isinstance(cell, date) or re.fullmatch(r"\d+[-/ ][^\W\d]{3,}\.?|[^\W\d]{3,}-\d+", text(cell)):
        raise Unreadable(
            _("The spreadsheet has turned this score into a date. Format the column as text, and retype it.")
        )
    found = _SCORE.fullmatch(plain(text(cell)).removeprefix("'"))
    if not found or max(map(int, found.groups())) > league_limits.SCORE:
        raise Unreadable(_("“%(value)s” is not a score, such as 2-1.") % {"value": shown(cell)})
    return int(found[1]), int(found[2])


def split(listed: str) -> list[str]:
    """What is in brackets stays with its term."""
    return re.findall(r"(?:\([^()]*\)|[^,;/|·\n])+", listed)


def terms(cell: Cell) -> list[str] | None:
    """Read a list."""
    parts = split(cell if isinstance(cell, str) else text(cell))
    found = [term for part in parts if not is_blank(part) and (term := name(part))]
    if len(found) > limits.TERMS:
        raise Unreadable(_("A list has %(most)s items at most.") % {"most": limits.TERMS})
    return found or None


_STATS = vocabulary(MA="ma|m|mv", ST="st|f|fo", AG="ag", PA="pa|cp", AV="av|ar")
_CHANGE = re.compile(r"([-+−]) ?(\d?) ?([a-z]{1,2})|([a-z]{1,2}) ?([-+−]) ?(\d?)")


def change(term: str) -> list[tuple[str, int]]:
    """Return the steps that "+AG", "-1 MA" or "Smashed Knee (-MA)" stand for, and none for any other term."""
    said = plain(term)
    for candidate in (said, *re.findall(r"\(([^()]*)\)", said)):
        found = _CHANGE.fullmatch(candidate.strip())
        if found and (stat := _STATS.get(found[3] or found[4])):
            return [(stat, 1 if "+" in (found[1], found[5]) else -1)] * int(found[2] or found[6] or 1)
    return []


def skills_and_changes(listed: list[str]) -> tuple[list[str], list[tuple[str, int]]]:
    return [term for term in listed if not change(term)], [step for term in listed for step in change(term)]

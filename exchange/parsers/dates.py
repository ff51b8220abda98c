"""Read dates. One that could be either way round is settled by the file's other dates, or asked about."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum

from dateutil import parser
from django.utils.translation import gettext as _

from exchange.parsers import cells
from exchange.parsers.cells import Cell
from exchange.parsers.parsed_file import Unreadable
from exchange.review import Review
from leagues import limits
from leagues.utils.dates import date_words
from leagues.utils.spelling import plain

_SPREADSHEET_EPOCH = datetime.combine(date(1899, 12, 30), time())
_NUMERIC = re.compile(r"(?:[a-z]+\.?,? )?(\d{1,2}) ?([-/. ]) ?(\d{1,2}) ?\2 ?(\d{4}|\d{2})\b(.*)")
_MOIS = "janvier janv,fevrier fevr fev,mars,avril avr,mai,juin,juillet juil,aout,septembre,octobre,novembre,decembre"
_CLOCK = re.compile(r"(\d{1,2}) ?(?:[:h.] ?(\d{2})?(?::\d{2}(?:\.\d+)?)?)? ?([ap]m)?")


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class _BothLanguages(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "er", "le", "lundi", "lun", "mardi", "mercredi", "mer", "jeudi", "jeu"]
    JUMP += ["vendredi", "ven", "samedi", "sam", "dimanche", "dim"]
    MONTHS = [(*names, *more.split()) for names, more in zip(parser.parserinfo.MONTHS, _MOIS.split(","), strict=True)]  # type: ignore[misc]


@dataclass(frozen=True)
class WrittenDate:
    """What a cell means under each order that gives a real date."""

    written: str
    readings: dict[DateOrder, date]

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1


def clock(cell: Cell) -> time | None:
    if isinstance(cell, time | datetime):
        return time(cell.hour, cell.minute)
    if cells.is_blank(cell) or cells.is_put_off(cell):
        return None
    if isinstance(cell, str | int) and (found := _CLOCK.fullmatch(plain(cells.text(cell)))):
        hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
        with suppress(ValueError):
            return time(hour, int(found[2] or 0))
    raise Unreadable(_("“%(value)s” is not a time, such as 20:30.") % {"value": cells.shown(cell)})


def _tidy(moment: date) -> date:
    """Drop the seconds, and the midnight that spreadsheets give to a day with no time."""
    if isinstance(moment, datetime):
        if moment.time() == time():
            return moment.date()
        return (moment.astimezone(UTC) if moment.tzinfo else moment).replace(second=0, microsecond=0)
    return moment


def _in_figures(found: re.Match[str]) -> dict[DateOrder, date]:
    first, second, year = int(found[1]), int(found[3]), int(found[4]) + 2000 * (len(found[4]) == 2)
    hour = clock(re.sub(r"^,? ?(?:at |a )?", "", found[5]))
    readings: dict[DateOrder, date] = {}
    for order, (day, month) in {DateOrder.DAY_FIRST: (first, second), DateOrder.MONTH_FIRST: (second, first)}.items():
        with suppress(ValueError):
            readings[order] = _tidy(datetime.combine(date(year, month, day), hour or time()))
    return readings


def _in_any_order(cell: Cell, said: str) -> date:
    if isinstance(cell, date):
        return cell
    if re.fullmatch(r"\d{5}([.,]\d+)?", said):
        return _SPREADSHEET_EPOCH + timedelta(minutes=round(float(said.replace(",", ".")) * 24 * 60))
    if not re.match(r"\d{4}[-/. ]\d|20\d{6}$|.*[a-z]{3}", said):
        raise ValueError(said)
    said = re.sub(r"^mar\.? (?=\d+\w* [a-z])", "", said).replace(" a ", " ")  # Tuesday, and "at".
    # What it lacks would be taken from the default, so it has to read the same under two.
    one, other = (
        parser.parse(said.upper(), _BothLanguages(), default=datetime.combine(day, time()), tzinfos=_zone)
        for day in (date(2001, 1, 1), date(2002, 3, 3))
    )
    if one != other:
        raise ValueError(said)
    return one


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(name)
    return offset


def dated(cell: Cell) -> WrittenDate | None:
    if cells.is_blank(cell) or cells.is_put_off(cell):
        return None
    said = plain(cells.text(cell)).removeprefix("'")
    readings: dict[DateOrder, date] = {}
    with suppress(ValueError, ArithmeticError):
        found = _NUMERIC.fullmatch(said)
        readings = _in_figures(found) if found else dict.fromkeys(DateOrder, _tidy(_in_any_order(cell, said)))
    if not readings or not all(limits.FIRST_YEAR <= day.year <= limits.LAST_YEAR for day in readings.values()):
        figures = {"value": cells.shown(cell), "first": limits.FIRST_YEAR, "last": limits.LAST_YEAR}
        raise Unreadable(_("“%(value)s” is not a date from %(first)s to %(last)s, such as 2026-03-14.") % figures)
    return WrittenDate(cells.shown(cell), readings)


def about_order(review: Review) -> tuple[str, str]:
    return "dates", review.digest


def order_of(dates: Sequence[tuple[object, WrittenDate]], review: Review) -> DateOrder | None:
    """Find the order of these dates, each with its place. Return None if it is unanswered, or the file has both."""
    proofs = {next(iter(cell.readings)): (place, cell) for place, cell in dates[::-1] if len(cell.readings) == 1}
    if len(proofs) > 1:
        (place, one), (elsewhere, other) = proofs[DateOrder.MONTH_FIRST], proofs[DateOrder.DAY_FIRST]
        figures = {"one": one.written, "other": other.written, "place": elsewhere}
        words = _("“%(one)s” has the month first, but “%(other)s” (%(place)s) has the day first.")
        review.refuse(place, words % figures)
        return None
    doubtful = next(((place, cell) for place, cell in dates if cell.is_ambiguous), None)
    if proofs or doubtful is None:
        return next(iter(proofs), DateOrder.DAY_FIRST)
    prompt = _("Which date is “%(value)s” (%(place)s)?") % {"value": doubtful[1].written, "place": doubtful[0]}
    options = [(order.value, date_words(day, "j F Y")) for order, day in doubtful[1].readings.items()]
    answer = review.ask(about_order(review), prompt, options)
    return DateOrder(answer) if answer else None

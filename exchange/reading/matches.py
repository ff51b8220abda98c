"""Sheets of fixtures and results."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from django.utils.translation import gettext as _

from exchange.reading import cells
from exchange.reading.dates import Order, order_of
from exchange.reading.haul import Haul, MatchRead, SideRead, Unreadable
from exchange.reading.headings import Sort, columns
from exchange.reading.tables import Line, Table
from exchange.reading.words import in_each_language, plain, squashed, vocabulary
from exchange.review import Review
from leagues import limits
from leagues.models import Stage, Status
from leagues.services.writing import spelling

_ROUND = re.compile(r"(?:round|ronde|journee|tour|week|semaine|match ?day|day|[jrdw])? ?(?:n°|#)?0*(\d{1,3})(?:\.0)?")
_KNOCK_OUT = "final|finale|semi-final|demi-finale|demi|quarter-final|quart de finale|quart|play-off|barrage|cup|coupe"
_STAGES = vocabulary(
    league="league|ligue|championnat|regular|regular season|saison régulière|poule|group",
    friendly="amical|match amical|exhibition",
    **{"knock-out": _KNOCK_OUT},
)
_SIDE_WORDS = vocabulary(
    home="home|domicile|1",
    away="away|extérieur|2",
    nobody="draw|tie|nul|match nul|égalité|nobody|none|aucun|personne|no winner|pas de vainqueur|no|non",
    both="both|les deux",
)
_BYES = vocabulary(bye="bye|exempt|repos")


class _Fault(Exception):
    """A column's key, and what is wrong there."""


def _is_said(word: str | None, label: object) -> bool:
    return word is not None and squashed(word) in map(squashed, in_each_language(label))


def _sides(line: Line) -> list[SideRead]:
    sides: dict[int, SideRead] = {}
    for column in (each for key in line.values if (each := columns(Sort.MATCHES)[key]).side):
        stem, side = column.key.rpartition("_")[0], sides.setdefault(column.side, SideRead(""))
        if stem in ("side", "score", "race", "coach"):
            setattr(side, "name" if stem == "side" else stem, line.values[column.key])
        else:
            side.tallies[stem] = line.values[column.key]
    for number in sorted({1, 2, *sides}):
        if number not in sides or not sides[number].name:
            raise _Fault(f"side_{number}", _("The team has no name."))
    found = [sides[number] for number in sorted(sides)]
    if len({spelling(each.name) for each in found}) < len(found):
        raise _Fault("side_2", _("A team cannot play itself."))
    for side, score in zip(found, line.values.get("score", ()), strict=False):
        if side.score not in (None, score):
            raise _Fault("score", _("This differs from the sides’ own scores."))
        side.score = score
    if (found[0].score is None) != (found[1].score is None):
        raise _Fault(
            f"score_{1 if found[0].score is None else 2}", _("The other side has a score, and this one has none.")
        )
    return found


def _named(line: Line, key: str, sides: Sequence[SideRead]) -> list[int]:
    said = line.values.get(key, "nobody")
    if key in line.values and (found := [n for n, each in enumerate(sides) if spelling(each.name) == spelling(said)]):
        return found
    meanings = {"home": [0], "away": [1], "nobody": []} | ({"both": [0, 1]} if key == "absent" else {})
    if (meaning := _SIDE_WORDS.get(squashed(said), "")) not in meanings:
        raise _Fault(key, _("“%(value)s” is not one of this match’s sides.") % {"value": said})
    return meanings[meaning]


def _stage(line: Line) -> str:
    said = line.values.get("stage")
    if said is None:
        is_cup = line.values.get("play_off") or _STAGES.get(squashed(line.values.get("round", ""))) == Stage.KNOCK_OUT
        return Stage.KNOCK_OUT.value if is_cup else Stage.LEAGUE.value
    if found := _STAGES.get(squashed(said)) or next((e.value for e in Stage if _is_said(said, e.label)), None):
        return found
    raise _Fault("stage", _("Write League, Friendly or Knock-out."))


def _round(line: Line, heading: int | None) -> int | None:
    said = line.values.get("round")
    if said is None or _STAGES.get(squashed(said)):
        return None if said else heading
    if (found := _ROUND.fullmatch(plain(said))) and 1 <= int(found[1]) <= limits.ROUNDS:
        return int(found[1])
    try:
        return cells.count(said, limits.ROUNDS, 1)
    except Unreadable as error:
        raise _Fault("round", error) from None


def _match(line: Line, order: Order, heading: int | None) -> MatchRead:
    said, sides = line.values, _sides(line)
    match = MatchRead(line.place, sides, stage=_stage(line), round=_round(line, heading))
    for key in ("season", "division", "decider", "referee"):
        setattr(match, key, said.get(key))
    match.winner, match.absent = next(iter(_named(line, "winner", sides)), None), _named(line, "absent", sides)
    match.is_played = sides[0].score is not None or "winner" in said or bool(match.absent)
    scores = [each.score or 0 for each in sides]
    if match.winner is not None and scores[match.winner] < max(scores):
        raise _Fault("winner", _("The winner has the lower score."))
    if "date" in said:
        match.when = said["date"].readings[order]
        if "time" in said:
            match.when = datetime.combine(day_of(said["date"].readings[order]), said["time"])
    if "deadline" in said:
        match.deadline = day_of(said["deadline"].readings[order])
    return match


def day_of(when: date) -> date:
    return when.date() if isinstance(when, datetime) else when


def matches(tables: Sequence[Table], haul: Haul, review: Review) -> None:
    """All of a file's together, since one date can settle the order of the others."""
    rows: list[tuple[Line, int | None]] = []
    for table in tables:
        heading = None  # A row such as "Round 3" holds for those below it.
        for line in table.lines(review):
            if isinstance(line, Line):
                rows.append((line, heading))
            elif not line[1].isdecimal() and (found := _ROUND.fullmatch(plain(line[1]))) and int(found[1]):
                heading = min(int(found[1]), limits.ROUNDS)
            else:
                review.warn(line[0], _("“%(value)s” stands alone, and is left out.") % {"value": cells.shown(line[1])})
    dates = [(line.place, line.values[key]) for line, _n in rows for key in ("date", "deadline") if key in line.values]
    if (order := order_of(dates, review)) is None:
        return
    for line, heading in rows:
        names = [line.values.get(each, "") for each in ("side_1", "side_2")]
        is_bye = any(squashed(each) in _BYES for each in names)
        if is_bye or not any(names) or _is_said(line.values.get("status"), Status.CANCELLED.label):
            review.warn(line.place, _("This is a bye, a cancelled match or no match, and is left out."))
            continue
        try:
            haul.matches.append(_match(line, order, heading))
        except _Fault as fault:
            review.refuse(line.at(fault.args[0]), fault.args[1])

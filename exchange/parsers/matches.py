"""Read sheets of fixtures and results."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from django.utils.translation import gettext as _

from exchange.parsers import cells
from exchange.parsers.contexts import ROUND, STAGES, MatchContext
from exchange.parsers.dates import DateOrder, order_of
from exchange.parsers.headings import TALLIES, SheetKind, columns
from exchange.parsers.parsed_file import MatchRead, ParsedFile, SideRead, Unreadable
from exchange.parsers.tables import SheetRow, SheetTable
from exchange.parsers.words import in_each_language, squashed, vocabulary
from exchange.review import Review
from leagues import limits
from leagues.models import Stage, Status
from leagues.services.writing import spelling
from leagues.utils.spelling import plain

_SIDE_WORDS = vocabulary(
    home="home|domicile|1",
    away="away|extérieur|2",
    nobody="draw|tie|nul|match nul|égalité|nobody|none|aucun|personne|no winner|pas de vainqueur|no|non",
    both="both|les deux",
)
_BYES = vocabulary(bye="bye|exempt|repos")
_STATES = vocabulary(
    played="played|done|final|finished|complete|completed|conceded|ok|yes|true|x|1|joué|jouée|terminé|validé|oui|vrai",
    unplayed="not played|unplayed|scheduled|upcoming|pending|no|false|0|non joué|pas joué|prévu|en attente|non|faux",
    void="void|voided|canceled|annulé|annulée|nul et non avenu",
)
_OWN_STATES = {Status.SETTLED: "played", Status.CONFIRMED: "played", Status.CANCELLED: "void"}


class _Fault(Exception):
    """A row cannot be read. The arguments are a column's key, and what is wrong there."""


def _is_said(word: str | None, label: object) -> bool:
    return word is not None and squashed(word) in map(squashed, in_each_language(label))


def _sides(line: SheetRow) -> list[SideRead]:
    sides: dict[int, SideRead] = {}
    for column in (columns(SheetKind.MATCHES)[key] for key in line.values):
        if not column.side:
            continue
        stem = column.key.rpartition("_")[0]
        side = sides.setdefault(column.side, SideRead(""))
        if stem in ("side", "score", "race", "coach"):
            setattr(side, "name" if stem == "side" else stem, line.values[column.key])
        else:
            side.tallies[stem] = line.values[column.key]
    for number in sorted({1, 2, *sides}):
        if number not in sides or not sides[number].name:
            raise _Fault(f"side_{number}", _("The team has no name."))
    found = [sides[number] for number in sorted(sides)]
    if len({spelling(side.name) for side in found}) < len(found):
        raise _Fault("side_2", _("A team cannot play itself."))
    for side, score in zip(found, line.values.get("score", ()), strict=False):
        if side.score not in (None, score):
            raise _Fault("score", _("This differs from the sides’ own scores."))
        side.score = score
    for key in TALLIES:
        for side, count in zip(found, line.values.get(key, ()), strict=False):
            side.tallies.setdefault(key, count)
    if (found[0].score is None) != (found[1].score is None):
        key = "score_1" if found[0].score is None else "score_2"
        raise _Fault(key, _("The other side has a score, and this one has none."))
    return found


def _named(line: SheetRow, key: str, sides: Sequence[SideRead]) -> list[int]:
    said = line.values.get(key, "nobody")
    if key in line.values and (found := [n for n, side in enumerate(sides) if spelling(side.name) == spelling(said)]):
        return found
    meanings = {"home": [0], "away": [1], "nobody": []} | ({"both": [0, 1]} if key == "absent" else {})
    if (meaning := _SIDE_WORDS.get(squashed(said), "")) not in meanings:
        raise _Fault(key, _("“%(value)s” is not one of this match’s sides.") % {"value": said})
    return meanings[meaning]


def _state(line: SheetRow, review: Review) -> str:
    """Read a row's status as played, unplayed, forfeit or void."""
    if (said := line.values.get("status")) is None:
        return "played"
    if cells.is_forfeit(said) or cells.is_put_off(said):
        return "forfeit" if cells.is_forfeit(said) else "unplayed"
    own = (_OWN_STATES.get(status, "unplayed") for status in Status if _is_said(said, status.label))
    if state := _STATES.get(squashed(said)) or next(own, None):
        return state
    options = [("played", _("Its score counts")), ("unplayed", _("To play")), ("void", _("Leave it out"))]
    prompt = _("What does the status “%(name)s” mean for a match?") % {"name": said}
    return review.ask(("status", plain(said)), prompt, options) or "void"


def _stage(line: SheetRow, usual: str) -> str:
    said = line.values.get("stage")
    if said is None:
        named = STAGES.get(squashed(line.values.get("round", "")), usual)
        return Stage.KNOCK_OUT.value if line.values.get("play_off") else named
    own = (stage.value for stage in Stage if _is_said(said, stage.label))
    if found := STAGES.get(squashed(said)) or next(own, None):
        return found
    raise _Fault("stage", _("Write League, Friendly or Knock-out."))


def _round(line: SheetRow, heading: int | None) -> int | None:
    said = line.values.get("round")
    if said is None or STAGES.get(squashed(said)):
        return None if said else heading
    if (found := ROUND.fullmatch(plain(said))) and 1 <= int(found[1]) <= limits.ROUNDS:
        return int(found[1])
    try:
        return cells.count(said, limits.ROUNDS, 1)
    except Unreadable as error:
        raise _Fault("round", error) from None


def _result(match: MatchRead, line: SheetRow, state: str) -> None:
    sides = match.sides
    match.winner, match.absent = next(iter(_named(line, "winner", sides)), None), _named(line, "absent", sides)
    scores = [side.score or 0 for side in sides]
    if match.winner is not None and scores[match.winner] < max(scores):
        raise _Fault("winner", _("The winner has the lower score."))
    if state == "forfeit" and not match.absent:
        if match.winner is None and min(scores) == max(scores):
            raise _Fault("status", _("For a forfeit, name the absent side in a column “Forfeited by”."))
        winner = scores.index(max(scores)) if match.winner is None else match.winner
        match.absent = [side for side in range(len(sides)) if side != winner]
    match.is_played = sides[0].score is not None or "winner" in line.values or bool(match.absent)


def _match(line: SheetRow, order: DateOrder, context: MatchContext, state: str) -> MatchRead:
    said = line.values
    match = MatchRead(line.place, _sides(line), stage=_stage(line, context.stage), round=_round(line, context.round))
    match.season, match.division = said.get("season", context.season), said.get("division", context.division)
    match.decider, match.referee = said.get("decider"), said.get("referee")
    match.season_closed = said.get("season_closed")
    if state == "unplayed":
        match.sides = [replace(side, score=None, tallies={}) for side in match.sides]
    else:
        _result(match, line, state)
    if "date" in said:
        match.when = said["date"].readings[order]
        match.date_cell, match.time_cell = line.at("date"), line.at("time" if "time" in said else "date")
        if "time" in said:
            match.when = datetime.combine(day_of(said["date"].readings[order]), said["time"])
    if "deadline" in said:
        match.deadline = day_of(said["deadline"].readings[order])
    return match


def day_of(when: date) -> date:
    return when.date() if isinstance(when, datetime) else when


def matches(tables: Sequence[SheetTable], parsed: ParsedFile, review: Review) -> None:
    """Read all of a file's sheets of matches together, since one date can settle the order of the others."""
    rows: list[tuple[SheetRow, MatchContext]] = []
    for table in tables:
        context = MatchContext().after(table.grid.name) or MatchContext()
        if len(tables) == 1:  # Its season is asked about, since the league may know it by another name.
            context = replace(context, season=None)
        for _number, row in table.above:
            said = list(filter(None, map(cells.text, row)))
            if len(said) == 1 and (following := context.after(said[0])) and following.season == context.season:
                context = following
        for line in table.lines(review):
            if isinstance(line, SheetRow):
                rows.append((line, context))
            elif following := context.after(line[1]):
                context = following
            else:
                review.warn(line[0], _("“%(value)s” stands alone, and is left out.") % {"value": cells.shown(line[1])})
    dates = [(line.place, line.values[key]) for line, _n in rows for key in ("date", "deadline") if key in line.values]
    if (order := order_of(dates, review)) is None:
        return
    for line, context in rows:
        names = [line.values.get(key, "") for key in ("side_1", "side_2")]
        is_bye = any(squashed(name) in _BYES for name in names)
        if is_bye or not any(names) or (state := _state(line, review)) == "void":
            review.warn(line.place, _("This is a bye, a cancelled match or no match, and is left out."))
            continue
        try:
            parsed.matches.append(_match(line, order, context, state))
        except _Fault as fault:
            line.table.refuse_row(review, line.at(fault.args[0]), fault.args[1])

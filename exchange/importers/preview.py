"""How the preview shows a season's matches, and the table that they give."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from exchange.importers.run import PreviewTable
from exchange.importers.seasons import Meeting
from exchange.review import at
from leagues.models import Season, Stage
from leagues.seasons import honours
from leagues.seasons.table import Table
from leagues.utils.dates import date_words
from leagues.utils.formatting import list_words

MOST_SHOWN = 100


def _result(meeting: Meeting, *, has_score: bool) -> str:
    read = meeting.read
    if not read.is_played:
        return _("To play")
    if has_score:
        return "–".join(map(str, meeting.score)) + (f" · {_('Forfeit')}" if read.absent else "")
    return next((side.name for side, won in zip(meeting.sides, meeting.score, strict=True) if won), _("No winner"))


def _when(meeting: Meeting, season: Season) -> str:
    when = meeting.read.when
    if isinstance(when, datetime):
        return date_words(when.astimezone(season.league.zone) if timezone.is_aware(when) else when, "j N Y, H:i")
    return date_words(when, "j N Y") if when and meeting.read.is_played else ""


def _row(meeting: Meeting, season: Season) -> list[object]:
    read, game = meeting.read, season.league.game
    where = [read.division, read.round, read.stage != Stage.LEAGUE and Stage(read.stage).label]
    tallies = ([side.tallies.get(tally.key) for side in read.sides] for tally in game.tallies)
    return [
        meeting,
        _result(meeting, has_score=game.has_score),
        *("–".join(str(count or 0) for count in counts) if any(counts) else "" for counts in tallies),
        " · ".join(str(part) for part in where if part),
        _when(meeting, season),
        meeting.outcome,
    ]


def _closed_words(table: Table) -> str:
    if not table.season.closed_at:
        return ""
    placed = groupby((honour for honour in honours.held(table) if honour.place), lambda honour: honour.title)
    podium = (at(title, list_words(str(honour.entrant) for honour in level)) for title, level in placed)
    return " ".join([_("This season is closed."), " · ".join(podium)])


def season_tables(season: Season, meetings: Sequence[Meeting]) -> list[PreviewTable]:
    tallies = [capfirst(tally.label) for tally in season.league.game.tallies]
    headings = [_("Match"), _("Result"), *tallies, _("Round"), _("Date"), _("Status")]
    rows = [_row(meeting, season) for meeting in meetings[:MOST_SHOWN]]
    used = [n for n in range(len(headings)) if any(row[n] for row in rows)]
    rows = [[row[n] for n in used] for row in rows]
    table = Table(season.league, season)
    places = [[f"{row.place}. {row.entrant}", row.points, row.entrant.played] for row in table.rows]
    title = _("The table that results") + f" · {season}"
    return [
        PreviewTable(season.name, "", [headings[n] for n in used], rows, len(meetings) - len(rows)),
        PreviewTable(title, _closed_words(table), [_("Team"), _("Points"), _("Matches")], places, is_narrow=True),
    ]

"""Close the seasons that a file brings in whole."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from exchange.importers.run import Run
from exchange.importers.seasons import Meeting
from leagues.models import Season, Stage
from leagues.services import closing
from leagues.services.writing import spelling

CLOSE, LEAVE = "close", "leave"


def _wants_closed(run: Run, season: Season, meetings: Sequence[Meeting], *, is_likely: bool) -> bool:
    """Ask whether to close it. Imported knock-out matches make no bracket, so closing could crown the wrong team."""
    if has_knock_out := any(meeting.read.stage == Stage.KNOCK_OUT for meeting in meetings):
        run.review.warn(season, _("If it is closed, its honours follow the table, and not its knock-out matches."))
    options = [(CLOSE, _("Close it, and give its honours")), (LEAVE, _("Leave it open"))]
    prompt = _("Close the season “%(name)s”?") % {"name": season}
    guess = CLOSE if is_likely and not has_knock_out else LEAVE
    return run.review.ask(("close", run.review.digest, spelling(season.name)), prompt, options, guess) == CLOSE


def close_if_over(run: Run, season: Season, meetings: Sequence[Meeting], *, is_latest: bool) -> None:
    """Close a season that this import started. If the file does not say, only the league's latest is still running."""
    said = {meeting.read.season_closed for meeting in meetings} - {None}
    is_likely = said == {True} if said else not is_latest
    if not all(meeting.read.is_played for meeting in meetings):
        if True in said:
            run.review.warn(season, _("The file has it closed, but with fixtures still to play. It stays open."))
    elif (True in said or is_likely) and _wants_closed(run, season, meetings, is_likely=is_likely):
        closing.close(run.actor, season, despite_conflicts=True)
        season.refresh_from_db()
    elif said != {False}:
        run.left_open.append(season)

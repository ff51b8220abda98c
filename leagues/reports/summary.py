"""A report's result, in words."""

from django.utils.translation import gettext as _

from leagues.games import showdown
from leagues.models import Fixture
from leagues.reports.sheets import Sheet
from leagues.rules.standings import Outcome


def score_words(fixture: Fixture, sheet: Sheet) -> str:
    if not sheet.is_scoreless:
        return "–".join(map(str, sheet.score))
    winners = [competitor for side, competitor in enumerate(fixture.competitors) if sheet.outcome(side) is Outcome.WIN]
    return _("Winner: %(team)s") % {"team": winners[0]} if winners else str(_("No winner"))


def ruling(fixture: Fixture, sheet: Sheet) -> str:
    """What decided the match, if its score did not."""
    if forfeit := sheet.forfeit:
        absent = [fixture.competitors[side] for side in forfeit.absent]
        words = _("%(team)s forfeited: %(reason)s") if len(absent) == 1 else _("Nobody came: %(reason)s")
        return words % {"team": absent[0], "reason": forfeit.reason}
    if sheet.winner is not None:
        won = showdown(sheet.decider).ruling if sheet.decider else _("%(team)s won the decider.")
        return won % {"team": fixture.competitors[sheet.winner]}
    return ""

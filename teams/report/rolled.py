"""Tell what the server has rolled for among a squad's purchases, so that no coach trades bad dice back for gold."""

from leagues.reports.match import occasion
from leagues.reports.state import Draft
from teams.report.checks import ward_of
from teams.report.squads import Squad
from teams.rules import prayers
from teams.rules.events import Hire
from teams.rules.hires import Does
from teams.rules.medics import hired_medic


def is_prayer_rolled(draft: Draft, squad: Squad, nth: int) -> bool:
    """This is about the Prayers before the match. One that is won at a kick-off costs nothing."""
    asked = occasion(draft.fixture, squad.team, "prayers"), prayers.question(nth)
    is_answered = any(one.nth == nth and not one.won for one in squad.answered)
    return is_answered and any((roll.occasion, roll.question) == asked for roll in draft.rolls)


def is_rolled_for(draft: Draft, squad: Squad, hire: Hire) -> bool:
    """Of several Prayers or Riotous Rookies, dropping any one gives up the last one's dice."""
    if hire.does is Does.PRAYER:
        return is_prayer_rolled(draft, squad, squad.prayers_due)
    if hire.does is Does.JOURNEYMEN:
        asked = occasion(draft.fixture, squad.team, "rookies", squad.bought(Does.JOURNEYMEN))
        return bool(hire.rookies) and any(roll.occasion == asked for roll in draft.rolls)
    medic = hired_medic(squad.team.edition, hire.does)
    return bool(medic) and ward_of(squad, draft).needs(medic)

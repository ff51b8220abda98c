"""Words a referee's matches for his player."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.models import Fixture
from leagues.utils.dates import date_words
from referees.assignments.diary import Outing
from referees.journal import Why

LOSSES = {
    Why.REPORT: gettext_lazy("The coaches’ draft took %(name)s off this match."),
    Why.OWN_TEAM: gettext_lazy("%(name)s lost this match, since his player coaches one of the teams."),
    Why.STRUCK_OFF: gettext_lazy("%(name)s has been struck off in this league."),
    Why.DEAD: gettext_lazy("%(name)s is dead."),
    Why.SWITCHED_OFF: gettext_lazy("This match began without %(name)s, while referees were switched off."),
}


def when_words(fixture: Fixture) -> str:
    """Give a fixture's season and round, with its date or else its deadline."""
    if fixture.scheduled_at:
        when = date_words(timezone.localtime(fixture.scheduled_at, fixture.league.zone), "l j F Y, H:i")
    else:
        when = _("due by %(date)s") % {"date": date_words(fixture.round.deadline, "j F Y")}
    return f"{fixture.title}, {when}"


def answer_words(outing: Outing) -> str:
    if outing.is_under_way:
        return _("The match is under way.")
    if outing.is_accepted:
        return _("Accepted.")
    return _("Its date has changed since it was accepted.") if outing.was_accepted else _("Not answered yet.")


def loss_words(outing: Outing) -> str:
    why = Why(outing.commitment.why) if outing.commitment else Why.HAND
    words = LOSSES.get(why, _("A commissioner took %(name)s off this match.")) % {"name": outing.referee}
    return f"{words} {holder_words(outing.holder)}"


def holder_words(holder: object) -> str:
    return _("Its referee is %(name)s.") % {"name": holder} if holder else _("It has no referee.")

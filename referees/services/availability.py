"""Saves the hard limits that a commissioner or a referee's player declares, and the weights of the soft aims."""

from dataclasses import asdict
from datetime import date, timedelta

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused, within_limit
from leagues.journal.recording import record, record_change
from leagues.models import Competitor
from leagues.services.writing import writing
from leagues.utils.dates import date_words
from referees import journal
from referees.models import Absence, CorpsRules, Interest, Referee
from referees.rules.board import Weights
from referees.services.answers import require_player

MOST_ABSENCES = 100
EARLIEST_START = timedelta(days=365)  # Ago.


def _days(absence: Absence) -> dict[str, date]:
    return {"first_day": absence.first, "last_day": absence.last}


def declare_absence(actor: Actor, referee: Referee, first: date, last: date | None = None) -> None:
    require_player(actor, referee)
    last, today = last or first, actor.league.today()
    if last < first:
        raise Refused(_("The end is before the start."), "last")
    if last < today:
        words = _("%(date)s is past, so this absence would change nothing. Check the year.")
        raise Refused(words % {"date": date_words(last, "j F Y")}, "first" if last == first else "last")
    if first < today - EARLIEST_START:
        words = _("%(date)s is more than a year ago. Check the year.")
        raise Refused(words % {"date": date_words(first, "j F Y")}, "first")
    with writing(actor.league):
        if not referee.absences.filter(first=first, last=last).exists():
            within_limit(referee.absences.count(), MOST_ABSENCES, _("absences for one referee"))
            record(actor, journal.ABSENCE_ADDED, referee, new=_days(referee.absences.create(first=first, last=last)))


def remove_absence(actor: Actor, absence: Absence) -> None:
    require_player(actor, absence.referee)
    with writing(actor.league):
        if Absence.objects.filter(pk=absence.pk).delete()[0]:
            record(actor, journal.ABSENCE_REMOVED, absence.referee, old=_days(absence))


def declare_interest(actor: Actor, referee: Referee, team: Competitor) -> None:
    require(actor.runs(referee.league_id) and actor.runs(team.league_id))
    with writing(actor.league):
        if referee.interests.get_or_create(competitor_id=team.pk)[1]:
            record(actor, journal.INTEREST_DECLARED, referee, new={"interest": team})


def withdraw_interest(actor: Actor, interest: Interest) -> None:
    require(actor.runs(interest.referee.league_id))
    with writing(actor.league):
        if Interest.objects.filter(pk=interest.pk).delete()[0]:
            record(actor, journal.INTEREST_WITHDRAWN, interest.referee, old={"interest": interest.competitor})


def set_aims(actor: Actor, weights: Weights, per_round: int | None) -> None:
    require(actor.commissions)
    with writing(actor.league):
        rules = CorpsRules.objects.get(league=actor.league)
        old = {"aims": asdict(rules.weights), "per_round": rules.per_round}
        new = {"aims": asdict(weights), "per_round": per_round}
        if record_change(actor, journal.AIMS_CHANGED, actor.league, old, new):
            CorpsRules.objects.filter(pk=rules.pk).update(**new)

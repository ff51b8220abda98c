"""Saves the hard limits that a commissioner declares, and the weights of the soft aims."""

from dataclasses import asdict
from datetime import date

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused, within_limit
from leagues.models import Competitor
from leagues.services.writing import writing
from referees.models import Absence, CorpsRules, Interest, Referee
from referees.rules.board import Weights

MOST_ABSENCES = 100


def declare_absence(actor: Actor, referee: Referee, first: date, last: date | None = None) -> None:
    require(actor.runs(referee.league_id))
    if last and last < first:
        raise Refused(_("The end is before the start."), "last")
    with writing(actor.league):
        within_limit(referee.absences.count(), MOST_ABSENCES, _("absences for one referee"))
        referee.absences.get_or_create(first=first, last=last or first)


def declare_interest(actor: Actor, referee: Referee, team: Competitor) -> None:
    require(actor.runs(referee.league_id) and actor.runs(team.league_id))
    with writing(actor.league):
        referee.interests.get_or_create(competitor_id=team.pk)


def withdraw(actor: Actor, declared: Absence | Interest) -> None:
    require(actor.runs(declared.referee.league_id))
    with writing(actor.league):
        declared.delete()


def set_aims(actor: Actor, weights: Weights, per_round: int | None) -> None:
    require(actor.commissions)
    with writing(actor.league):
        CorpsRules.objects.filter(league=actor.league).update(aims=asdict(weights), per_round=per_round)

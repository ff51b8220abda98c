"""Tells whoever dates a match when its referee cannot come."""

from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.models import Fixture
from leagues.utils.dates import date_words
from referees.assignments.reasons import REFUSALS, some_of
from referees.queries import referee_of
from referees.rules.board import Bar


def absences(fixture: Fixture) -> list[str]:
    referee = referee_of(fixture)
    coming = list(referee.absences.filter(last__gte=fixture.league.today())) if referee else []
    if not coming:
        return []
    days = [absence.days for absence in coming]
    return [_("The referee, %(name)s, is unavailable: %(days)s.") % {"name": referee, "days": some_of(days)}]


def date_warnings(fixture: Fixture) -> list[str]:
    if fixture.scheduled_at is None or (referee := referee_of(fixture)) is None:
        return []
    day = timezone.localdate(fixture.scheduled_at, fixture.league.zone)
    if not referee.absences.filter(first__lte=day, last__gte=day).exists():
        return []
    away = REFUSALS[Bar.AWAY] % {"name": referee, "date": date_words(day, "j F Y")}
    return [away + " " + _("Choose another date, or ask a commissioner for another referee.")]

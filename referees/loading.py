"""The corps, as pages and reports read it."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from leagues.models import Fixture, League
from ledger.memory import lasting
from referees.models import Absence, Assignment, Departure, Interest, Referee


@lasting
def _corps(league: int) -> QuerySet[Referee]:
    """Most have no absence, conflict or news, and saying so here spares a query for each."""
    his = {"referee": OuterRef("pk")}
    known = {
        "has_absences": Exists(Absence.objects.filter(**his)),
        "has_interests": Exists(Interest.objects.filter(**his)),
        "has_news": Exists(Departure.objects.filter(dismissed=False, **his)),
    }
    return Referee.objects.filter(league=league).annotate(**known)


def corps_of(league: League) -> list[Referee]:
    corps = _corps(league.pk)
    for referee in corps:
        referee._state.fields_cache["league"] = league
    return corps


@lasting
def _assignments(fixtures: list[int]) -> QuerySet[Assignment]:
    return Assignment.objects.filter(fixture__in=fixtures)


def assigned_to(fixtures: Iterable[Fixture]) -> dict[int, int]:
    """Referees' ids, by fixture."""
    return {each.fixture_id: each.referee_id for each in _assignments([fixture.pk for fixture in fixtures])}

"""Reads what keeps each of a league's referees from some matches."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import DateField, F, QuerySet, Value
from django.db.models.functions import Cast

from leagues.models import Competitor, League
from leagues.models.reports import EDITABLE
from referees.models import Absence, Commitment, Interest, Referee
from referees.rules.board import Bar, Official


def _gone(referee: Referee) -> Bar | None:
    if referee.is_active:
        return None
    return Bar.DEAD if referee.dead else Bar.STRUCK_OFF


def _limits(league: League) -> QuerySet[Any, Any]:
    """Select every limit in one query: whose it is, its bar, and its team, its fixture or its first and last days."""

    def of(rows: QuerySet[Any], referee: str, bar: Bar, target: str) -> QuerySet[Any, Any]:
        days = (Cast(Value(None), DateField()) for _end in range(2))
        return rows.order_by().values_list(referee, Value(bar.value), F(target), *days)

    absences = Absence.objects.filter(referee__league=league).order_by()
    refusals = Commitment.objects.filter(referee__league=league, state=Commitment.State.DECLINED)
    return absences.values_list("referee", Value(Bar.AWAY.value), "pk", "first", "last").union(
        of(Interest.objects.filter(referee__league=league), "referee", Bar.INTEREST, "competitor"),
        of(Competitor.objects.filter(coach__referees__league=league), "coach__referees", Bar.OWN_TEAM, "pk"),
        of(refusals.filter(fixture__report__status__in=EDITABLE), "referee", Bar.DECLINED, "fixture"),
        all=True,
    )


def officials(league: League, corps: Mapping[int, Referee]) -> dict[int, Official]:
    found: dict[tuple[int, str], list[Any]] = defaultdict(list)
    for referee, bar, target, first, last in _limits(league):
        found[referee, bar].append((first, last) if bar == Bar.AWAY else target)
    return {
        pk: Official(
            pk,
            referee.race_key,
            referee.level,
            _gone(referee),
            away=tuple(sorted(found[pk, Bar.AWAY])),
            interests=frozenset(found[pk, Bar.INTEREST]),
            own_teams=frozenset(found[pk, Bar.OWN_TEAM]),
            declined=frozenset(found[pk, Bar.DECLINED]),
        )
        for pk, referee in sorted(corps.items())
    }

from collections.abc import Iterable

from leagues.models import Fixture, League
from referees.models import Assignment, Referee


def corps_of(league: League) -> list[Referee]:
    return list(league.referees.all())


def assigned_to(fixtures: Iterable[Fixture]) -> dict[int, int]:
    return dict(Assignment.objects.filter(fixture__in=fixtures).values_list("fixture", "referee"))

from collections.abc import Iterable, Mapping, Sequence

from leagues.models import Fixture, League
from referees.models import Assignment, Referee
from referees.report import sheet


def assigned_to(fixtures: Iterable[Fixture]) -> dict[int, int]:
    return dict(Assignment.objects.filter(fixture__in=fixtures).values_list("fixture", "referee"))


def referees_of(league: League, fixtures: Sequence[Fixture]) -> Mapping[int, Referee]:
    """Map each fixture to the referee in its report or, until it has one, to the referee assigned."""
    corps = league.referees.in_bulk()
    assigned = assigned_to(fixtures)
    ids = {
        fixture.pk: sheet.referee_in(fixture.report.filed) if fixture.report.filed else assigned.get(fixture.pk)
        for fixture in fixtures
        if not fixture.report.is_cancelled
    }
    return {fixture: corps[pk] for fixture, pk in ids.items() if pk}

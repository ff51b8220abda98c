from collections.abc import Iterable

from leagues.models import Fixture
from referees.models import Assignment


def assigned_to(fixtures: Iterable[Fixture]) -> dict[int, int]:
    return dict(Assignment.objects.filter(fixture__in=fixtures).values_list("fixture", "referee"))

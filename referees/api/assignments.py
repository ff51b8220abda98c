from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, ConfigDict

from leagues.access import Need
from leagues.api.gate import Id, in_league
from leagues.errors import Invalid
from leagues.exports.fixtures import FixtureRow, fixture_rows
from leagues.views.gates import load_fixture
from referees.services.assignments import assign

router = Router(tags=["referees"])


class Assigned(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    referee: Id | None


@router.put(
    "leagues/{slug}/fixtures/{int:pk}/referee",
    response=FixtureRow,
    url_name="assign",
    operation_id="referees_assigning_assign_referee",
)
def assign_referee(request: HttpRequest, slug: str, pk: int, body: Assigned) -> FixtureRow:
    """Give a fixture its referee, or with null none. The hard limits of the assignment board apply."""
    with in_league(request, slug, Need.COMMISSION, "referees") as actor:
        fixture = load_fixture(actor, pk)
        referee = actor.league.referees.filter(pk=body.referee or 0).first()
        if referee is None and body.referee is not None:
            raise Invalid([("referee", _("The league has no referee with this id."))])
        assign(actor, fixture, referee)
        return next(fixture_rows(actor.league, [fixture]))

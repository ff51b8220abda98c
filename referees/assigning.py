"""The API's route for assignments."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import BaseModel, ConfigDict

from leagues.access import Need, load_fixture
from leagues.api.gate import Id, in_league
from leagues.lists.fixtures import FixtureRow, fixture_rows
from referees.services.assignments import assign

router = Router(tags=["referees"])


class Assigned(BaseModel):
    model_config = ConfigDict(extra="forbid")

    referee: Id | None


@router.put("leagues/{slug}/fixtures/{int:pk}/referee", response=FixtureRow, url_name="assign")
def assign_referee(request: HttpRequest, slug: str, pk: int, body: Assigned) -> FixtureRow:
    """Give a fixture its referee, or with null none. The hard limits of the assignment board apply."""
    with in_league(request, slug, Need.COMMISSION, "referees") as actor:
        fixture = load_fixture(actor, pk)
        assign(
            actor, fixture, None if body.referee is None else get_object_or_404(actor.league.referees, pk=body.referee)
        )
        return next(fixture_rows(actor.league, [fixture]))

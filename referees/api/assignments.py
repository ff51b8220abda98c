from typing import Literal

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, ConfigDict

from leagues.access import Actor, Need
from leagues.api.gate import Id, in_league
from leagues.errors import Invalid
from leagues.exports.fixtures import FixtureRow, fixture_rows
from leagues.fields import ReasonField
from leagues.views.gates import load_fixture
from referees.models import Referee
from referees.services import answers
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
        assign(actor, fixture, None if body.referee is None else _referee(actor, body.referee))
        return next(fixture_rows(actor.league, [fixture]))


class RefereeAnswer(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    referee: Id
    answer: Literal["accept", "decline", "withdraw"]
    reason: str = ""


@router.post(
    "leagues/{slug}/fixtures/{int:pk}/referee/answer",
    response=FixtureRow,
    url_name="answer",
    operation_id="referees_answer_for_referee",
)
def answer_for_referee(request: HttpRequest, slug: str, pk: int, body: RefereeAnswer) -> FixtureRow:
    """As the referee's player or a commissioner: accept the match, decline it, or withdraw a refusal."""
    with in_league(request, slug, Need.PLAY, "referees") as actor:
        fixture, referee = load_fixture(actor, pk), _referee(actor, body.referee)
        if body.answer == "accept":
            answers.accept(actor, referee, fixture)
        elif body.answer == "decline":
            answers.decline(actor, referee, fixture, _reason(body.reason))
        else:
            answers.withdraw_refusal(actor, referee, fixture)
        return next(fixture_rows(actor.league, [load_fixture(actor, pk)]))


def _referee(actor: Actor, pk: int) -> Referee:
    if (referee := actor.league.referees.filter(pk=pk).first()) is None:
        raise Invalid([("referee", _("The league has no referee with this id."))])
    return referee


def _reason(text: str) -> str:
    try:
        return str(ReasonField(required=False).clean(text))
    except ValidationError as error:
        raise Invalid([("reason", error.messages[0])]) from error

"""The JSON API: each app owns its router."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError

import referees.api
import shootout.api
import teams.api
import warbands.api
from leagues.rules.errors import Impossible
from ledger.dice import ImpossibleRoll

api = NinjaAPI(title="Whistlebook", version="1", urls_namespace="api", docs_url=None)
api.add_router("rules", teams.api.desk)
api.add_router("rules", referees.api.desk)
api.add_router("rules", shootout.api.desk)
api.add_router("rules", warbands.api.desk)


def _refuse(request: HttpRequest, problems: list[tuple[str, str]]) -> HttpResponse:
    body = {
        "detail": "; ".join(f"{field}: {message}" for field, message in problems),
        "errors": [{"field": field, "message": message} for field, message in problems],
    }
    return api.create_response(request, body, status=422)


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    # A location starts with ("body", the view's argument); what follows is the caller's own field.
    problems = [(".".join(map(str, each["loc"][2:])) or "body", each["msg"]) for each in error.errors[:20]]
    return _refuse(request, problems)


@api.exception_handler(Impossible)
def impossible(request: HttpRequest, error: Impossible) -> HttpResponse:
    return _refuse(request, [(error.field, str(error))])


@api.exception_handler(ImpossibleRoll)
def impossible_roll(request: HttpRequest, error: ImpossibleRoll) -> HttpResponse:
    return _refuse(request, [("dice", str(error))])

"""The JSON API: each app owns its router."""

from csp.decorators import csp_update
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError

import duels.api.bouts
import duels.api.desk
import referees.api.assignments
import referees.api.desk
import shootout.api
import teams.api.desk
import teams.api.hires
import warbands.api.desk
import warbands.api.events
from leagues.api import content, reading, reports
from leagues.api.gate import PersonalToken
from leagues.api.parsing import TextParser
from leagues.errors import Invalid, Refused
from leagues.rules.errors import Impossible
from ledger.dice import ImpossibleRoll

api = NinjaAPI(
    title="Whistlebook",
    version="1",
    urls_namespace="api",
    description="Public leagues and the rules desk need no token. Make one on your account page, then Authorize.",
    parser=TextParser(),
    docs=Swagger(settings={"validatorUrl": None, "defaultModelsExpandDepth": 0}),
    docs_decorator=csp_update({"img-src": ["'self'", "data:"]}),
)
for router in (
    reading.router,
    reading.listing_routes(),
    content.router,
    reports.router,
    reports.filing_routes(),
    teams.api.hires.router,
    warbands.api.events.router,
    duels.api.bouts.router,
    referees.api.assignments.router,
):
    api.add_router("", router, auth=PersonalToken())
for router in (
    teams.api.desk.desk,
    referees.api.desk.desk,
    shootout.api.desk,
    warbands.api.desk.desk,
    duels.api.desk.desk,
):
    api.add_router("rules", router)


def _refuse(request: HttpRequest, problems: list[tuple[str, str]]) -> HttpResponse:
    body = {
        "detail": "; ".join(f"{field}: {message}" for field, message in problems),
        "errors": [{"field": field, "message": message} for field, message in problems],
    }
    return api.create_response(request, body, status=422)


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    # A body's location starts with ("body", the view's argument); what follows is the caller's own field.
    places = (
        (problem["loc"][2 if problem["loc"][0] == "body" else 1 :], problem["msg"]) for problem in error.errors[:20]
    )
    return _refuse(request, [(".".join(map(str, place)) or "body", message) for place, message in places])


@api.exception_handler(Invalid)
def invalid(request: HttpRequest, error: Invalid) -> HttpResponse:
    return _refuse(request, error.problems)


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    """Ninja wraps whatever the parser raises."""
    if isinstance(error.__cause__, Invalid):
        return _refuse(request, error.__cause__.problems)
    return api.create_response(request, {"detail": str(error)}, status=error.status_code)


@api.exception_handler(Impossible)
def impossible(request: HttpRequest, error: Impossible) -> HttpResponse:
    return _refuse(request, [(error.field, str(error))])


@api.exception_handler(ImpossibleRoll)
def impossible_roll(request: HttpRequest, error: ImpossibleRoll) -> HttpResponse:
    return _refuse(request, [("dice", str(error))])


@api.exception_handler(Refused)
def refused(request: HttpRequest, error: Refused) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=409)


@api.exception_handler(AuthenticationError)
def unknown(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    words = _("This needs a token that has not been revoked, as “Authorization: Bearer …”.")
    response = api.create_response(request, {"detail": words}, status=401)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    detail = str(error) or _("Your role in this league does not allow this.")
    return api.create_response(request, {"detail": detail}, status=403)


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return api.create_response(request, {"detail": _("There is no such thing, or it is private.")}, status=404)


@api.exception_handler(RequestDataTooBig)
def too_big(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
    return api.create_response(request, {"detail": _("A request’s body is 256 KiB at most.")}, status=413)

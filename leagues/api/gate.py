"""Who is asking the API. Cookies count for nothing here, so no other site can make a browser ask."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer
from pydantic import Field

from accounts.models import User
from accounts.tokens import bearer_of
from leagues.access import Actor, Need, require
from leagues.games import is_foreign
from leagues.models import League
from leagues.views.gates import league_locale

ANONYMOUS = "anonymous"
Id = Annotated[int, Field(ge=0, lt=2**63)]


class PersonalToken(HttpBearer):
    """Optional. One that is given has to be good."""

    def __call__(self, request: HttpRequest) -> Any:
        return super().__call__(request) if "Authorization" in request.headers else ANONYMOUS

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return bearer_of(token)


def asker(request: HttpRequest) -> User | None:
    user = getattr(request, "auth", None)
    return user if isinstance(user, User) else None


@contextmanager
def in_league(request: HttpRequest, slug: str, need: Need, app: str = "leagues") -> Iterator[Actor]:
    """What `league_view` is to a page. `app` is the one that owns the route."""
    if not slug.isprintable():
        raise Http404
    actor = Actor.of(asker(request), get_object_or_404(League, slug=slug))
    if not actor.reads or is_foreign(app, actor.league.game):
        raise Http404
    if actor.user is None and need is not Need.READ:
        raise AuthenticationError
    require(getattr(actor, need))
    with league_locale(actor.league):
        yield actor

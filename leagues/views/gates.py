"""The gate on every page of a league: it finds the league and checks who is asking."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRefresh

from accounts.gates import ask_to_sign_in, is_htmx, public
from accounts.models import User
from leagues.access import Actor, Need, require
from leagues.errors import Refused
from leagues.games import is_foreign
from leagues.models import Fixture, League
from leagues.queries import fixture_in, league_and_member
from leagues.utils.language import speaking

View = Callable[..., HttpResponseBase]


@contextmanager
def league_locale(league: League) -> Iterator[None]:
    """Use the league's time zone, and its game's words."""
    with timezone.override(league.zone), speaking(league.game.vocabulary):
        yield


def league_view(need: Need, *, to_post: Need | None = None, when_off: Need | None = None) -> Callable[[View], View]:
    """Turn the route's `slug` into an `Actor`, check it, and run the view in the league's time zone.

    A refusal that no form caught is shown on the page the request came from. The pages of an app that the league
    has switched off answer 404, except to those who are `when_off`.
    """

    def gate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            user = request.user if isinstance(request.user, User) else None
            league, member = league_and_member(slug, user.pk if user else None)
            if league is None:
                raise Http404
            actor = Actor(league, user, member)
            app = view.__module__.partition(".")[0]
            is_spared = when_off is not None and app in league.switched_off and getattr(actor, when_off)
            if not actor.reads or (is_foreign(app, league.game) and not is_spared):
                raise Http404
            request.actor = actor  # type: ignore[attr-defined]
            needed = to_post if to_post and request.method == "POST" else need
            if user is None and needed is not Need.READ:
                return ask_to_sign_in(request)
            require(getattr(actor, needed))
            try:
                with league_locale(actor.league):
                    response = view(request, actor, **kwargs)
            except Refused as refusal:
                messages.error(request, str(refusal))
                return HttpResponseClientRefresh() if is_htmx(request) else go_back(request, actor.league)
            # A refused form leaves its POST-only address in the browser's bar.
            return redirect(actor.league) if (request.method, response.status_code) == ("GET", 405) else response

        return public(guarded)

    return gate


def go_back(request: HttpRequest, league: League) -> HttpResponse:
    origin = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(origin, {request.get_host()}) and origin.startswith(
        ("http://", "https://")
    )
    return redirect(origin if is_ours and request.method == "POST" else league)


def load_fixture(actor: Actor, pk: int) -> Fixture:
    if (fixture := fixture_in(actor.league, pk)) is None:
        raise Http404
    return fixture


def load_own_fixture(actor: Actor, pk: int) -> Fixture:
    fixture = load_fixture(actor, pk)
    require(actor.reports_on(fixture))
    return fixture


def league_context(request: HttpRequest) -> dict[str, Any]:
    actor: Actor | None = getattr(request, "actor", None)
    return {"actor": actor, "league": actor.league} if actor else {}

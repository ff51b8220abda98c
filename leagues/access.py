"""Who is asking, and what they may do in a league."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRefresh

from accounts.gates import ask_to_sign_in, is_htmx, public
from accounts.models import User
from leagues.dialect import speaking
from leagues.games import is_foreign
from leagues.loading import fixture_in, league_and_member
from leagues.models import Competitor, Fixture, League, Member, Role
from leagues.services.writing import Refused


@dataclass(frozen=True)
class Actor:
    """A person, or an anonymous visitor, in one league. Services check it, so pages and API cannot disagree."""

    league: League
    user: User | None
    member: Member | None

    @classmethod
    def of(cls, user: User | None, league: League) -> "Actor":
        return cls(league, user, league.members.filter(user=user).first() if user else None)

    @property
    def account(self) -> User:
        if self.user is None:
            raise PermissionDenied
        return self.user

    @property
    def role(self) -> str | None:
        return self.member.role if self.member else None

    @property
    def administers(self) -> bool:
        return bool(self.user and self.user.is_superuser)

    @property
    def commissions(self) -> bool:
        return self.role == Role.COMMISSIONER or self.administers

    @property
    def audits(self) -> bool:
        return self.commissions or self.role == Role.AUDITOR

    @property
    def plays(self) -> bool:
        return self.commissions or self.role == Role.COACH

    @property
    def reads(self) -> bool:
        return self.league.is_public or self.audits or self.plays

    def coaches(self, competitor: Competitor) -> bool:
        return self.member is not None and competitor.coach_id == self.member.pk

    def manages(self, competitor: Competitor) -> bool:
        return competitor.league_id == self.league.pk and (self.commissions or self.coaches(competitor))

    def reports_on(self, fixture: Fixture) -> bool:
        return any(map(self.manages, fixture.competitors))

    def may_draft(self, fixture: Fixture) -> bool:
        """Whether the report is open to this person's edits, as a draft or as a correction."""
        report = fixture.report
        return self.runs(fixture.league_id) if report.correcting else report.is_editable and self.reports_on(fixture)

    def runs(self, league_id: int) -> bool:
        return self.commissions and league_id == self.league.pk


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied


class Need(StrEnum):
    """The property of `Actor` that a view asks for."""

    READ = "reads"
    PLAY = "plays"
    AUDIT = "audits"
    COMMISSION = "commissions"
    ADMINISTER = "administers"


View = Callable[..., HttpResponseBase]


def league_view(need: Need, *, to_post: Need | None = None) -> Callable[[View], View]:
    """Turn the route's `slug` into an `Actor`, check it, and run the view in the league's time zone.

    A refusal that no form caught is shown on the page the request came from.
    """

    def gate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            user = request.user if isinstance(request.user, User) else None
            league, member = league_and_member(slug, user.pk if user else None)
            if league is None:
                raise Http404
            actor = Actor(league, user, member)
            if not actor.reads or is_foreign(view.__module__.partition(".")[0], actor.league.game):
                raise Http404
            request.actor = actor  # type: ignore[attr-defined]
            needed = to_post if to_post and request.method == "POST" else need
            if user is None and needed is not Need.READ:
                return ask_to_sign_in(request)
            require(getattr(actor, needed))
            try:
                with timezone.override(actor.league.zone), speaking(actor.league.game.dialect):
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

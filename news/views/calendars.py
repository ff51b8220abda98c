from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.gates import public
from accounts.models import User
from leagues.access import Actor, Need
from leagues.models import League
from leagues.utils.language import base_language
from leagues.utils.network import site_url
from leagues.views.gates import league_view
from news import calendars
from news.subscribing import subscriber_of
from referees.models import SWITCH_KEY
from referees.queries import referees_of


def _league(request: HttpRequest, slug: str) -> League:
    league = get_object_or_404(League, slug=slug)
    user = request.user if isinstance(request.user, User) else None
    if not Actor.of(calendars.holder_of(request.GET.get("key", ""), league) or user, league).reads:
        raise Http404
    return league


@public
@require_safe
def feed(request: HttpRequest, slug: str, team: int | None = None, referee: int | None = None) -> HttpResponse:
    league = _league(request, slug)
    fixtures = calendars.recent(league)
    name = league.name
    if team is not None:
        name = f"{get_object_or_404(league.competitors, pk=team)} · {league}"
        fixtures = fixtures.filter(sides__competitor=team)
    listed = list(fixtures)
    if referee is not None:
        official = get_object_or_404(league.referees, pk=referee)
        named = referees_of(league, listed)
        name = f"{official} · {league}"
        listed = [fixture for fixture in listed if named.get(fixture.pk) == official]
    language = request.GET.get("lang")
    with translation.override(language if language in ("en", "fr") else translation.get_language()):
        content = calendars.feed(league, name, listed, site_url(request))
    return HttpResponse(content, content_type="text/calendar; charset=utf-8", headers={"Cache-Control": "private"})


@league_view(Need.READ)
def addresses(request: HttpRequest, actor: Actor) -> HttpResponse:
    league = actor.league
    query = {"lang": base_language()}
    if not league.is_public:
        subscriber = subscriber_of(actor.account)
        if request.method == "POST":
            calendars.revoke_keys(actor.account)
            return redirect("calendars", league.slug)
        query["key"] = calendars.key_for(subscriber, league)

    def row(name: object, route: str, *pk: int) -> tuple[object, str, str, str]:
        path = reverse(route, args=[league.slug, *pk], query=query)
        # Calendar programs may fetch webcal:// over plain HTTP, even from a site that has HTTPS.
        webcal = "" if "key" in query else "webcal://" + site_url(request).partition("://")[2] + path
        return name, "-".join([route, *map(str, pk)]), path, webcal

    teams = sorted(league.competitors.all(), key=lambda team: not actor.coaches(team))
    corps = league.referees.all() if league.switches.get(SWITCH_KEY) else []
    referees = (referee for referee in corps if referee.is_active)
    groups = {
        _("The whole league"): [row(league, "league_calendar")],
        _("Teams"): [row(team, "team_calendar", team.pk) for team in teams],
        _("Referees"): [row(referee, "referee_calendar", referee.pk) for referee in referees],
    }
    return render(request, "news/calendars.html", {"groups": groups.items(), "tab": "fixtures"})

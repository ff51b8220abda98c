"""The front page and the index of the rules."""

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from accounts.gates import public
from accounts.models import User
from leagues import games, limits
from leagues.access import Actor
from leagues.display.todo import agenda
from leagues.models import League
from leagues.page_cache import answer, cached_page, league_facts, reader_page, uses_cache
from leagues.queries import memberships
from leagues.utils.language import speaking
from leagues.views.signup import may_sign_up


def _others(private_too: bool, own: list[int]) -> QuerySet[League]:
    return League.objects.filter(Q() if private_too else Q(is_public=True)).exclude(pk__in=own)


@public
def home(request: HttpRequest) -> HttpResponseBase:
    user = request.user if isinstance(request.user, User) else None
    members = list(memberships(user.pk)) if user else []
    others = _others(bool(user and user.is_superuser), [member.league_id for member in members])

    def draw() -> HttpResponse:
        agendas = []
        for member in members:
            with speaking(member.league.game.vocabulary):
                agendas.append(agenda(Actor(member.league, user, member)))
        agendas.sort(key=lambda own: not (own.tasks or own.overdue or own.unconfirmed))
        page = Paginator(others, limits.PAGE_SIZE).get_page(request.GET.get("page"))
        return render(request, "leagues/home.html", {"agendas": agendas, "page": page})

    if not uses_cache(request) or "page" in request.GET:
        return draw()
    listed = list(others.values_list("version"))
    may = user.may_found if user else may_sign_up(request)
    facts = [league_facts(member.league) for member in members], listed, may
    return answer(request, facts, lambda: reader_page(request, facts, draw))


@public
@cached_page
def rules_index(request: HttpRequest) -> HttpResponse:
    links = [link for game in games.registered.values() for link in game.navigation.rules_pages]
    return render(request, "leagues/rules.html", {"links": links})

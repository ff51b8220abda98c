"""The front page and the index of the rules."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.gates import public
from accounts.models import User
from leagues import games, limits
from leagues.access import Actor
from leagues.dialect import speaking
from leagues.models import League
from leagues.todo import agenda


@public
def home(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    members = user.memberships.select_related("league").order_by("league__name") if user else []
    agendas = []
    for member in members:
        with speaking(member.league.game.dialect):
            agendas.append(agenda(Actor(member.league, user, member)))
    agendas.sort(key=lambda each: not (each.tasks or each.overdue or each.unconfirmed))
    visible = Q() if user and user.is_superuser else Q(is_public=True)
    others = League.objects.filter(visible).exclude(pk__in=[each.actor.league.pk for each in agendas])
    page = Paginator(others, limits.PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "leagues/home.html", {"agendas": agendas, "page": page})


@public
def rules_index(request: HttpRequest) -> HttpResponse:
    links = [link for game in games.registered.values() for link in game.rules_pages]
    return render(request, "leagues/rules.html", {"links": links})

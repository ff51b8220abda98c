"""The front page and the index of the rules."""

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.gates import public
from accounts.models import User
from leagues import games, limits
from leagues.access import Actor
from leagues.dialect import speaking
from leagues.kept import kept
from leagues.loading import memberships
from leagues.models import League
from leagues.todo import agenda


def _others(private_too: bool, own: list[int]) -> QuerySet[League]:
    return League.objects.filter(Q() if private_too else Q(is_public=True)).exclude(pk__in=own)


def _first_others(private_too: bool, own: list[int]) -> list[League]:
    """On most sites, that is all of them."""
    return list(_others(private_too, own)[: limits.PAGE_SIZE + 1])


@public
def home(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    members = memberships(user.pk) if user else []
    agendas = []
    for member in members:
        with speaking(member.league.game.dialect):
            agendas.append(agenda(Actor(member.league, user, member)))
    agendas.sort(key=lambda each: not (each.tasks or each.overdue or each.unconfirmed))
    seen_by = (bool(user and user.is_superuser), [each.actor.league.pk for each in agendas])
    few = _first_others(*seen_by)
    page = Paginator(few if len(few) <= limits.PAGE_SIZE else _others(*seen_by), limits.PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    return render(request, "leagues/home.html", {"agendas": agendas, "page": page})


@public
@kept
def rules_index(request: HttpRequest) -> HttpResponse:
    links = [link for game in games.registered.values() for link in game.rules_pages]
    return render(request, "leagues/rules.html", {"links": links})

"""The campaign as a whole: its table of warbands, its prisoners and its graves."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues import limits
from leagues.access import Actor, Need
from leagues.page_cache import cached_page
from leagues.views.gates import league_view
from warbands.display.graves import deaths, graves
from warbands.entries.books import open_books
from warbands.models import Warband, Warrior
from warbands.services.captives import offer_for
from warbands.terms.names import ENDINGS
from warbands.views.lookups import TAB


@league_view(Need.READ)
@cached_page
def warbands(request: HttpRequest, actor: Actor) -> HttpResponse:
    every = open_books(Warband.objects.filter(league=actor.league).values_list("pk", flat=True)).values()
    ranked = sorted(every, key=lambda books: (bool(books.band.coffers.ended), -books.band.rating, books.band.name))
    rows = [(books.row, books.band, ENDINGS.get(books.band.coffers.ended)) for books in ranked]
    return render(request, "warbands/warbands.html", {"rows": rows, **TAB})


@league_view(Need.READ)
@cached_page
def prisoners(request: HttpRequest, actor: Actor) -> HttpResponse:
    held = Warrior.objects.filter(warband__league=actor.league).exclude(held_by=0).select_related("warband")
    captors = Warband.objects.in_bulk([captive.held_by for captive in held])
    rows = [(captive, captors[captive.held_by], offer_for(captive.fighter)) for captive in held]
    return render(request, "warbands/prisoners.html", {"rows": rows, **TAB})


@league_view(Need.READ)
@cached_page
def fallen(request: HttpRequest, actor: Actor) -> HttpResponse:
    page = Paginator(deaths(actor.league), limits.PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "warbands/fallen.html", {"graves": graves(actor.league, list(page)), "page": page, **TAB})

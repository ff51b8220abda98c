from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.gates import public
from leagues.models import League
from whistlebook import urls

FIGURES = ("seed", "points", "played", "won", "drawn", "lost", "scored", "conceded", "difference", "pk", "season_id")


@public
def baseline(request: HttpRequest, slug: str) -> HttpResponse:
    """Three queries and a table of 16 names with 11 figures each, in plain Django behind the site's middleware."""
    season = League.objects.get(slug=slug).seasons.latest("pk")
    entrants = season.entrants.select_related("competitor")
    rows = [[entrant.competitor.name, *(getattr(entrant, figure) for figure in FIGURES)] for entrant in entrants]
    return render(request, "baseline.html", {"rows": rows}, using="bare")


urlpatterns = [path("baseline/<slug:slug>/", baseline), *urls.urlpatterns]

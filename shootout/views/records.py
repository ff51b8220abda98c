from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.access import Actor, Need
from leagues.page_cache import cached_page
from leagues.views.gates import league_view
from shootout.display.records import boards
from teams.views.players import season_asked


@league_view(Need.READ)
@cached_page
def shootouts(request: HttpRequest, actor: Actor) -> HttpResponse:
    season, seasons = season_asked(request, actor)
    context = {"boards": boards(actor.league, season), "season": season, "seasons": seasons, "tab": "teams"}
    return render(request, "shootout/records.html", context)

"""A league's shootouts, with its best Attackers and Sweepers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.access import Actor, Need, league_view
from leagues.kept import kept
from shootout.records import boards
from teams.views.players import season_asked


@league_view(Need.READ)
@kept
def shootouts(request: HttpRequest, actor: Actor) -> HttpResponse:
    season, seasons = season_asked(request, actor)
    context = {"boards": boards(actor.league, season), "season": season, "seasons": seasons, "tab": "teams"}
    return render(request, "shootout/records.html", context)

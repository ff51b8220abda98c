from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from leagues import limits
from leagues.access import Actor, Need
from leagues.page_cache import cached_page
from leagues.views.gates import league_view
from teams.display.offers import StarCard
from teams.display.stars import career_of, careers, suitors, unhired
from teams.views.gates import require_players
from teams.views.players import season_asked


@league_view(Need.READ)
@cached_page
def stars(request: HttpRequest, actor: Actor) -> HttpResponse:
    require_players(actor)
    season, seasons = season_asked(request, actor)
    hired = careers(actor.league, season)
    context = {
        "hired": [career for career in hired if career.key],
        "typed": [career for career in hired if not career.key],
        "others": unhired(actor.league, hired),
        "season": season,
        "seasons": seasons,
        "tab": "teams",
    }
    return render(request, "teams/stars.html", context)


@league_view(Need.READ)
@cached_page
def star(request: HttpRequest, actor: Actor, star: str) -> HttpResponse:
    require_players(actor)
    league = actor.league
    if (career := career_of(league, star)) is None:
        raise Http404
    catalogue = league.house_rules.catalogue
    card = StarCard(catalogue, catalogue.stars[star]) if star in catalogue.stars else None
    page = Paginator(career.outings, limits.PAGE_SIZE).get_page(request.GET.get("page"))
    fixtures = league.fixtures.with_details().in_bulk([outing.fixture_id for outing in page])
    matches = [(outing, fixtures[outing.fixture_id]) for outing in page]
    context = {
        "career": career,
        "card": card,
        "suitors": suitors(league, card.star) if card else [],
        "page": page,
        "outings": [(outing, fixture, fixture.competitors[outing.side]) for outing, fixture in matches],
        "tab": "teams",
    }
    return render(request, "teams/star.html", context)

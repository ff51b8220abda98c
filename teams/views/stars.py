from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from leagues import limits
from leagues.access import Actor, Need
from leagues.page_cache import cached_page
from leagues.views.gates import league_view
from teams.display.offers import StarCard
from teams.display.stars import career_of, careers, matches_search, suitors, unhired
from teams.forms.search import SearchForm
from teams.views.gates import require_players
from teams.views.players import season_asked


@league_view(Need.READ)
@cached_page
def stars(request: HttpRequest, actor: Actor) -> HttpResponse:
    require_players(actor)
    season, seasons = season_asked(request, actor)
    hint = _("A name, a skill, or a league that the star plays for.")
    form = SearchForm(request.GET, label=_("Search the stars"), help_text=hint)
    catalogue = actor.league.house_rules.catalogue
    hired = careers(actor.league, season)
    others = unhired(actor.league, hired)
    if query := form.query:
        hired = [career for career in hired if matches_search(catalogue, career.key, career.name, query)]
        others = [card for card in others if matches_search(catalogue, card.star.key, card.star.name, query)]
    context = {
        "hired": [career for career in hired if career.key],
        "typed": [career for career in hired if not career.key],
        "others": others,
        "form": form,
        "found": len(hired) + len(others),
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

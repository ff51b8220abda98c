from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.gates import public
from leagues.access import Actor, Need
from leagues.page_cache import cached_page
from leagues.views.gates import league_view
from teams.display import glossary
from teams.forms.rules import edition_choices
from teams.forms.search import SearchForm
from teams.rules.catalogue import Catalogue, packaged
from teams.rules.editions import EDITIONS
from teams.views.gates import require_players


def _glossary(request: HttpRequest, catalogue: Catalogue, **context: Any) -> HttpResponse:
    hint = _("A name in English or French, or a word of what it does.")
    form = SearchForm(request.GET, label=_("Search the skills"), help_text=hint)
    rows = glossary.rows_of(catalogue)
    if query := form.query:
        rows = glossary.search(rows, query)
    groups = {"": rows} if query else glossary.by_category(rows)
    context |= {"form": form, "edition": catalogue.edition, "found": len(rows), "groups": groups.items()}
    return render(request, "teams/glossary.html", context)


@league_view(Need.READ)
@cached_page
def league_skills(request: HttpRequest, actor: Actor) -> HttpResponse:
    require_players(actor)
    return _glossary(request, actor.league.house_rules.catalogue, tab="teams")


@public
@cached_page
def edition_skills(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("edition") or next(iter(EDITIONS))
    if key not in EDITIONS:
        raise Http404
    return _glossary(request, packaged(key), editions=edition_choices(), asked_edition=key)

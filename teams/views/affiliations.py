import re
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need
from leagues.forms.base import posted, refusals_on
from leagues.forms.stale import guard
from leagues.reports.between_matches import has_played
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view
from teams.display.offers import choice_words
from teams.forms.affiliations import AffiliationForm
from teams.services.affiliations import choose, is_for_good
from teams.views.gates import require_players
from teams.views.teams import load_own_team


@league_view(Need.PLAY)
@never_cache
@locked_on_post
def team_affiliation(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """A team that has just entered, as `?new` says, goes on to name its players. `?match` leads back to a line-up."""
    team = load_own_team(actor, pk)
    require_players(actor)
    if not team.roster.choices:
        messages.info(request, _("This roster has no league or god to pick."))
        return redirect(team)
    is_correction = is_for_good(team)
    if is_correction and not actor.commissions:
        messages.warning(request, _("This team has played, so only a commissioner can change its choice."))
        return redirect(team)
    label = _("Save")
    asking: dict[str, Any] = {"label": _("Pick one")}
    if is_correction:
        warning = _(
            "This team has played. Change its choice only to put a mistake right: past matches stay as they are."
        )
        asking |= {"asks_why": True, "help_text": warning}
    elif has_played(team):
        label = _("Pick it for good")
        asking["help_text"] = _("This team has played, so the choice is for good.")
    form = AffiliationForm(team, posted(request), **asking)
    if guard(form).is_valid():
        with refusals_on(form):
            choose(actor, team, form.cleaned_data["affiliation"], form.cleaned_data.get("reason", ""))
            if re.fullmatch(r"[0-9]{1,18}", match := request.GET.get("match", "")):
                return redirect("line_ups", actor.league.slug, match)
            return redirect("team_names" if "new" in request.GET else "team", actor.league.slug, pk)
    heading = choice_words(team.catalogue, team.roster).name
    context = {"team": team, "heading": heading, "form": form, "label": label, "tab": "teams"}
    return render(request, "teams/affiliation.html", context)

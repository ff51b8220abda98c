from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need
from leagues.forms.base import posted, refusals_on
from leagues.forms.stale import guard
from leagues.page_cache import cached_page
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view
from teams.forms.adjustments import PlayerAdjustmentForm, TeamAdjustmentForm
from teams.forms.rules import LeagueRulesForm
from teams.services import adjustments, content
from teams.views.gates import require_players
from teams.views.players import load_player
from teams.views.teams import load_team


@league_view(Need.READ, to_post=Need.COMMISSION)
@cached_page
@locked_on_post
def house_rules(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = guard(LeagueRulesForm(actor.league.house_rules, posted(request)))
    if form.is_valid():
        adjustments.save_house_rules(actor, **form.values())
        content.allow_races(actor, form.cleaned_data["races"])
        messages.success(request, _("Settings saved."))
        return redirect("house_rules", actor.league.slug)
    return render(request, "teams/house_rules.html", {"form": form, "tab": "teams"})


@league_view(Need.COMMISSION)
@never_cache
@locked_on_post
def adjust_team(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    require_players(actor)
    team = load_team(actor, pk)
    form = TeamAdjustmentForm(team, posted(request))
    if form.is_valid():
        with refusals_on(form):
            adjustments.adjust_team(actor, team, form.figures(), form.cleaned_data["reason"])
            messages.success(request, _("Adjustment recorded."))
            return redirect(team)
    return render(request, "teams/adjust.html", {"form": form, "subject": team, "tab": "teams"})


@league_view(Need.COMMISSION)
@never_cache
@locked_on_post
def adjust_player(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    require_players(actor)
    player = load_player(actor, pk)
    form = PlayerAdjustmentForm(player, posted(request))
    if form.is_valid():
        with refusals_on(form):
            adjustments.adjust_player(actor, player, form.figures(), form.cleaned_data["reason"])
            messages.success(request, _("Adjustment recorded."))
            return redirect("player", actor.league.slug, pk)
    return render(request, "teams/adjust.html", {"form": form, "subject": player, "is_player": True, "tab": "teams"})

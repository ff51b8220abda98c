"""Teams and their players."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from leagues.access import Actor, Need, league_view, require
from leagues.forms.base import posted, refusals_on
from leagues.trail import trail
from teams.forms import NamesForm, TeamForm
from teams.models import Player, Team
from teams.services.rosters import enter_team, name_team


def _team(actor: Actor, pk: int) -> Team:
    return get_object_or_404(Team.objects.select_related("coach"), league=actor.league, pk=pk)


@league_view(Need.READ)
def teams(request: HttpRequest, actor: Actor) -> HttpResponse:
    rows = Team.objects.filter(league=actor.league).select_related("coach")
    return render(request, "teams/teams.html", {"teams": rows, "tab": "teams"})


@league_view(Need.PLAY)
def new_team(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = TeamForm(actor, posted(request))
    if form.is_valid():
        with refusals_on(form):
            team = enter_team(actor, **{"coach": actor.member, **form.cleaned_data})
            return redirect(
                "team_names" if actor.league.house_rules.tracks_players else "team", actor.league.slug, team.pk
            )
    return render(request, "teams/new_team.html", {"form": form, "tab": "teams"})


@league_view(Need.READ)
def team(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    team = _team(actor, pk)
    latest = team.entrants.order_by("-season_id").values("season")[:1]
    context = {
        "team": team,
        "players": sorted(team.players.all(), key=lambda player: player.dead),
        "fixtures": actor.league.fixtures.filter(sides__competitor=team, round__season=latest).with_details(),
        "trail": trail(
            request, actor.league, actor.league.entries.filter(subject_type="team", subject_id=pk).reverse()
        ),
        "may_manage": actor.manages(team),
        "tab": "teams",
    }
    return render(request, "teams/team.html", context)


@league_view(Need.PLAY)
def team_names(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    team = _team(actor, pk)
    require(actor.manages(team))
    form = NamesForm(actor, team, posted(request))
    if form.is_valid():
        with refusals_on(form):
            name_team(actor, team, form.cleaned_data["name"], form.player_names(), form.cleaned_data.get("coach"))
            messages.success(request, _("Names saved."))
            return redirect("team", actor.league.slug, pk)
    return render(request, "teams/names.html", {"team": team, "form": form, "tab": "teams"})


@league_view(Need.READ)
def player(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    player = get_object_or_404(Player.objects.select_related("team"), team__league=actor.league, pk=pk)
    entries = actor.league.entries.filter(subject_type="player", subject_id=pk).reverse()
    context = {"player": player, "trail": trail(request, actor.league, entries), "tab": "teams"}
    return render(request, "teams/player.html", context)

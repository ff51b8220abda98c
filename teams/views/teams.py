from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need, require
from leagues.display.trail import trail_of
from leagues.forms.actions import Actions
from leagues.forms.base import posted, refusals_on
from leagues.forms.stale import guard
from leagues.page_cache import cached_page
from leagues.queries import latest_fixtures
from leagues.reports.between_matches import awaited_match, has_played, with_past, with_waiting
from leagues.reports.sheets import Ways
from leagues.services.writing import require_new_name
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view
from teams.display.offers import choice_words, group_words
from teams.display.todo import tasks_of
from teams.forms.market import Market
from teams.forms.teams import TeamForm, TeamNamesForm
from teams.models import Team
from teams.services.affiliations import must_choose
from teams.services.rosters import enter_team, name_team
from teams.views.gates import require_players


def load_team(actor: Actor, pk: int) -> Team:
    return get_object_or_404(Team.objects.select_related("coach", "league"), league=actor.league, pk=pk)


def load_own_team(actor: Actor, pk: int) -> Team:
    team = load_team(actor, pk)
    require(actor.manages(team))
    return team


@league_view(Need.READ)
@cached_page
def teams(request: HttpRequest, actor: Actor) -> HttpResponse:
    rows = Team.objects.filter(league=actor.league).select_related("coach").prefetch_related("players")
    return render(request, "teams/teams.html", {"teams": rows, "tab": "teams"})


@league_view(Need.PLAY)
def new_team(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = TeamForm(actor, posted(request), initial=request.GET.dict())
    if form.is_valid():
        with refusals_on(form):
            if "build" in request.POST:
                require_new_name(form.cleaned_data["name"], actor.league.competitors.values_list("name", flat=True))
                typed = {name: request.POST[name] for name in form.fields}
                return redirect(reverse("build_team", args=[actor.league.slug], query=typed))
            team = enter_team(actor, **{"coach": actor.member, **form.cleaned_data})
            if not actor.league.house_rules.tracks_players:
                return redirect(team)
            if must_choose(team):
                return redirect(reverse("team_affiliation", args=[actor.league.slug, team.pk], query={"new": 1}))
            return redirect("team_names", actor.league.slug, team.pk)
    return render(request, "teams/new_team.html", {"form": form, "tab": "teams"})


@league_view(Need.READ)
@cached_page
def team(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    league = actor.league
    teams = Team.objects.filter(league=league).select_related("coach").prefetch_related("players")
    team = get_object_or_404(with_past(with_waiting(teams)), pk=pk)
    team.league = league
    players = list(team.players.all())
    fixtures = latest_fixtures(league, pk, every_season="all" in request.GET)
    context = {
        "team": team,
        "affiliation": group_words(team.catalogue, team.chosen_group) if league.house_rules.tracks_players else "",
        "choice_words": choice_words(team.catalogue, team.roster) if league.house_rules.tracks_players else None,
        "former": [player for player in players if player.hired and not player.on_books],
        "fixtures": fixtures,
        "trail": trail_of(request, league, team),
        "has_played": has_played(team),
        "tasks": [] if team.waits or not league.house_rules.tracks_players else list(tasks_of(league, [team], players)),
        "tab": "teams",
    }
    return render(request, "teams/team.html", context)


@league_view(Need.PLAY)
@locked_on_post
def team_names(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    team = load_own_team(actor, pk)
    form = guard(TeamNamesForm(actor, team, posted(request)))
    if form.is_valid():
        with refusals_on(form):
            typed = form.cleaned_data
            name_team(actor, team, typed["name"], form.player_names(), typed.get("coach"), form.numbers())
            messages.success(request, _("Names saved."))
            return redirect("team", actor.league.slug, pk)
    return render(request, "teams/names.html", {"team": team, "form": form, "tab": "teams"})


@league_view(Need.PLAY)
@never_cache
def market(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    team = load_own_team(actor, pk)
    actions = Actions(request, Ways.of(actor.league))
    require_players(actor)
    context = {"team": team, "market": Market(actions, actor, team), "awaited": awaited_match(team), "tab": "teams"}
    return actions.answer() or render(request, "teams/market.html", context)

"""The team builder serves a new team, one that has not played, and a redraft."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.gates import is_htmx
from leagues import limits
from leagues.access import Actor, Need
from leagues.forms.base import posted, refusals_on
from leagues.forms.stale import guard
from leagues.reports.between_matches import has_played
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view
from teams.forms.affiliations import AffiliationField, AffiliationForm
from teams.forms.teams import TeamForm
from teams.forms.withdrawn import BuilderForm, race_refusal
from teams.rules.building import Plan
from teams.rules.starters import starter
from teams.services import redraft, rosters
from teams.views.gates import require_players
from teams.views.teams import load_own_team


def _builder(
    request: HttpRequest, form: BuilderForm, save: Callable[[], HttpResponse | None], **context: Any
) -> HttpResponse:
    """Until the form is sent for good, it only adds up."""
    is_valid = form.is_valid()
    if is_htmx(request):
        return render(request, "teams/builder_summary.html", {"form": form})
    if is_valid and "save" in request.POST:
        with refusals_on(form):
            if response := save():
                return response
    return render(request, "teams/builder.html", {"form": form, "brief": form.brief, "tab": "teams", **context})


def _back_to_races(request: HttpRequest, actor: Actor, race: str) -> HttpResponse:
    """Ask for another race, and keep the team's name and coach."""
    if race:
        messages.warning(request, race_refusal(actor.league, race))
    typed = request.GET.dict() | request.POST.dict()
    kept = {name: str(typed[name])[: limits.NAME_LENGTH] for name in ("name", "coach") if name in typed}
    url = reverse("new_team", args=[actor.league.slug], query=kept)
    return HttpResponse(headers={"HX-Redirect": url}) if is_htmx(request) else redirect(url)


@league_view(Need.PLAY)
@never_cache
def build_team(request: HttpRequest, actor: Actor) -> HttpResponse:
    require_players(actor)
    rules = actor.league.house_rules
    race = request.GET.get("race", "")
    if race not in rules.races:
        return _back_to_races(request, actor, race)
    brief = rules.brief(rules.races[race])
    form = BuilderForm(actor.league, brief, starter(brief).plan(brief.edition), posted(request))
    about = TeamForm(actor, posted(request), initial=request.GET.dict())
    del about.fields["race"]
    if brief.roster.choices:
        about.fields["affiliation"] = AffiliationField(brief.catalogue, brief.roster)

    def save() -> HttpResponse | None:
        if about.is_valid():
            with refusals_on(about):
                team = rosters.enter_team(
                    actor, race=race, plan=form.plan, **{"coach": actor.member, **about.cleaned_data}
                )
                return redirect("team_names", actor.league.slug, team.pk)
        return None

    return _builder(request, form, save, about=about, title=_("Build your team"), label=_("Enter the team"))


@league_view(Need.PLAY)
@never_cache
@locked_on_post
def rebuild_team(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    team = load_own_team(actor, pk)
    require_players(actor)
    if has_played(team):
        messages.warning(request, _("This team has played, so it now changes by hiring and firing."))
        return redirect("market", actor.league.slug, pk)
    form = BuilderForm(actor.league, rosters.rebuilding_brief(team), rosters.present_plan(team), posted(request))
    about = AffiliationForm(team, posted(request), required=False) if team.roster.choices else None
    guard(form, *filter(None, [about]))

    def save() -> HttpResponse | None:
        if about and not about.is_valid():
            return None
        rosters.rebuild(actor, team, form.plan, about.cleaned_data["affiliation"] if about else "")
        return redirect(team)

    return _builder(
        request, form, save, team=team, about=about, title=_("Change the roster"), label=_("Save the roster")
    )


@league_view(Need.PLAY)
@never_cache
@locked_on_post
def redraft_team(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    team = load_own_team(actor, pk)
    if not redraft.redrafts_next(team):
        return redirect("team_break", actor.league.slug, pk)
    funds = redraft.funds(team)
    form = BuilderForm(
        actor.league, redraft.redraft_brief(team, funds), Plan((), team.staff), posted(request), redraft.keepable(team)
    )
    guard(form)

    def save() -> HttpResponse:
        redraft.redraft(actor, team, [player.pk for player in form.kept], form.plan)
        return redirect("team_break", actor.league.slug, pk) if team.to_heal else redirect(team)

    context = {"team": team, "funds": funds, "title": _("Redraft"), "label": _("Redraft for good")}
    return _builder(request, form, save, **context)

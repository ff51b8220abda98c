from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need
from leagues.display.trail import words
from leagues.fields import RowField, RowsField
from leagues.forms.actions import Actions
from leagues.models.reports import EDITABLE
from leagues.reports.between_matches import awaited_match
from leagues.reports.sheets import Ways
from leagues.views.gates import league_view
from ledger.dice import D6
from ledger.history import history
from teams.entries import kinds
from teams.entries.closings import roll_is_owed
from teams.models import Team
from teams.services import redraft
from teams.terms import ill_words
from teams.views.gates import require_players
from teams.views.teams import load_own_team


@league_view(Need.AUDIT, to_post=Need.COMMISSION)
@never_cache
def season_break(request: HttpRequest, actor: Actor) -> HttpResponse:
    actions = Actions(request, Ways.of(actor.league))
    teams = Team.objects.filter(league=actor.league)
    idle = teams.filter(to_heal=False, to_redraft=False)
    busy = teams.exclude(pk__in=idle)
    context = {
        "open": actions.add(
            "open",
            "teams",
            partial(redraft.open_break, actor),
            teams=RowsField(
                idle,
                label=_("Teams"),
                initial=list(filter(redraft.has_played_since_resting, idle)),
                help_text=_("Those that have not played since their last break are left unticked."),
                widget=forms.CheckboxSelectMultiple,
            ),
            redraft=forms.BooleanField(label=_("With a redraft, and not only healing"), initial=True, required=False),
        ),
        "withdraw": actions.add("withdraw", "teams", partial(redraft.withdraw, actor), team=RowField(teams)),
        "idle": idle,
        "busy": [(team, redraft.heals_next(team)) for team in busy],
        "unfinished": actor.league.fixtures.filter(
            report__status__in=EDITABLE, round__season=actor.league.seasons.first()
        ).exists(),
        "tab": "settings",
    }
    return actions.answer() or render(request, "teams/season_break.html", context)


@league_view(Need.PLAY)
@never_cache
def team_break(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    team = load_own_team(actor, pk)
    actions = Actions(request, Ways.of(actor.league))
    require_players(actor)
    context: dict[str, object] = {"team": team, "awaited": awaited_match(team), "tab": "teams"}
    if team.to_heal or team.to_redraft:
        context["owed"] = roll_is_owed(team, team.treasury)
    if redraft.heals_next(team):
        ills = {
            ill.question: f"{ill.player.shirt} · {ill_words(team.catalogue, ill.ill, ill.of)}"
            for ill in redraft.ills(team)
        }
        heal = actions.add("heal", "healing", partial(redraft.heal, actor, team), dice=dict.fromkeys(ills, D6))
        for field in heal.dice:
            field.label = ills[field.name]
        context |= {"heal": heal, "ills": list(ills.values())}
    elif not team.to_heal and (rested := [entry for entry in history(team) if entry.kind == kinds.TEAM_RESTED]):
        rest = actor.league.entries.filter(batch=rested[-1].batch)
        changes = [entry for entry in rest if entry.kind != kinds.RESTED or kinds.RESTED.read(entry).was_out]
        context["healed"] = words(actor.league, changes)
    if team.to_redraft:
        context |= {"funds": redraft.funds(team), "redrafts_next": redraft.redrafts_next(team)}
    return actions.answer() or render(request, "teams/team_break.html", context)

"""What a commissioner does to a season under way, up to its closing."""

from datetime import date, timedelta
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need
from leagues.display.conflicts import listed
from leagues.fields import DayField, NameField, RowField
from leagues.forms.actions import Actions
from leagues.forms.base import posted, refusals_on
from leagues.forms.scoring import ScoringForm
from leagues.forms.stale import guard, guard_action
from leagues.models import Season, Status
from leagues.plugins import settlement_of
from leagues.reports.sheets import Ways
from leagues.seasons import honours
from leagues.seasons.table import Table
from leagues.services import closing, entrants, playoffs, seasons, swiss
from leagues.services.calendar import league_fixtures
from leagues.services.scoring import set_scoring
from leagues.views.deadlines import remark_if_past
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view
from leagues.views.seasons import load_season, round_url


def _pairing(actions: Actions, actor: Actor, season: Season) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if round_ := swiss.next_round(season):
        waiting = swiss.outstanding(season).count()
        anyway = forms.BooleanField(label=_("Pair it without waiting for those results"), required=False)
        run = partial(swiss.pair_next, actor, season, round_.number)
        pair = actions.add(f"pair-{round_.number}", "", run, **({"anyway": anyway} if waiting else {}))  # type: ignore[arg-type]
        pair.saying(_("The round is paired."), round_url(actor.league.slug, round_))
        found |= {"pair": pair, "to_pair": round_, "waiting": waiting}
    if season.paired:
        run = partial(swiss.unpair, actor, season, season.paired)
        unpair = actions.add(f"unpair-{season.paired}", "", run).saying(_("The pairing is undone."))
        paired = league_fixtures(season).filter(paired_in=season.paired)
        found["unpair"] = guard_action(unpair, sorted(paired.values_list("pk", flat=True)))
    return found


def _league_stage(actions: Actions, actor: Actor, season: Season) -> dict[str, Any]:
    found = _pairing(actions, actor, season)
    last = season.rounds.latest("number")
    deadline = DayField(label=_("Deadline"), initial=last.deadline + timedelta(days=season.days_per_round))

    def run(deadline: date) -> None:
        seasons.add_round(actor, season, last.number + 1, deadline)
        remark_if_past(actions.request, actor.league, deadline)

    found["add_round"] = actions.add(f"round-{last.number + 1}", "", run, deadline=deadline).saying(_("Round added."))
    if outside := list(actor.league.competitors.exclude(entrants__season=season)):
        fields: dict[str, Any] = {"competitor": RowField(outside, _("Choose…"), label=_("Team"))}
        if divisions := list(season.divisions.all()):
            fields["division"] = RowField(divisions, label=_("Division"))
        join = actions.add("join", "", partial(entrants.join_late, actor, season), **fields)
        found["join"] = join.saying(_("The team has joined the season."))
    return found


@league_view(Need.COMMISSION)
@never_cache
@locked_on_post
def season_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    season, actions = load_season(actor, pk), Actions(request, Ways.of(actor.league))
    name = NameField(label=_("Name of the season"), initial=season.name)
    rename = guard(actions.add("rename", "", partial(seasons.rename, actor, season), name=name))
    context: dict[str, Any] = {
        "season": season,
        "entrants": Table(actor.league, season).divisions.items(),
        "has_bracket": season.brackets.exists(),
        "may_undo": not seasons.has_begun(season),
        "rename": rename.saying(_("Saved")),
        "tab": "fixtures",
    }
    if season.closed_at:
        reopen = actions.add("reopen", "", partial(closing.reopen, actor, season))
        context["reopen"] = reopen.saying(_("The season is open again."))
    elif not context["has_bracket"]:
        context |= _league_stage(actions, actor, season)
    elif season.has_table:
        undo = actions.add("undo-play-offs", "", partial(playoffs.undo, actor, season))
        guard_action(undo, sorted(season.brackets.values_list("pk", flat=True)))
        context["undo_play_offs"] = undo.saying(_("The play-offs are taken down."))
    return actions.answer() or render(request, "leagues/season.html", context)


@league_view(Need.AUDIT, to_post=Need.COMMISSION)
@locked_on_post
def scoring(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    season = load_season(actor, pk)
    form = ScoringForm(actor.league, season, posted(request))
    guard(form, together=form.groups)
    if form.is_valid():
        with refusals_on(form):
            set_scoring(actor, season, form.chosen())
            messages.success(request, _("The scoring is saved, and the table follows it."))
            return redirect(season)
    return render(request, "leagues/scoring.html", {"season": season, "form": form, "tab": "table"})


@league_view(Need.COMMISSION)
@never_cache
def close(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    season, actions, prizes = (
        load_season(actor, pk),
        Actions(request, Ways.of(actor.league)),
        settlement_of(actor.league).prizes,
    )
    if season.closed_at:
        return redirect(season)
    table, offer = Table(actor.league, season), prizes.offer(actor.league) if prizes else ""
    fields: dict[str, Any] = {"prizes": forms.BooleanField(label=offer, required=False)} if offer else {}
    if conflicts := listed(actor.league, actor.league.conflicts.open().select_related("entry")):
        label = _("Close it although these conflicts are not decided")
        fields["despite_conflicts"] = forms.BooleanField(label=label, required=False)
    seen = forms.CharField(widget=forms.HiddenInput, required=False, initial=closing.fingerprint(table))
    action = actions.add("close", "", partial(closing.close, actor, season), seen=seen, **fields)
    earned = honours.earned(table)
    placed = [honour.entrant.competitor for honour in earned if honour.place]
    context = {
        "season": season,
        "honours": earned,
        "conflicts": sorted(conflicts, key=lambda item: item.conflict.owner != season.owner),
        "of_results": sum(item.conflict.owner == season.owner for item in conflicts),
        "awaited": list(filter(None, map(prizes.awaited, placed))) if prizes and offer else [],
        "obstacle": closing.obstacle(table),
        "started": actor.league.fixtures.filter(round__season=season, report__status=Status.DRAFT).with_details(),
        "unplayed": len(closing.unplayed(season)),
        "action": action.saying(_("The season is closed."), season.get_absolute_url()),
        "tab": "table",
    }
    if answer := actions.answer():
        return answer
    action.data = request.POST.dict() | {"seen": seen.initial}
    return render(request, "leagues/close.html", context)

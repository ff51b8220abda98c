"""The buttons of the report page: an event, then a shirt."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.gates import is_htmx
from leagues.access import Actor, Need, league_view, load_own_fixture
from leagues.drafts import Draft
from leagues.forms.base import posted, refusals_on
from leagues.models import Fixture
from leagues.models.league import new_token
from leagues.views.drafts import render_draft, to_match_page
from teams.forms import InjuryForm, TapForm
from teams.rules.events import Act
from teams.section import MatchSection
from teams.services import events
from teams.wording import ACTS, CULPRITS


def _show(request: HttpRequest, actor: Actor, draft: Draft, pad: str, **context: Any) -> HttpResponse:
    return render_draft(
        request, actor, draft, pad=f"teams/report/{pad}.html", section=MatchSection.of(draft), **context
    )


def _back_to_menu(request: HttpRequest, actor: Actor, fixture: Fixture) -> HttpResponse:
    if is_htmx(request):
        return _show(request, actor, Draft(fixture), "pad", returning=True)
    return redirect("draft", actor.league.slug, fixture.pk)


@league_view(Need.PLAY)
@never_cache
def menu(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    return _back_to_menu(request, actor, fixture) if fixture.report.is_editable else to_match_page(request, fixture)


@league_view(Need.PLAY)
@never_cache
def tap(request: HttpRequest, actor: Actor, pk: int, act: str) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    if act not in ACTS or not actor.league.house_rules.tracks_players:
        raise Http404
    act, form = Act(act), TapForm(posted(request))
    victim = None
    if form.is_valid():
        event = form.happening(act)
        if act is Act.CASUALTY and event.by is None:
            victim = event
        else:
            with refusals_on(form):
                added = events.tap(actor, fixture, form.cleaned_data["token"], event)
                if act is Act.CASUALTY and added.player_id and not actor.league.server_dice:
                    return redirect("injury", actor.league.slug, pk, added.pk)
                if act is not Act.MVP or not MatchSection.of(Draft(fixture)).without_mvp:
                    return _back_to_menu(request, actor, fixture)
    if not fixture.report.is_editable:
        return to_match_page(request, fixture, too_late=request.method == "POST")
    draft = Draft(fixture)
    section = MatchSection.of(draft)
    sides = [
        (side, team, [section.players[shirt.player] for shirt in lineup.playing])
        for side, (team, lineup) in enumerate(section.lineups)
        if (act is not Act.MVP or team in section.without_mvp) and (victim is None or side != victim.side)
    ]
    context = {"act": act, "label": ACTS[act], "form": form, "token": new_token(), "sides": sides}
    if victim:
        hurt = section.players.get(victim.player or 0)
        return _show(request, actor, draft, "culprit", hurt=hurt, culprits=list(CULPRITS.items()), **context)
    return _show(request, actor, draft, "shirts", **context)


@league_view(Need.PLAY)
@require_POST
def remove(request: HttpRequest, actor: Actor, pk: int, event_pk: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    events.remove(actor, fixture, get_object_or_404(fixture.report.events, pk=event_pk))
    return _back_to_menu(request, actor, fixture)


@league_view(Need.PLAY)
@never_cache
def injury(request: HttpRequest, actor: Actor, pk: int, event_pk: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    event = get_object_or_404(fixture.report.events.select_related("player__team"), pk=event_pk, act=Act.CASUALTY)
    if event.player is None:
        raise Http404
    form = InjuryForm(actor.league, event, event.player, posted(request))
    if form.is_valid() and form.given:
        with refusals_on(form):
            events.give_injury(actor, fixture, event, form.given, form.cleaned_data["edits"])
            return _back_to_menu(request, actor, fixture)
        event.refresh_from_db(fields=["edits"])
        form.data = {**request.POST.dict(), "edits": event.edits}  # Having seen the newer value, he may replace it.
    if not fixture.report.is_editable:
        return to_match_page(request, fixture, too_late=request.method == "POST")
    return _show(request, actor, Draft(fixture), "injury", form=form, event=event)

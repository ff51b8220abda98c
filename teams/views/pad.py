"""The report page's buttons take an event, then a shirt."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.gates import is_htmx
from leagues.access import Actor, Need
from leagues.display.trail import words
from leagues.errors import Refused
from leagues.forms.base import posted, refusals_on
from leagues.models import Fixture
from leagues.models.league import new_token
from leagues.reports.drafts import open_draft
from leagues.reports.state import Draft
from leagues.views.drafts import render_draft, to_match_page
from leagues.views.gates import league_view, load_own_fixture
from leagues.views.taps import refusal_context, tap_view, unfinished
from teams.display.culprits import culprit_choices
from teams.forms.pad import EventTapForm, PlayerInjuryForm
from teams.models import Player
from teams.report.bedside import Bedside
from teams.report.checks import acts_of
from teams.report.events import DraftEvent, event_taps
from teams.report.match import MatchSection
from teams.report.sheet import act_words
from teams.report.squads import Squad
from teams.rules.events import Act
from teams.rules.mvp import NOMINEES
from teams.services import events
from teams.terms import ACTS

NAMED_ONCE = (Act.MVP, Act.AWARDED)  # Their picker stays open until each side has named all that it may.


def _show(request: HttpRequest, actor: Actor, draft: Draft, pad: str, **context: Any) -> HttpResponse:
    section = MatchSection.of(draft)
    return render_draft(request, actor, draft, pad=f"teams/report/{pad}.html", section=section, **context)


def _back_to_menu(request: HttpRequest, actor: Actor, fixture: Fixture, draft: Draft | None = None) -> HttpResponse:
    if is_htmx(request):
        return _show(request, actor, draft or open_draft(fixture), "pad", returning=True)
    return redirect("draft", actor.league.slug, fixture.pk)


@league_view(Need.PLAY)
@never_cache
def menu(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    return _back_to_menu(request, actor, fixture) if actor.may_draft(fixture) else to_match_page(request, fixture)


@tap_view(Need.PLAY)
def tap(request: HttpRequest, actor: Actor, pk: int, act: str) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    if act not in ACTS:
        raise Http404
    act = Act(act)
    form = EventTapForm(posted(request))
    victim = None
    refusal = {}
    if form.is_valid():
        event = form.happening(act)
        if act is Act.CASUALTY and event.by is None:
            victim = event
        else:
            try:
                tapped, section = events.tap(actor, fixture, form.cleaned_data["token"], event, form.seen)
            except Refused as error:
                refusal = refusal_context(request, error, form)
            else:
                if act is Act.CASUALTY and _needs_typed_dice(section, tapped):
                    return redirect("injury", actor.league.slug, pk, tapped.pk)
                if act not in NAMED_ONCE or not section.lacking(act):
                    return _back_to_menu(request, actor, fixture, section.draft)
    if not actor.may_draft(fixture):
        return to_match_page(request, fixture, too_late=request.method == "POST")
    draft = open_draft(fixture)
    section = MatchSection.of(draft)
    if not section.squads:
        raise Http404
    squads = section.lacking(act) if act in NAMED_ONCE else section.squads
    squads = [squad for squad in squads if victim is None or squad.side != victim.side]
    squads = [squad for squad in squads if act is not Act.CATCH or act in acts_of(section.edition, [squad])]
    sides = [(squad.side, squad.team, _offered(section, squad, act)) for squad in squads]
    context = {"act": act, "label": act_words(act, section.pick), "form": form, "token": new_token(), "sides": sides}
    context |= {"last": max((row.pk for row in section.events), default=0), **refusal}
    if victim:
        hurt = section.players.get(victim.player or 0)
        context |= culprit_choices(section, squads[0])
        return unfinished(_show(request, actor, draft, "culprit", hurt=hurt, **context))
    response = _show(request, actor, draft, "shirts", **context)
    return unfinished(response) if form.errors else response


def _load_event(fixture: Fixture, pk: int) -> DraftEvent:
    return DraftEvent.of(get_object_or_404(event_taps(fixture.report), pk=pk))


def _needs_typed_dice(section: MatchSection, event: DraftEvent) -> bool:
    victim = section.players.get(event.happening.player or 0)
    return bool(victim and victim.has_career) and not section.draft.ways.server_dice and section.terms.leaves_mark


def _offered(section: MatchSection, squad: Squad, act: Act) -> list[Player]:
    if act not in NAMED_ONCE:
        return squad.playing
    nominated = section.tapped(act, squad.side) if act is Act.MVP and section.pick in NOMINEES else []
    return [player for player in squad.playing if player.has_career and player.pk not in nominated]


@tap_view(Need.PLAY)
@require_POST
def remove(request: HttpRequest, actor: Actor, pk: int, event_pk: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    events.remove(actor, fixture, _load_event(fixture, event_pk))
    return _back_to_menu(request, actor, fixture)


@tap_view(Need.PLAY)
def injury(request: HttpRequest, actor: Actor, pk: int, event_pk: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    event = _load_event(fixture, event_pk)
    if event.happening.act is not Act.CASUALTY:
        raise Http404
    if not actor.may_draft(fixture):
        return to_match_page(request, fixture, too_late=request.method == "POST")
    draft = open_draft(fixture)
    section = MatchSection.of(draft)
    player = section.players.get(event.happening.player or 0)
    if player is None or not section.squads:
        raise Http404
    bedside = Bedside(section, event)
    form = PlayerInjuryForm(bedside, posted(request))
    if form.is_valid() and form.given:
        with refusals_on(form):
            roll_now = "roll" in request.POST and player.has_career and form.given.result is None
            events.give_injury(actor, fixture, event, form.given, form.cleaned_data["edits"], roll_now=roll_now)
            if roll_now:
                return redirect("injury", actor.league.slug, pk, event_pk)
            return _back_to_menu(request, actor, fixture)
        event = _load_event(fixture, event_pk)
        form.data = {**request.POST.dict(), "edits": event.edits}  # Having seen the newer value, he may replace it.
    context = {"form": form, "event": event, "player": player, "bedside": bedside}
    response = _show(request, actor, draft, "injury", rolled=words(actor.league, bedside.rolled), **context)
    return unfinished(response) if form.errors else response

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
from leagues.services.writing import Refused
from leagues.trail import words
from leagues.views.drafts import render_draft, to_match_page
from leagues.views.taps import refusal_context, tap_view, unfinished
from teams.forms import InjuryForm, TapForm
from teams.models import Player
from teams.rules.events import Act
from teams.rules.mvp import NOMINEES
from teams.section import MatchSection
from teams.services import events
from teams.sheet import act_words
from teams.squads import Squad
from teams.wording import ACTS, CULPRITS

NAMED_ONCE = (Act.MVP, Act.AWARDED)  # Their picker stays open until each side has named all that it may.


def _show(request: HttpRequest, actor: Actor, draft: Draft, pad: str, **context: Any) -> HttpResponse:
    return render_draft(
        request, actor, draft, pad=f"teams/report/{pad}.html", section=MatchSection.of(draft), **context
    )


def _back_to_menu(request: HttpRequest, actor: Actor, fixture: Fixture, after: Draft | None = None) -> HttpResponse:
    if is_htmx(request):
        return _show(request, actor, Draft(fixture, after=after), "pad", returning=True)
    return redirect("draft", actor.league.slug, fixture.pk)


@league_view(Need.PLAY)
@never_cache
def menu(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    return _back_to_menu(request, actor, fixture) if actor.may_draft(fixture) else to_match_page(request, fixture)


@tap_view(Need.PLAY, events.was_counted)
def tap(request: HttpRequest, actor: Actor, pk: int, act: str) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    if act not in ACTS:
        raise Http404
    act, form = Act(act), TapForm(posted(request))
    victim, refusal = None, {}
    if form.is_valid():
        event = form.happening(act)
        if act is Act.CASUALTY and event.by is None:
            victim = event
        else:
            try:
                tapped = events.tap(actor, fixture, form.cleaned_data["token"], event, form.seen)
            except Refused as error:
                refusal = refusal_context(request, error, form)
            else:
                if act is Act.CASUALTY and _needs_typed_dice(fixture, tapped):
                    return redirect("injury", actor.league.slug, pk, tapped.event.pk)
                if act not in NAMED_ONCE or not _since(fixture, tapped).lacking(act):
                    return _back_to_menu(request, actor, fixture, tapped.draft)
    if not actor.may_draft(fixture):
        return to_match_page(request, fixture, too_late=request.method == "POST")
    draft = Draft(fixture)
    section = MatchSection.of(draft)
    if not section.squads:
        raise Http404
    squads = section.lacking(act) if act in NAMED_ONCE else section.squads
    sides = [
        (each.side, each.team, _offered(section, each, act))
        for each in squads
        if victim is None or each.side != victim.side
    ]
    context = {"act": act, "label": act_words(act, section.pick), "form": form, "token": new_token(), "sides": sides}
    context |= {"last": max((row.pk for row in section.events), default=0), **refusal}
    if victim:
        hurt = section.players.get(victim.player or 0)
        return unfinished(_show(request, actor, draft, "culprit", hurt=hurt, culprits=CULPRITS.items(), **context))
    response = _show(request, actor, draft, "shirts", **context)
    return unfinished(response) if form.errors else response


def _since(fixture: Fixture, tapped: events.Tapped) -> MatchSection:
    return MatchSection.of(Draft(fixture, opening=True, after=tapped.draft))


def _needs_typed_dice(fixture: Fixture, tapped: events.Tapped) -> bool:
    section = _since(fixture, tapped)
    victim = section.players.get(tapped.event.player_id or 0)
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
    events.remove(actor, fixture, get_object_or_404(fixture.report.events, pk=event_pk))
    return _back_to_menu(request, actor, fixture)


@tap_view(Need.PLAY)
def injury(request: HttpRequest, actor: Actor, pk: int, event_pk: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    event = get_object_or_404(fixture.report.events.select_related("player__team"), pk=event_pk, act=Act.CASUALTY)
    if not actor.may_draft(fixture):
        return to_match_page(request, fixture, too_late=request.method == "POST")
    draft = Draft(fixture)
    section = MatchSection.of(draft)
    if event.player is None or not (event.player.has_career and section.squads):
        raise Http404
    has_apothecary = section.squads[event.side].apothecaries > 0
    form = InjuryForm(
        draft.ways, event, section.players[event.player.pk], posted(request), has_apothecary=has_apothecary
    )
    if form.is_valid() and form.given:
        with refusals_on(form):
            roll_now = "roll" in request.POST and form.given.result is None
            events.give_injury(actor, fixture, event, form.given, form.cleaned_data["edits"], roll_now=roll_now)
            return (
                redirect("injury", actor.league.slug, pk, event_pk)
                if roll_now
                else _back_to_menu(request, actor, fixture)
            )
        event.refresh_from_db(fields=["edits"])
        form.data = {**request.POST.dict(), "edits": event.edits}  # Having seen the newer value, he may replace it.
    rolled = [entry for index, entry in section.rolled.items() if section.events[index] == event]
    is_final = any(throw.question == "casualty" and throw.roll for entry in rolled for throw in entry.throws)
    response = _show(
        request, actor, draft, "injury", form=form, event=event, is_final=is_final, rolled=words(actor.league, rolled)
    )
    return unfinished(response) if form.errors else response

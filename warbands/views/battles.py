"""The buttons of a battle's report."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.gates import is_htmx
from leagues.access import Actor, Need
from leagues.errors import Refused
from leagues.forms.base import posted
from leagues.models import Fixture, Status
from leagues.models.league import new_token
from leagues.reports.between_matches import last_match
from leagues.reports.drafts import open_draft
from leagues.views.drafts import render_draft, to_match_page
from leagues.views.gates import league_view, load_own_fixture
from leagues.views.taps import refusal_context, tap_view, unfinished
from warbands.display.prompts import prompt
from warbands.forms import PickForm, ReplyForm
from warbands.report.battle import BattleSection, FallOrFeat
from warbands.report.muster import Host, MusterSection
from warbands.rules.band import Fighter
from warbands.rules.battle import OBJECTIVES, Fall, Feat
from warbands.services import battles


def _show(request: HttpRequest, actor: Actor, fixture: Fixture, pad: str, **context: Any) -> HttpResponse:
    if not actor.may_draft(fixture):
        return to_match_page(request, fixture, too_late=request.method == "POST")
    if pad == "pad" and not is_htmx(request):
        return redirect("draft", actor.league.slug, fixture.pk)
    draft = context.pop("draft", None) or open_draft(fixture)
    section = BattleSection.of(draft)
    return render_draft(request, actor, draft, pad=f"warbands/report/{pad}.html", section=section, **context)


@league_view(Need.PLAY)
@never_cache
def menu(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    return _show(request, actor, load_own_fixture(actor, pk), "pad", returning=True)


@tap_view(Need.PLAY)
def fall(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    form = PickForm(posted(request))
    victim = form.cleaned_data["warrior"] if form.is_valid() else None
    refusal = {}
    if victim and form.cleaned_data["culprit"] is not None:
        event = Fall(victim, form.cleaned_data["culprit"] or None)
        try:
            tap = battles.tap(actor, fixture, form.cleaned_data["token"], event, form.seen)
        except Refused as error:
            victim = None
            refusal = refusal_context(request, error, form)
        else:
            draft = open_draft(fixture)
            if any(logged.tap == tap and logged.problem for logged in BattleSection.of(draft).log):
                return redirect("battle_injury", actor.league.slug, pk, tap.pk)
            return _show(request, actor, fixture, "pad", draft=draft, returning=True)
    draft = open_draft(fixture)
    section = BattleSection.of(draft)
    side, hurt = section.ranks.get(victim or 0, (None, None))
    if hurt:
        enemies = (host for host in section.muster.hosts if host.side != side)
        sides = [(host, [ranked.fighter for ranked in host.present]) for host in enemies]
    else:
        sides = _able(section, Fall)
    context = _picker(section, form) | refusal
    return unfinished(_show(request, actor, fixture, "fall", sides=sides, hurt=hurt, **context))


def _picker(section: BattleSection, form: PickForm) -> dict[str, Any]:
    last = max((tap.pk for tap, _event in section.taps), default=0)
    return {"draft": section.draft, "form": form, "token": new_token(), "last": last}


def _able(section: BattleSection, event: Callable[[int], FallOrFeat]) -> list[tuple[Host, list[Fighter]]]:
    """List each side's warriors to whom that event could happen."""
    return [
        (
            host,
            [
                ranked.fighter
                for ranked in host.present
                if not section.why_impossible(event(ranked.fighter.id), section.events)
            ],
        )
        for host in section.muster.hosts
    ]


@tap_view(Need.PLAY)
def feat(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    form = PickForm(posted(request))
    draft = open_draft(fixture)
    section = BattleSection.of(draft)
    refusal = {}
    if section.scenario in OBJECTIVES and form.is_valid() and form.cleaned_data["warrior"]:
        event = Feat(section.scenario, form.cleaned_data["warrior"])
        try:
            battles.tap(actor, fixture, form.cleaned_data["token"], event, form.seen)
        except Refused as error:
            refusal = refusal_context(request, error, form)
        else:
            return _show(request, actor, fixture, "pad", returning=True)
    sides = _able(section, partial(Feat, section.scenario)) if section.scenario in OBJECTIVES else []
    sides = [side for side in sides if side[1]]
    return unfinished(_show(request, actor, fixture, "feat", sides=sides, **_picker(section, form), **refusal))


@tap_view(Need.PLAY)
@require_POST
def remove(request: HttpRequest, actor: Actor, pk: int, tap: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    battles.remove(actor, fixture, tap)
    return _show(request, actor, fixture, "pad")


@tap_view(Need.PLAY)
@require_POST
def old_wounds(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    battles.roll_old_wounds(actor, fixture)
    return redirect(fixture) if "from_match" in request.POST else _show(request, actor, fixture, "pad")


@tap_view(Need.PLAY)
def injury(request: HttpRequest, actor: Actor, pk: int, tap: int) -> HttpResponse:
    fixture = load_own_fixture(actor, pk)
    refusal = {}
    if request.method == "POST":
        if not (form := ReplyForm(request.POST)).is_valid():
            raise BadRequest
        try:
            battles.give_injury(actor, fixture, tap, form.reply, bare=bool(form.cleaned_data["result"]))
        except Refused as error:
            refusal = refusal_context(request, error)
    draft = open_draft(fixture)
    logged = next((line for line in BattleSection.of(draft).log if line.tap.pk == tap), None)
    if logged is None or logged.casualty is None or logged.progress is None:
        return _show(request, actor, fixture, "pad", draft=draft, **refusal)
    asked = prompt(logged.progress, logged.casualty.books.band)
    context = {"logged": logged, "prompt": asked, "ways": draft.ways, **refusal}
    return _show(request, actor, fixture, "injury", draft=draft, here=request.path, **context)


def match_note(request: HttpRequest, actor: Actor, fixture: Fixture) -> str:
    """Show who is in a battle before it, and the way to what follows after it."""
    report = fixture.report
    context = dict[str, Any](fixture=fixture)
    if report.status == Status.SETTLED:
        last = ((competitor, last_match(competitor)) for competitor in fixture.competitors)
        context["own"] = [warband for warband, match in last if match and match.revision.fixture_id == fixture.pk]
    elif report.is_editable and (actor.reports_on(fixture) or actor.audits):
        draft = open_draft(fixture)
        context |= {"section": MusterSection.of(draft), "draft": draft, "may_edit": actor.may_draft(fixture)}
    return render_to_string("warbands/match_note.html", context, request)

"""Shows each fixture's referee wherever fixtures are listed, and changes him in place."""

from collections.abc import Mapping, Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.gates import is_htmx
from leagues.access import Actor, Need
from leagues.errors import Refused
from leagues.forms.stale import STALE, guard
from leagues.models import Fixture
from leagues.views.editing import form_alone, locked_on_post
from leagues.views.gates import go_back, league_view, load_fixture
from referees.assignments.clashes import clashes
from referees.forms.corps import AssignmentForm
from referees.models import Departure
from referees.queries import assigned_to
from referees.report import sheet
from referees.services import assignments


def fixture_notes(
    request: HttpRequest, actor: Actor, fixtures: Sequence[Fixture], **outcome: object
) -> Mapping[int, str]:
    corps = actor.league.referees.in_bulk()
    active = [referee for referee in corps.values() if referee.is_active]
    assigned = assigned_to(fixtures)
    watched = {fixture.round for fixture in fixtures if fixture.report.is_editable and fixture.pk in assigned}
    clashing = {clash.fixture.pk: clash.words for clash in clashes(actor.league, watched)}
    notes = {}
    for fixture in fixtures:
        filed_as = fixture.report.filed
        if fixture.report.is_cancelled or (filed_as and (filed_as.is_forfeit or filed_as.is_imported)):
            notes[fixture.pk] = ""
            continue
        referee = sheet.referee_in(filed_as) if filed_as else assigned.get(fixture.pk)
        drafted = fixture.report.values.get("referee") if fixture.report.is_editable else None
        context = {
            "draft_differs": drafted not in (None, str(referee or "")),
            "fixture": fixture,
            "assigned": referee or "",
            "chosen": corps.get(referee or 0),
            "clash": clashing.get(fixture.pk),
            "referee": corps.get(referee or 0),
            "choices": active if fixture.report.is_editable else [],
        }
        notes[fixture.pk] = render_to_string("referees/assignment.html", context | outcome, request)
    return notes


@league_view(Need.COMMISSION)
@require_POST
@locked_on_post
def assign(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_fixture(actor, pk)
    error = ""
    initial = {"referee": assigned_to([fixture]).get(pk)}
    form = guard(AssignmentForm(actor.league, request.POST, initial=initial))
    if form.has_error("referee", STALE):
        if not is_htmx(request):
            return form_alone(request, form, fixture)
        wanted = next((row for row in actor.league.referees.all() if str(row.pk) == form["referee"].data), None)
        refused = {"is_stale": True, "chosen": wanted, "error": form.errors["referee"][-1]}
        return HttpResponse(fixture_notes(request, actor, [fixture], **refused)[pk])
    try:
        if not form.is_valid():
            raise Refused(_("That referee is not in this league."))
        assignments.assign(actor, fixture, form.cleaned_data["referee"])
    except Refused as refusal:
        if not is_htmx(request):
            raise
        error = str(refusal)
    if is_htmx(request):
        return HttpResponse(fixture_notes(request, actor, [fixture], saved=not error, error=error)[pk])
    return redirect(fixture) if "alone" in request.POST else go_back(request, actor.league)


@league_view(Need.COMMISSION)
@require_POST
def dismiss_departure(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    assignments.dismiss(actor, get_object_or_404(Departure, referee__league=actor.league, pk=pk))
    return go_back(request, actor.league)

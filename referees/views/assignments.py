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
from referees.models import SWITCH_KEY, Departure
from referees.queries import postings, referee_of
from referees.services import assignments


def fixture_notes(
    request: HttpRequest, actor: Actor, fixtures: Sequence[Fixture], **outcome: object
) -> Mapping[int, str]:
    corps = actor.league.referees.in_bulk()
    posted = postings(fixtures)
    watched = {row.round for row in fixtures if not posted[row.pk].is_fixed and posted[row.pk].referee(corps)}
    clashing = {clash.fixture_id: clash for clash in clashes(actor.league, watched, corps)}
    is_switched_off = SWITCH_KEY in actor.league.switched_off  # Only a match under way has one then.
    notes = {}
    for fixture in fixtures:
        filed_as = fixture.report.filed
        if fixture.report.is_cancelled or (filed_as and (filed_as.is_forfeit or filed_as.is_imported)):
            notes[fixture.pk] = ""
            continue
        posting, clash = posted[fixture.pk], clashing.get(fixture.pk)
        referee, assigned = posting.referee(corps), corps.get(posting.assigned or 0)
        is_fixed = posting.is_fixed or is_switched_off
        context = {
            "instead_of": assigned if assigned != referee and not filed_as else None,
            "fixture": fixture,
            "assigned": referee.pk if referee else "",
            "chosen": referee,
            "clash": clash and clash.words_for(fixture),
            "referee": referee,
            "choices": [] if is_fixed else [row for row in corps.values() if row.is_active or row == referee],
        }
        notes[fixture.pk] = render_to_string("referees/assignment.html", context | outcome, request)
    return notes


@league_view(Need.COMMISSION)
@require_POST
@locked_on_post
def assign(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_fixture(actor, pk)
    error = ""
    holder = referee_of(fixture)
    initial = {"referee": holder.pk if holder else None}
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

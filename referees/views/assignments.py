"""Each fixture's referee, shown wherever fixtures are, and changed in place."""

from collections.abc import Mapping, Sequence

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.gates import is_htmx
from leagues.access import Actor, Need, go_back, league_view, load_fixture
from leagues.drafts import Sheet
from leagues.models import Fixture
from leagues.services.writing import Refused
from referees import sheet
from referees.clashes import clashes
from referees.loading import assigned_to, corps_of
from referees.models import Departure
from referees.services import assignments


def fixture_notes(
    request: HttpRequest, actor: Actor, fixtures: Sequence[Fixture], **outcome: object
) -> Mapping[int, str]:
    corps = {referee.pk: referee for referee in corps_of(actor.league)}
    active = [referee for referee in corps.values() if referee.is_active]
    assigned = assigned_to(fixtures)
    watched = {each.round for each in fixtures if actor.commissions and each.report.is_editable and each.pk in assigned}
    clashing = {each.fixture.pk: each.words for each in clashes(actor.league, watched)}
    notes = {}
    shared = {"league": actor.league, "csrf_token": get_token(request) if actor.commissions else "", **outcome}
    for fixture in fixtures:
        filed_as = fixture.report.filed
        if fixture.report.is_cancelled or (filed_as and (filed_as.is_forfeit or filed_as.is_imported)):
            notes[fixture.pk] = ""
            continue
        referee = assigned.get(fixture.pk)
        if revision := fixture.report.filed:
            filed = sheet.read(Sheet.of(revision))
            referee = filed.referee if filed else None
        drafted = fixture.report.values.get("referee") if actor.commissions and fixture.report.is_editable else None
        context = {
            "draft_differs": drafted not in (None, str(referee or "")),
            "fixture": fixture,
            "clash": clashing.get(fixture.pk),
            "referee": corps.get(referee or 0),
            "choices": active if actor.commissions and fixture.report.is_editable else [],
        }
        notes[fixture.pk] = render_to_string("referees/assignment.html", context | shared)
    return notes


@league_view(Need.COMMISSION)
@require_POST
def assign(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture, error = load_fixture(actor, pk), ""
    corps = {"": None, **{str(referee.pk): referee for referee in actor.league.referees.all()}}
    try:
        if (choice := request.POST.get("referee", "")) not in corps:
            raise Refused(_("That referee is not in this league."))
        assignments.assign(actor, fixture, corps[choice])
    except Refused as refusal:
        if not is_htmx(request):
            raise
        error = str(refusal)
    if is_htmx(request):
        return HttpResponse(fixture_notes(request, actor, [fixture], saved=not error, error=error)[pk])
    return go_back(request, actor.league)


@league_view(Need.COMMISSION)
@require_POST
def dismiss_departure(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    assignments.dismiss(actor, get_object_or_404(Departure, referee__league=actor.league, pk=pk))
    return go_back(request, actor.league)

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from accounts.gates import is_htmx
from leagues.access import Actor, Need
from leagues.models import Fixture
from leagues.views.gates import league_view, load_fixture
from shootout.report.section import ShootoutSection, is_forbidden
from shootout.services.agreement import agree


def _note(request: HttpRequest, actor: Actor, fixture: Fixture) -> tuple[str, str]:
    """Return a fingerprint of the agreement, and the note as HTML."""
    given = {word.competitor_id: word for word in fixture.agreements.select_related("author")}
    is_open = fixture.report.is_editable and not fixture.report.started_at
    fingerprint = ".".join(map(str, [int(is_open), *sorted(given)]))
    context = {
        "fixture": fixture,
        "teams": [(team, given.get(team.pk), is_open and actor.manages(team)) for team in fixture.competitors],
        "both": len(given) == len(fixture.competitors),
        "is_ticked": ShootoutSection.is_arranged(fixture),
        "is_open": is_open,
        "may_print": ShootoutSection.switch not in actor.league.switched_off or actor.plays,
        "may_report": actor.reports_on(fixture),
        "fingerprint": fingerprint,
    }
    return fingerprint, render_to_string("shootout/agreement.html", context, request)


def match_note(request: HttpRequest, actor: Actor, fixture: Fixture) -> str:
    return _note(request, actor, fixture)[1] if fixture.report.is_editable and not is_forbidden(fixture) else ""


@league_view(Need.READ, to_post=Need.PLAY)
@never_cache
def agreement(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_fixture(actor, pk)
    if request.method == "POST":
        team = {str(competitor.pk): competitor for competitor in fixture.competitors}.get(request.POST.get("team", ""))
        if team is None:
            raise BadRequest
        agree(actor, fixture, team, agrees="withdraw" not in request.POST)
    if not is_htmx(request):
        return redirect(fixture)
    fingerprint, note = _note(request, actor, fixture)
    return HttpResponse(status=204) if request.GET.get("stamp") == fingerprint else HttpResponse(note)

"""Every entry of a league, and the check that the pages agree with them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.access import Actor, Need
from leagues.display.trail import spreadsheet_rows, trail
from leagues.forms.entries import EntryFilter
from leagues.services.audit import verify_league
from leagues.utils.spreadsheets import csv_response
from leagues.views.gates import league_view
from leagues.views.progress import long_work
from ledger.models import Cause
from ledger.registry import wordings
from ledger.verify import seal_differences


@league_view(Need.AUDIT)
@long_work
def audit(request: HttpRequest, actor: Actor) -> HttpResponse:
    league = actor.league
    used = league.entries.order_by().values_list("kind", flat=True).distinct()
    form = EntryFilter(league, [wordings[key] for key in used], request.GET)
    entries = form.narrow(league.entries.all())
    if request.GET.get("format") == "csv" and form.is_usable:
        return csv_response(f"{league.slug}.csv", spreadsheet_rows(league, entries, {}))
    context = {
        "filter": form,
        "trail": trail(request, league, entries.order_by("-id")),
        "adjustments": league.entries.filter(cause=Cause.ADJUSTMENT).count(),
        "tab": "audit",
    }
    if request.method == "POST":
        context |= {"verified": True, "differences": seal_differences() + verify_league(league)}
    return render(request, "leagues/audit.html", context)

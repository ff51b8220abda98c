"""A league's whole history, and the check that the pages agree with its ledger."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.access import Actor, Need
from leagues.display.history import history
from leagues.exports.history import history_sheet
from leagues.forms.history import HistoryFilter
from leagues.forms.past import PastForm
from leagues.services.audit import verify_league
from leagues.utils.spreadsheets import csv_response
from leagues.views.gates import league_view
from leagues.views.progress import long_work
from ledger.models import Cause
from ledger.verify import seal_differences


@league_view(Need.AUDIT)
@long_work
def audit(request: HttpRequest, actor: Actor) -> HttpResponse:
    league = actor.league
    form = HistoryFilter(league, request.GET)
    tables = [(f"season:{season.pk}", season.name) for season in form.seasons]
    past = PastForm(league, [(_("Table"), tables), *form.with_careers], request.GET if "of" in request.GET else None)
    if past.is_valid():
        key, pk = past.cleaned_data["of"].split(":")
        day = {name: str(past.cleaned_data[name]) for name in ("on", "reading")}
        return redirect(reverse(f"past_{key}", args=[league.slug, pk], query=day))
    if request.GET.get("format") == "csv" and form.is_usable:
        return csv_response(f"{league.slug}.csv", history_sheet(league, form.entries, form.rows, form.people))
    context = {
        "filter": form,
        "past": past,
        "history": history(form, request.GET.get("page")),
        "adjustments": league.entries.filter(cause=Cause.ADJUSTMENT).count(),
        "tab": "audit",
    }
    if request.method == "POST":
        context |= {"verified": True, "differences": seal_differences() + verify_league(league)}
    return render(request, "leagues/audit.html", context)

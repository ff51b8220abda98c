"""One referee: his career, and what a commissioner can do about it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _

from leagues.access import Actor, Need, league_view
from leagues.forms.base import refusals_on
from leagues.forms.entries import EntryFilter
from leagues.models.reports import EDITABLE
from leagues.spreadsheets import csv_response
from leagues.trail import spreadsheet_rows, traced, trail
from ledger.registry import kinds
from referees.career import outings, xp_chart
from referees.fairness import fairness
from referees.forms import AdjustmentForm, MoveForm, RaceForm, RenameForm
from referees.models import Referee
from referees.rules.advances import THRESHOLDS
from referees.services import corps


@league_view(Need.READ)
def career(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    league = actor.league
    referee = get_object_or_404(league.referees, pk=pk)
    entries = league.entries.filter(subject_type="referee", subject_id=pk)
    whole = list(entries.standing().select_related("revision"))
    form = EntryFilter(league, [kind for key, kind in kinds.items() if key.startswith("referee.")], request.GET)
    chosen = form.narrow(entries)
    if request.GET.get("format") == "csv" and form.is_valid():
        turns = {"turns_near": _("Turns near the ball"), "turns": _("Turns on duty")}
        return csv_response(f"{slugify(referee.name) or pk}.csv", spreadsheet_rows(league, chosen, turns))
    standing = list(traced(form.narrow(entries.standing(), ignoring=["kind"])))
    context = {
        "referee": referee,
        "came_from": _if_readable(actor, referee.came_from),
        "went_to": _if_readable(actor, Referee.objects.filter(came_from=referee).first()),
        "coming": league.fixtures.filter(assignment__referee=referee, report__status__in=EDITABLE).with_details(),
        "chart": xp_chart(whole, THRESHOLDS[league.corps_rules.thresholds]),
        "filter": form,
        "outings": outings(standing),
        "fairness": fairness(referee, standing),
        "trail": trail(request, league, chosen.order_by("-happened_at", "-id")),
        "tab": "corps",
    }
    return render(request, "referees/career.html", context)


def _if_readable(actor: Actor, other: Referee | None) -> Referee | None:
    """A private league is not named to those who cannot read it."""
    return other if other and Actor.of(actor.user, other.league).reads else None


@league_view(Need.COMMISSION)
def manage(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    referee = get_object_or_404(actor.league.referees, pk=pk)
    destinations = corps.destinations(actor, referee)

    def data(action: str) -> Any:
        return request.POST if action in request.POST else None

    rename = RenameForm(data("rename"), initial={"name": referee.name})
    race = RaceForm(data("correct"), initial={"race": referee.race_key})
    adjustment = AdjustmentForm(data("adjust"))
    move = MoveForm(destinations, data("move"), initial={"name": referee.name})
    if rename.is_valid():
        with refusals_on(rename):
            corps.rename(actor, referee, **rename.cleaned_data)
            return redirect(referee)
    if race.is_valid():
        with refusals_on(race):
            corps.correct_race(actor, referee, **race.cleaned_data)
            return redirect(referee)
    if adjustment.is_valid():
        with refusals_on(adjustment):
            corps.adjust_xp(actor, referee, **adjustment.cleaned_data)
            messages.success(request, _("Adjustment recorded."))
            return redirect(referee)
    if move.is_valid():
        with refusals_on(move):
            arrived = corps.move(actor, referee, move.cleaned_data["league"], move.cleaned_data["name"])
            messages.success(request, _("%(name)s has joined the corps.") % {"name": arrived})
            return redirect(arrived)
    forms = {"rename": rename, "race": race, "adjustment": adjustment, "move": move}
    context = {
        "referee": referee,
        "has_destination": destinations.exists(),
        "untried": corps.is_untried(referee),
        "tab": "corps",
    }
    return render(request, "referees/manage.html", context | forms)

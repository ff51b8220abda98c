"""Drawing a season, and drawing its play-offs."""

import re
from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues import limits
from leagues.access import Actor, Need
from leagues.errors import Refused
from leagues.forms.base import posted, refusals_on
from leagues.forms.season import DrawForm, PlacingForm, PlayOffsForm
from leagues.models import League
from leagues.models.reports import EDITABLE
from leagues.seasons.table import Table
from leagues.services import calendar, playoffs, seasons
from leagues.services.writing import require_new_name
from leagues.views.deadlines import remark_if_past
from leagues.views.gates import league_view
from leagues.views.seasons import load_season

CUTS = (1, 2, 3, 4, 6, 8, 12, 16, 32, limits.ENTRANTS)
USUAL_FIELD = 4


def _next_name(league: League) -> str:
    """The current season's, with each of its numbers one higher."""
    names = list(league.seasons.values_list("name", flat=True))
    following = re.sub(r"[0-9]+", lambda found: str(int(found[0]) + 1).zfill(len(found[0])), "".join(names[:1]))
    return following if names and following not in names else _("Season %(number)s") % {"number": len(names) + 1}


@league_view(Need.COMMISSION)
def draw(request: HttpRequest, actor: Actor) -> HttpResponse:
    league = actor.league
    initial = {
        "name": _next_name(league),
        "first_deadline": league.today() + timedelta(days=14),
    }
    form, placing = DrawForm(league, posted(request), initial=initial), None
    goes_on = "back" not in request.POST
    if goes_on and form.is_valid() and form.needs_placing:
        with refusals_on(form):
            require_new_name(form.cleaned_data["name"], league.seasons.values_list("name", flat=True))
            seasons.check_entry(len(form.cleaned_data["competitors"]), form.cleaned_data["divisions"])
            placing = PlacingForm(league, form.cleaned_data, request.POST if "placed" in request.POST else None)
    if goes_on and form.is_valid() and (placing is None or placing.is_valid()):
        with refusals_on(placing or form):
            data = form.cleaned_data
            timing = data["first_deadline"], data["days_per_round"]
            seasons.draw_season(actor, data["name"], list(data["competitors"]), *timing, form.shape(placing))
            remark_if_past(request, league, data["first_deadline"])
            return redirect("fixtures", league.slug)
    context = {
        "form": form,
        "placing": placing,
        "unfinished": league.fixtures.filter(report__status__in=EDITABLE).exists(),
        "enough": league.competitors.count() >= 2,
        "tab": "fixtures",
    }
    return render(request, "leagues/placing.html" if placing else "leagues/draw.html", context)


@league_view(Need.COMMISSION)
@require_POST
def undo_draw(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    if season := actor.league.seasons.filter(pk=pk).first():
        seasons.undo_draw(actor, season)
    return redirect("fixtures", actor.league.slug)


@league_view(Need.COMMISSION)
def play_offs(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    season = load_season(actor, pk)
    if season.brackets.exists():
        messages.warning(request, _("This season already has its knock-out."))
        return redirect(season)
    if season.closed_at:
        raise Refused(_("This season is closed. A commissioner can reopen it."))
    table = Table(actor.league, season)
    divided = len(table.groups) > 1
    apart = divided and "apart" in request.GET
    shared = divided and not apart
    largest = max(len(group.rows) for group in table.groups)
    cuts = {str(cut): cut for cut in sorted({min(cut, largest) for cut in CUTS}) if cut > 1 or shared}
    cut = cuts.get(request.GET.get("each", ""), min(max(USUAL_FIELD // len(table.groups), 2), largest))
    state = playoffs.fingerprint(table)
    if is_stale := request.POST.get("stamp", state) != state:
        messages.error(request, _("The table has changed since this page was shown. Check the seeds again."))
    form = PlayOffsForm(table, playoffs.qualifiers(table, cut, apart=apart), None if is_stale else posted(request))
    if form.is_valid():
        with refusals_on(form):
            options = {name: form.cleaned_data[name] for name in ("first_deadline", "third_place", "anyway")}
            playoffs.draw(actor, season, form.values("seed"), apart=apart, **options)
            remark_if_past(request, actor.league, options["first_deadline"])
            return redirect(season)
    context = {
        "season": season,
        "form": form,
        "cuts": cuts.values(),
        "cut": cut,
        "stamp": state,
        "divided": divided,
        "apart": apart,
        "level_at_cut": any(len(group.rows) > cut and group.rows[cut].place <= cut for group in table.groups),
        "unfinished": calendar.unfinished(season).count(),
        "tab": "fixtures",
    }
    return render(request, "leagues/play_offs.html", context)

"""The table, the fixtures and the draw."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues.access import Actor, Need, league_view
from leagues.forms.base import posted, refusals_on
from leagues.forms.season import DeadlineForm, DrawForm
from leagues.models import Fixture, Round, Season
from leagues.models.reports import EDITABLE
from leagues.services import seasons as services
from leagues.table import standings


def current_round(season: Season) -> Round:
    """The first round still to play whose deadline is ahead; failing that, the first unfinished, or the last."""
    rounds = list(
        season.rounds.annotate(to_play=Count("fixtures", filter=Q(fixtures__report__status__in=EDITABLE))).order_by(
            "number"
        )
    )
    unfinished = [each for each in rounds if each.to_play]
    today = season.league.today()
    return next((each for each in unfinished if each.deadline >= today), unfinished[0] if unfinished else rounds[-1])


def with_notes(request: HttpRequest, actor: Actor, fixtures: Iterable[Fixture]) -> list[tuple[Fixture, list[str]]]:
    """Each fixture with what the game adds to it, such as its referee."""
    fixtures = list(fixtures)
    notes = [provider(request, actor, fixtures) for provider in actor.league.game.fixture_notes]
    return [(fixture, [each[fixture.pk] for each in notes if fixture.pk in each]) for fixture in fixtures]


def _seasons(request: HttpRequest, actor: Actor) -> dict[str, Any]:
    seasons = {str(season.pk): season for season in actor.league.seasons.all()}
    wanted = request.GET.get("season") or next(iter(seasons), None)
    if wanted and wanted not in seasons:
        raise Http404
    return {"seasons": list(seasons.values()), "season": seasons[wanted] if wanted else None}


@league_view(Need.READ)
def table(request: HttpRequest, actor: Actor) -> HttpResponse:
    league, context = actor.league, _seasons(request, actor)
    if season := context["season"]:
        labels = {column.key: column.label for column in league.game.columns}
        context["rows"] = standings(league, season)
        context["tie_breaks"] = [labels[key] for key in league.game.tie_breaks(league)]
    return render(request, "leagues/table.html", {**context, "tab": "table"})


@league_view(Need.READ)
def fixtures(request: HttpRequest, actor: Actor) -> HttpResponse:
    context = _seasons(request, actor)
    if (season := context["season"]) is None:
        return render(request, "leagues/fixtures.html", {"tab": "fixtures"})
    rounds = {str(each.number): each for each in season.rounds.all()}
    wanted = request.GET.get("round")
    if wanted and wanted not in rounds:
        raise Http404
    round_ = rounds[wanted] if wanted else current_round(season)
    return _round_page(request, actor, round_, DeadlineForm(initial={"deadline": round_.deadline}))


def _round_page(request: HttpRequest, actor: Actor, round_: Round, form: DeadlineForm) -> HttpResponse:
    season = round_.season
    context = {
        "seasons": actor.league.seasons.all(),
        "season": season,
        "rounds": season.rounds.all(),
        "round": round_,
        "fixtures": with_notes(request, actor, actor.league.fixtures.filter(round=round_).with_details()),
        "byes": season.entrants.exclude(competitor__sides__fixture__round=round_).select_related("competitor"),
        "form": form,
        "may_undo": actor.commissions and not services.has_begun(season),
        "tab": "fixtures",
    }
    return render(request, "leagues/fixtures.html", context)


def round_url(slug: str, round_: Round) -> str:
    return reverse("fixtures", args=[slug], query={"season": round_.season_id, "round": round_.number})


@league_view(Need.COMMISSION)
@require_POST
def deadline(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    round_ = get_object_or_404(Round, season__league=actor.league, pk=pk)
    form = DeadlineForm(request.POST)
    if not form.is_valid():
        return _round_page(request, actor, round_, form)
    services.set_deadline(actor, round_, form.cleaned_data["deadline"])
    messages.success(request, _("Deadline saved."))
    deadlines = list(round_.season.rounds.values_list("deadline", flat=True))
    if deadlines != sorted(deadlines):
        messages.warning(request, _("The season’s deadlines are no longer in the order of its rounds."))
    return redirect(round_url(actor.league.slug, round_))


@league_view(Need.COMMISSION)
def draw(request: HttpRequest, actor: Actor) -> HttpResponse:
    league = actor.league
    initial = {
        "name": _("Season %(number)s") % {"number": league.seasons.count() + 1},
        "first_deadline": league.today() + timedelta(days=14),
    }
    form = DrawForm(league, posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            services.draw_season(actor, **{**form.cleaned_data, "competitors": list(form.cleaned_data["competitors"])})
            return redirect("fixtures", league.slug)
    unfinished = league.fixtures.filter(report__status__in=EDITABLE).exists()
    context = {"form": form, "unfinished": unfinished, "enough": league.competitors.count() >= 2, "tab": "fixtures"}
    return render(request, "leagues/draw.html", context)


@league_view(Need.COMMISSION)
@require_POST
def undo_draw(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    if season := actor.league.seasons.filter(pk=pk).first():
        services.undo_draw(actor, season)
    return redirect("fixtures", actor.league.slug)

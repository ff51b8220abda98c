"""A season as everyone reads it: its table, its brackets and its fixtures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues.access import Actor, Need
from leagues.display.positions import positions
from leagues.forms.season import DeadlineForm
from leagues.models import Bye, Entrant, Fixture, Format, Round, Season, Stage, Status
from leagues.models.reports import EDITABLE
from leagues.page_cache import cached_page
from leagues.plugins import parts_of
from leagues.queries import entrants_of, fixtures_of_round
from leagues.rules.knockout import rounds_for
from leagues.rules.standings import Outcome
from leagues.seasons import honours
from leagues.seasons.brackets import trees
from leagues.seasons.table import Table
from leagues.seasons.terms import bonus_words
from leagues.services import seasons as services
from leagues.services.fixtures import open_stages
from leagues.services.swiss import next_round
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view

Noted = tuple[Fixture, list[str]]


def rounds_of(season: Season) -> list[Any]:
    """Each with its `size`, how many of its fixtures are `to_play`, and how many are `held`, not cancelled."""
    to_play = Count("fixtures", filter=Q(fixtures__report__status__in=EDITABLE))
    held = Count("fixtures", filter=~Q(fixtures__report__status=Status.CANCELLED))
    return list(season.rounds.annotate(to_play=to_play, held=held, size=Count("fixtures")).order_by("number"))


def current_round(season: Season) -> Round:
    """The first round still to play whose deadline is ahead; failing that, the first unfinished, or the last begun."""
    rounds = rounds_of(season)
    is_open = season.format == Format.OPEN and not season.closed_at and rounds[-1].to_final is None
    unfinished = [each for each in rounds if each.to_play or is_open]
    begun, today = [each for each in rounds if each.held] or rounds[:1], season.league.today()
    overdue = [each for each in rounds if each.to_play]
    fallback: Round = overdue[0] if overdue else begun[-1]
    return next((each for each in unfinished if each.deadline >= today), fallback)


def with_notes(request: HttpRequest, actor: Actor, fixtures: Iterable[Fixture]) -> list[Noted]:
    """Each fixture with what the game adds to it, such as its referee."""
    fixtures = list(fixtures)
    notes = [provider(request, actor, fixtures) for provider in parts_of(actor.league).fixture_notes]
    return [(fixture, [each[fixture.pk] for each in notes if fixture.pk in each]) for fixture in fixtures]


def load_season(actor: Actor, pk: int) -> Season:
    return get_object_or_404(actor.league.seasons, pk=pk)


def load_round(actor: Actor, pk: int) -> Round:
    round_ = get_object_or_404(Round.objects.select_related("season"), season__league=actor.league, pk=pk)
    round_.season.league = actor.league
    return round_


def _seasons(request: HttpRequest, actor: Actor) -> dict[str, Any]:
    seasons = {str(season.pk): season for season in list(actor.league.seasons.all())}
    wanted = request.GET.get("season") or next(iter(seasons), None)
    if wanted and wanted not in seasons:
        raise Http404
    return {"seasons": list(seasons.values()), "season": seasons[wanted] if wanted else None}


@league_view(Need.READ)
@cached_page
def table(request: HttpRequest, actor: Actor) -> HttpResponse:
    league, context = actor.league, _seasons(request, actor)
    if season := context["season"]:
        table = Table(league, season)
        steps = list(table.places_over_time())
        context |= {
            "groups": [(group, positions(group, steps)) for group in table.groups] if season.has_table else [],
            "trees": trees(table),
            "honours": honours.held(table),
            "tie_breaks": [table.labels[key] for key in table.tie_breaks],
            "showdowns": [
                (each, *(season.scoring.for_outcome(outcome, key) for outcome in (Outcome.WIN, Outcome.LOSS)))
                for key, each in league.game.showdowns.items()
                if not season.scoring.terms(key).forbidden
            ],
            "bonuses": list(map(bonus_words, season.scoring.bonuses)),
        }
    return render(request, "leagues/table.html", {**context, "tab": "table"})


@league_view(Need.READ)
@cached_page
def fixtures(request: HttpRequest, actor: Actor) -> HttpResponse:
    context = _seasons(request, actor)
    if (season := context["season"]) is None:
        return render(request, "leagues/fixtures.html", {"tab": "fixtures"})
    rounds = {str(each.number): each for each in rounds_of(season)}
    wanted = request.GET.get("round")
    if wanted and wanted not in rounds:
        raise Http404
    round_ = rounds[wanted] if wanted else current_round(season)
    return _round_page(request, actor, round_, DeadlineForm(round_))


def _round_page(request: HttpRequest, actor: Actor, round_: Round, form: DeadlineForm) -> HttpResponse:
    season = round_.season
    noted = with_notes(request, actor, fixtures_of_round(actor.league, round_.pk))
    entrants = sorted(entrants_of(season), key=lambda each: each.division_id or 0)
    context = {
        "seasons": list(actor.league.seasons.all()),
        "season": season,
        "rounds": rounds_of(season),
        "round": round_,
        "fixtures": noted,
        "divisions": _by_division(noted, entrants),
        **_resting(round_, [fixture for fixture, _notes in noted], entrants),
        "to_pair": next_round(season),
        "stages": open_stages(season, commissions=False),
        "commissioner_stages": open_stages(season, commissions=True),
        "form": form,
        "tab": "fixtures",
    }
    return render(request, "leagues/fixtures.html", context)


def _by_division(noted: Sequence[Noted], entrants: Sequence[Entrant]) -> list[tuple[str, list[Noted]]]:
    names = {each.competitor_id: str(each.division or "") for each in entrants}
    groups: dict[str, list[Noted]] = defaultdict(list, {name: [] for name in names.values()})
    for each in noted:
        own = {names[competitor.pk] for competitor in each[0].competitors}
        groups[own.pop() if len(own) == 1 else _("Between divisions")].append(each)
    return [(name, group) for name, group in groups.items() if group]


def _byes(round_: int) -> list[int]:
    return list(Bye.objects.standing().filter(round=round_).values_list("entrant", flat=True))


def _resting(round_: Round, fixtures: Sequence[Fixture], entrants: Sequence[Entrant]) -> dict[str, list[Entrant]]:
    """Those who have no match in the round, by why."""
    byes = set(_byes(round_.pk) if round_.season.format == Format.SWISS else ())
    walkovers, idle = set[int](), set[int]()
    if round_.to_final is not None:
        for tie in round_.ties.select_related("bracket"):
            is_first = tie.to_final + 1 == rounds_for(len(tie.bracket.seeds))
            (byes if is_first else walkovers).add(tie.walkover or 0)
    elif round_.season.format in services.ALL_PLAY_ALL and fixtures:
        playing = {each.pk for fixture in fixtures if fixture.stage == Stage.LEAGUE for each in fixture.competitors}
        free = [each for each in entrants if each.competitor_id not in playing and not each.withdrawn]
        sizes = Counter(each.division_id for each in free)
        for each in free:
            (byes if sizes[each.division_id] == 1 else idle).add(each.pk)
    found = {"byes": byes, "walkovers": walkovers, "idle": idle}
    return {why: [each for each in entrants if each.pk in them] for why, them in found.items()}


def round_url(slug: str, round_: Round) -> str:
    return reverse("fixtures", args=[slug], query={"season": round_.season_id, "round": round_.number})


@league_view(Need.COMMISSION)
@require_POST
@locked_on_post
def deadline(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    round_ = load_round(actor, pk)
    form = DeadlineForm(round_, request.POST)
    if not form.is_valid():
        return _round_page(request, actor, round_, form)
    services.set_deadline(actor, round_, form.cleaned_data["deadline"])
    messages.success(request, _("Deadline saved."))
    deadlines = list(round_.season.rounds.values_list("deadline", flat=True))
    if deadlines != sorted(deadlines):
        messages.warning(request, _("The season’s deadlines are no longer in the order of its rounds."))
    return redirect(round_url(actor.league.slug, round_))

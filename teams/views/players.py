from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from leagues import limits
from leagues.access import Actor, Need, require
from leagues.display.chart import climb
from leagues.display.trail import trail_of
from leagues.forms.actions import Actions
from leagues.models import Season
from leagues.page_cache import cached_page
from leagues.reports.between_matches import awaited_match
from leagues.reports.sheets import Ways
from leagues.views.gates import league_view
from ledger.models import Cause
from teams.display import careers
from teams.entries import kinds
from teams.forms.advancement import Advancement
from teams.forms.market import add_undo
from teams.models import Player
from teams.services.advancements import may_advance
from teams.terms import TITLES
from teams.views.gates import require_players

CHART_LINES = (5, 10, 20, 40, 80, 160)


def load_player(actor: Actor, pk: int) -> Player:
    players = Player.objects.exclude(position_key="").select_related("team")
    return get_object_or_404(players, team__league=actor.league, pk=pk)


@league_view(Need.READ, to_post=Need.PLAY)
@cached_page
def player(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    player = load_player(actor, pk)
    actions = Actions(request, Ways.of(actor.league))
    may_manage = actor.manages(player.team)
    require(may_manage or request.method != "POST")
    entries = actor.league.entries.filter(subject_type="player", subject_id=pk)
    standing = list(entries.standing().select_related("revision").order_by("happened_at", "pk"))
    outings = careers.outings(player, standing)
    figures = careers.figures(standing, sum(outing.played for outing in outings))
    earning = [entry for entry in standing if entry.amount and (entry.revision or entry.cause == Cause.ADJUSTMENT)]
    context = {
        "player": player,
        "title": TITLES[min(player.advances, len(TITLES) - 1)],
        "figures": [(label, figures[key]) for key, label in careers.FIGURES.items()]
        + [figure for addition in careers.additions_in(actor.league) for figure in addition.figures(standing)],
        "outings": outings,
        "chart": climb(
            ((entry, entry.revision.fixture_id if entry.revision else None) for entry in earning),
            player.team.edition.advancing.levels or CHART_LINES,
        ),
        "trail": trail_of(request, actor.league, player),
        "tab": "teams",
    }
    if may_manage and may_advance(player) and not awaited_match(player.team):
        undo, moves = add_undo(actions, actor, player.team)
        his = [
            line for line in moves if line.entry.kind in (kinds.ROLLED, kinds.ADVANCED) and line.entry.subject_id == pk
        ]
        context |= {"advancement": Advancement(actions, actor, player), "undo": undo, "moves": his}
    return actions.answer() or render(request, "teams/player.html", context)


def season_asked(request: HttpRequest, actor: Actor) -> tuple[Season | None, list[Season]]:
    """Return the season asked for, or None for all, and the seasons to choose from."""
    seasons = {str(season.pk): season for season in actor.league.seasons.all()}
    wanted = request.GET.get("season", "")
    if wanted and wanted not in seasons:
        raise Http404
    return seasons.get(wanted), list(seasons.values())


@league_view(Need.READ)
@cached_page
def leaders(request: HttpRequest, actor: Actor) -> HttpResponse:
    require_players(actor)
    season, seasons = season_asked(request, actor)
    context = {"boards": careers.leaderboards(actor.league, season), "seasons": seasons, "season": season}
    return render(request, "teams/leaders.html", context | {"tab": "teams"})


@league_view(Need.READ)
@cached_page
def graveyard(request: HttpRequest, actor: Actor) -> HttpResponse:
    require_players(actor)
    page = Paginator(careers.graves(actor.league), limits.PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "teams/graveyard.html", {"page": page, "tab": "teams"})

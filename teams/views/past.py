from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from leagues.access import Actor, Need
from leagues.journal.kinds import ROSTER_RENAMED
from leagues.journal.past import Past
from leagues.models.content import version_at
from leagues.views.gates import league_view
from leagues.views.past import past_page
from teams.models import Team
from teams.models.catalogues import RulesOfTheDay


@league_view(Need.AUDIT)
def past_team(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    teams = Team.objects.filter(league=actor.league).select_related("coach").prefetch_related("players")
    team = get_object_or_404(teams, pk=pk)
    team.league = actor.league

    def rewind(past: Past) -> dict[str, object] | None:
        if not past.rewind_competitor(team):
            return None
        team.rules_of = RulesOfTheDay(version_at(actor.league, past.end))
        players = list(team.players.all())
        past.rewind(players)
        for player in players:
            past.restore(player, ROSTER_RENAMED, "player")
        players.sort(key=lambda player: player.number)
        return {
            "team": team,
            "players": [player for player in players if player.on_books],
            "former": [player for player in players if player.hired and not player.on_books],
        }

    return past_page(request, actor, "teams/past.html", team, {"subject": f"team:{pk}"}, rewind)

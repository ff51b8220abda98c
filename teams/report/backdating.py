"""Say what a date in the past changes in a match's report."""

from datetime import datetime

from django.utils.translation import gettext as _

from leagues.models import Fixture
from teams.models import Player


def backdating(fixture: Fixture, played_at: datetime) -> list[str]:
    if not fixture.league.house_rules.tracks_players:
        return []
    changes = [_("The line-ups are those of that day, and nobody serves a later injury or ban in it.")]
    teams = {team.pk: team for team in fixture.competitors}
    out_since = Player.objects.filter(team__in=list(teams), hired=True, out_since__gt=played_at)
    if names := [f"{player.known_as} ({teams[player.team_id]})" for player in out_since.order_by("team", "number")]:
        changes.append(_("Dead or out since, but available here: %(players)s.") % {"players": ", ".join(names)})
    return changes

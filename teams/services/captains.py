"""A team whose Team Captain is off the roster may name another before its next match."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused
from leagues.reports.between_matches import has_played, last_match
from leagues.services.writing import was_posted
from ledger.history import histories, history
from ledger.models import Cause
from ledger.posting import effect
from teams.entries import kinds
from teams.entries.totals import tally_player
from teams.models import Player, Team
from teams.rules.starters import CAPTAIN_SKILL
from teams.services.dealing import dealing, post_deal


def candidates(team: Team, players: Collection[Player]) -> list[Player]:
    """List who could fill the post, if it is vacant. Until its first match, a team picks him with its roster."""
    if not team.roster.has_captain or any(player.captain for player in players) or not has_played(team):
        return []
    return [player for player in players if player.position.may_captain]


def is_in_time(team: Team) -> bool:
    """Tell whether the team had a captain when its last match began, or has been redrafted since."""
    last = last_match(team)
    if last is None:
        return True
    place = last.place or 0
    careers = histories(team.players.filter(captain=True)).values()
    then = (tally_player([entry for entry in career if entry.position < place]) for career in careers)
    if any(record.captain and not (record.dead or record.left) for record in then):
        return True
    return any(entry.kind == kinds.REDRAFTED and entry.position > place for entry in history(team))


def name_captain(actor: Actor, team: Team, player: Player, batch: str = "") -> None:
    with dealing(actor, team):
        if was_posted(actor.league, batch):
            return
        eligible = candidates(team, list(team.players.on_books()))
        if not eligible:
            raise Refused(_("This team has no Team Captain to name."))
        if not (actor.commissions or is_in_time(team)):
            raise Refused(_("The team has played without a captain, so only a commissioner can name one now."))
        if player not in eligible:
            raise Refused(_("The Team Captain must be one of the team’s players, and not a Big Guy."), "player")
        skills = [] if CAPTAIN_SKILL in player.position.skills else [CAPTAIN_SKILL]
        post_deal(actor, [effect(player, kinds.MADE_CAPTAIN, 0, kinds.Captaincy(skills=skills))], Cause.PURCHASE, batch)

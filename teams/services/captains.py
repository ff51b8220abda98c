"""A team whose Team Captain is off the roster may name another before its next match."""

from collections.abc import Collection

from django.db.models import BigIntegerField, Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused
from leagues.reports.between_matches import has_played
from leagues.services.writing import was_posted
from ledger.models import Cause, Entry
from ledger.posting import effect
from teams.entries import kinds
from teams.entries.closings import last_sequences
from teams.models import Player, Team
from teams.rules.starters import CAPTAIN_SKILL
from teams.services.dealing import dealing, post_deal


def successors(team: Team, players: Collection[Player]) -> list[Player]:
    """List who could fill the post among these players on its books, if it is vacant."""
    if not team.roster.has_captain or any(player.captain for player in players):
        return []
    return [player for player in players if player.position.may_captain]


def candidates(team: Team, players: Collection[Player]) -> list[Player]:
    """Until its first match, a team picks him with its roster."""
    found = successors(team, players)
    return found if found and has_played(team) else []


def in_time() -> Q:
    """For `last_sequences`: whether the team has lost a captain, or been redrafted, since that match began."""
    position = Coalesce("place", "pk", output_field=BigIntegerField())
    since = Entry.objects.standing().alias(at=position).filter(at__gte=OuterRef("place"))
    captains = Player.objects.filter(team=OuterRef(OuterRef("competitor")), captain=True)
    going = (
        Q(kind=kinds.LEFT)
        | Q(kind=kinds.LOYALTY, data__leaves=True)
        | Q(kind=kinds.INJURED, subject_id__in=captains.filter(dead=True).values("pk"))
        | Q(kind=kinds.ADJUSTED, data__figure__in=["dead", "left"])
    )
    losses = since.filter(going, subject_type="player", subject_id__in=captains.values("pk"))
    redrafts = since.filter(kind=kinds.REDRAFTED, subject_type="team", subject_id=OuterRef("competitor"))
    return Q(Exists(losses)) | Q(Exists(redrafts))


def is_in_time(team: Team) -> bool:
    return all(vars(last)["in_time"] for last, _is_closed in last_sequences([team], in_time=in_time()).values())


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

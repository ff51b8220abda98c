"""Some rosters have a team pick its league or its god, which decides its stars and its inducements."""

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused, within_limit
from leagues.models.league import new_token
from leagues.reports.between_matches import has_played, require_settled
from leagues.services.writing import writing
from ledger.models import Cause, Entry
from ledger.posting import effect, post
from teams.entries import kinds
from teams.models import HouseRules, Team

MOST_CHOICES = 100


def must_choose(team: Team) -> bool:
    return bool(team.roster.choices) and not team.chosen_group


def is_for_good(team: Team) -> bool:
    return bool(team.chosen_group) and has_played(team)


def picking(team: Team, key: str) -> Entry:
    if not team.roster.group_of(key):
        raise Refused(_("This roster has no such league or god to pick."), "affiliation")
    return effect(team, kinds.AFFILIATED, 0, kinds.Affiliation(key=key))


def choose(actor: Actor, team: Team, key: str, reason: str = "") -> None:
    """Pick the group that has this key. Once the team has played, only a commissioner changes it, with a reason."""
    require(actor.manages(team))
    with writing(actor.league):
        team.refresh_from_db()
        if not HouseRules.objects.get(league=actor.league).tracks_players:
            raise Refused(_("This league keeps no rosters."))
        picked = picking(team, key)
        if team.roster.group_of(key) == team.chosen_group:
            return
        if team.chosen_group:
            require_settled(team)
        cause = Cause.DECISION
        if is_for_good(team):
            if not actor.commissions:
                raise Refused(_("This team has played, so only a commissioner can change its choice."), "affiliation")
            if not reason.strip():
                raise Refused(_("An adjustment needs a reason."), "reason")
            cause = Cause.ADJUSTMENT
        earlier = actor.league.entries.filter(subject_type="team", subject_id=team.pk, kind=kinds.AFFILIATED)
        within_limit(earlier.count(), MOST_CHOICES, _("changes of a team’s league or god"))
        post(actor.league.pk, [picked], cause, actor.account.pk, reason=reason, batch=new_token())
    team.refresh_from_db()

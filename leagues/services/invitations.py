"""Who sees invitation links, and ending them all when someone loses access.

A link works for whoever has it, under any account, and the site cannot know who has been sent which. So none is spared.
"""

from django.db.models import QuerySet

from accounts.models import User
from leagues.access import Actor
from leagues.journal import kinds
from leagues.journal.recording import record
from leagues.models import FounderInvitation, Invitation, League, Role


def shown_to(actor: Actor) -> QuerySet[Invitation]:
    """The role is read in the same query, or a commissioner could see the link that her removal has just made."""
    links = actor.league.invitations.select_related("member", "author")
    if actor.administers:
        return links
    return links.filter(league__members__user=actor.account, league__members__role=Role.COMMISSIONER)


def revoke_all(league: League, author: User | None) -> None:
    """If the coaches had a shared link, they get a new one. The caller holds the league's lock."""
    had_shared_link = league.invitations.filter(role=Role.COACH, member=None).exists()
    if league.invitations.all().delete()[0]:
        record(Actor(league, author, None), kinds.ALL_INVITATIONS_REVOKED, league)
    if had_shared_link:
        league.invitations.create(role=Role.COACH, author=author, is_replacement=True)


def revoke_for_founders() -> None:
    FounderInvitation.objects.all().delete()


def revoke_known_to(user: User, author: User | None) -> None:
    """Across the site, for an account as it was before it lost its access. The caller holds every league's lock."""
    for league in League.objects.all() if user.is_superuser else League.objects.filter(members__user=user):
        revoke_all(league, author)
    if user.is_superuser or user.is_founder:
        revoke_for_founders()

"""What a coach's moves between two matches have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Q
from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.conflicts.outlook import owner
from leagues.errors import within_limit
from leagues.models.league import new_token
from leagues.reports.between_matches import last_match, require_settled
from leagues.services.conflicts import review
from leagues.services.writing import was_posted, writing
from ledger.models import Cause, Entry
from ledger.posting import post
from teams.entries import kinds
from teams.models import Team

MOST_PLAYERS_EVER = 1000
MOST_ENTRIES_BETWEEN_MATCHES = 500


def since_last_match(team: Team) -> list[Entry]:
    """What has been done to a team and its players since. A redraft or a rebuilding closes what came before it too."""
    last, players = last_match(team), team.players.values("pk")
    about = Q(subject_type="team", subject_id=team.pk) | Q(subject_type="player", subject_id__in=players)
    entries = list(Entry.objects.standing().filter(about, revision=None, pk__gt=last.place if last else 0))
    closers = (kinds.REBUILT, kinds.TEAM_RESTED, kinds.REDRAFTED)
    floor = max((entry.pk for entry in entries if entry.kind in closers), default=0)
    return [entry for entry in entries if entry.pk > floor]


def is_done(actor: Actor, batch: str) -> bool:
    return was_posted(actor.league, batch)


@contextmanager
def dealing(actor: Actor, team: Team) -> Iterator[None]:
    require(actor.manages(team))
    with writing(actor.league):
        team.refresh_from_db()
        require_settled(team)
        yield
        if actor.league.conflicts.filter(owner=owner(team), holds=True).exists():  # A legal move raises none.
            review(actor.league, [owner(team)])
    team.refresh_from_db()


def record(actor: Actor, effects: Sequence[Entry], cause: Cause, batch: str = "") -> None:
    post(actor.league.pk, effects, cause, actor.account.pk, batch=batch or new_token())


def require_room(team: Team, more: int = 1) -> None:
    within_limit(team.players.count() + more - 1, MOST_PLAYERS_EVER, _("players in a team’s history"))

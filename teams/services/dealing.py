"""All of a coach's moves between two matches share this lock, these checks and these limits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.conflicts.outlook import owner
from leagues.errors import within_limit
from leagues.models.league import new_token
from leagues.reports.between_matches import require_settled
from leagues.services.review import review
from leagues.services.writing import writing
from ledger.models import Cause, Entry
from ledger.posting import post
from teams.models import Team

MOST_PLAYERS_EVER = 1000
MOST_ENTRIES_BETWEEN_MATCHES = 500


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


def post_deal(actor: Actor, effects: Sequence[Entry], cause: Cause, batch: str = "") -> None:
    post(actor.league.pk, effects, cause, actor.account.pk, batch=batch or new_token())


def require_room(team: Team, more: int = 1) -> None:
    within_limit(team.players.count() + more - 1, MOST_PLAYERS_EVER, _("players in a team’s history"))

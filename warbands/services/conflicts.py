"""Cancel a move that has lost its grounds."""

from leagues.access import Actor
from leagues.models import Conflict
from ledger.models import Cause
from ledger.posting import post, reversal
from warbands.conflicts import move_of


def cancel(actor: Actor, found: Conflict) -> None:
    batch = actor.league.entries.standing().filter(pk__in=[entry.pk for entry in move_of(found)])
    post(actor.league.pk, list(map(reversal, batch)), Cause.CONFLICT, actor.account.pk)

"""Cancel a move that has lost its grounds."""

from leagues.access import Actor
from leagues.conflicts.outlook import owner
from leagues.models import Conflict
from leagues.services.conflicts import review
from ledger.models import Cause
from ledger.posting import post, reversal
from warbands.conflicts import move_of
from warbands.entries.kinds import WARBAND, WARRIOR
from warbands.models import Warband, Warrior


def cancel(actor: Actor, found: Conflict) -> None:
    batch = list(actor.league.entries.standing().filter(pk__in=[entry.pk for entry in move_of(found)]))
    post(actor.league.pk, list(map(reversal, batch)), Cause.CONFLICT, actor.account.pk)
    warriors = Warrior.objects.filter(pk__in=[entry.subject_id for entry in batch if entry.subject_type == WARRIOR])
    ids = {entry.subject_id for entry in batch if entry.subject_type == WARBAND}
    ids.update(warriors.values_list("warband", flat=True))
    review(actor.league, [owner(Warband(pk=pk)) for pk in ids])

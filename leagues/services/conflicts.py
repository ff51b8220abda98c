"""Keeping the list of conflicts true, and the commissioner's answers to it."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.conflicts.kinds import conflict_kinds, likeness
from leagues.conflicts.outlook import Addition, Outlook
from leagues.conflicts.search import find
from leagues.errors import Refused
from leagues.models import Conflict, League
from leagues.services.writing import writing
from ledger import clock
from ledger.models import Cause
from ledger.posting import post, reversal

State = Conflict.State


def review(league: League, owners: Collection[str], added: Addition | None = None) -> None:
    """Bring these owners' conflicts up to date. The caller holds the league's lock."""
    holding = list(league.conflicts.filter(holds=True, owner__in=owners))
    added = added if all(conflict_kinds[conflict.kind].of_the_past for conflict in holding) else None
    found = find(Outlook(league, owners, added=added))
    for known in (conflict for conflict in holding if conflict.key in found or not added):
        same = Conflict.objects.filter(pk=known.pk)
        now = found.pop(known.key, None)
        if known.state == State.OPEN:
            if now:
                same.update(depth=now.depth, data=now.data, entry=now.entry)
            else:
                same.delete()
        elif now is None or now.depth > known.depth:
            same.update(holds=False)
            found |= {known.key: now} if now else {}
    for conflict in found.values():
        conflict.league = league
    Conflict.objects.bulk_create(found.values())


def review_listed(league: League) -> None:
    """Check the listed conflicts again, after a change of rules that may clear some."""
    review(league, set(league.conflicts.filter(holds=True).values_list("owner", flat=True)))


def still_open(conflict: Conflict, entry_seen: int | None) -> Conflict:
    current = Conflict.objects.open().filter(pk=conflict.pk).select_related("entry").first()
    if current is None:
        raise Refused(_("This conflict has already been dealt with."))
    if current.entry_id != entry_seen:
        raise Refused(_("This conflict has changed since you read it. Here it is as it stands."))
    return current


def _decide(actor: Actor, conflict: Conflict, state: str) -> None:
    decided = {"decided_by": actor.account, "decided_at": clock.now(), "holds": state == State.ACCEPTED}
    Conflict.objects.filter(pk=conflict.pk).update(state=state, **decided)


def accept(actor: Actor, conflict: Conflict, *, and_alike: bool = False) -> None:
    """Let it stand, alone or with all that have its subject and its cause. It comes back only if it gets worse."""
    require(actor.runs(conflict.league_id))
    with writing(actor.league):
        current = still_open(conflict, conflict.entry_id)
        alike = [other for other in actor.league.conflicts.open() if likeness(other) == likeness(current)]
        for chosen in alike if and_alike else [current]:
            _decide(actor, chosen, State.ACCEPTED)


def reverse(actor: Actor, conflict: Conflict) -> None:
    """Cancel the entry that it names, with those that were posted with it; or undo it in its kind's own way."""
    require(actor.runs(conflict.league_id))
    with writing(actor.league):
        current, kind = still_open(conflict, conflict.entry_id), conflict_kinds[conflict.kind]
        _decide(actor, conflict, State.REVERSED)
        if kind.undo:
            kind.undo(actor, current)
        elif entry := current.entry:
            post(actor.league.pk, list(map(reversal, kind.cancelled_with(entry))), Cause.CONFLICT, actor.account.pk)
        else:
            raise Refused(_("There is nothing here to reverse."))
        review(actor.league, [conflict.owner])

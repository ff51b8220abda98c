"""The commissioner's answers to conflicts."""

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.conflicts.kinds import conflict_kinds, likeness
from leagues.errors import Refused
from leagues.journal import corrections as kinds
from leagues.journal.recording import record
from leagues.models import Conflict
from leagues.models.knock_ons import RosterNotice
from leagues.services.knock_ons import changing_the_past
from leagues.services.writing import writing
from ledger import clock
from ledger.models import Cause
from ledger.posting import post, reversal
from ledger.registry import subject_types

State = Conflict.State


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
    subject = subject_types[conflict.subject_type].rows(conflict.league_id).get(pk=conflict.subject_id)
    told = {name: getattr(conflict, name) for name in ("kind", "depth", "data", "fixture_id")}
    kind = kinds.CONFLICT_ACCEPTED if state == State.ACCEPTED else kinds.CONFLICT_REVERSED
    record(actor, kind, subject, new={"conflict": told}, fixture=conflict.fixture)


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
        _decide(actor, current, State.REVERSED)
        with changing_the_past(actor.league, actor.account.pk, RosterNotice.Why.REVERSED) as rewriting:
            rewriting.owners = {conflict.owner}
            if kind.undo:
                kind.undo(actor, current)
            elif entry := current.entry:
                cancelled = list(map(reversal, kind.cancelled_with(entry)))
                post(actor.league.pk, cancelled, Cause.CONFLICT, actor.account.pk)
            else:
                raise Refused(_("There is nothing here to reverse."))

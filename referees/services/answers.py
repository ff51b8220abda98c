"""A referee's player accepts and declines his matches. A commissioner may answer for him."""

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.journal.recording import record
from leagues.models import Fixture
from leagues.services.drafts import refresh_report
from leagues.services.writing import writing
from referees import journal
from referees.assignments.changes import release
from referees.journal import Why
from referees.models import Commitment, Referee
from referees.queries import referee_of

State = Commitment.State


def require_player(actor: Actor, referee: Referee) -> None:
    """Only his player and the commissioners speak for a referee."""
    require(referee.league_id == actor.league.pk and actor.acts_for(referee.player_id))


def date_key(fixture: Fixture) -> str:
    """Identify the date that a page showed."""
    return str(int(fixture.scheduled_at.timestamp())) if fixture.scheduled_at else "0"


def _require_his(referee: Referee, fixture: Fixture) -> None:
    if not (refresh_report(fixture).is_editable and referee_of(fixture) == referee):
        raise Refused(_("%(name)s no longer has that match. Here is how things stand.") % {"name": referee})


def _commit(referee: Referee, fixture: Fixture, state: State, reason: str = "") -> None:
    answer = {"state": state, "reason": reason, "why": "", "scheduled_at": fixture.scheduled_at}
    Commitment.objects.update_or_create(fixture=fixture, referee=referee, defaults=answer)


def accept(actor: Actor, referee: Referee, fixture: Fixture, seen: str | None = None) -> None:
    """Accept the match on its present date, which must be the one `seen`. No proposal moves it afterwards."""
    require_player(actor, referee)
    with writing(actor.league):
        _require_his(referee, fixture)
        fixture.refresh_from_db(fields=["scheduled_at"])
        if seen not in (None, date_key(fixture)):
            raise Refused(_("The date of this match has just changed. Check it, then answer again."))
        if referee.commitments.filter(
            fixture=fixture, state=State.ACCEPTED, scheduled_at=fixture.scheduled_at
        ).exists():
            return
        _commit(referee, fixture, State.ACCEPTED)
        referee.assignments.filter(fixture=fixture).update(pinned=True)
        date = {"scheduled_at": fixture.scheduled_at} if fixture.scheduled_at else {}
        record(actor, journal.ACCEPTED, referee, new=date, fixture=fixture)


def decline(actor: Actor, referee: Referee, fixture: Fixture, reason: str = "") -> None:
    """Free the fixture, and bar him from it until the refusal is withdrawn."""
    require_player(actor, referee)
    with writing(actor.league):
        if referee.commitments.filter(fixture=fixture, state=State.DECLINED).exists():
            return
        _require_his(referee, fixture)
        if fixture.report.started_at:
            raise Refused(_("This match is under way. Only its coaches or a commissioner can name another referee."))
        _commit(referee, fixture, State.DECLINED, reason)
        record(actor, journal.DECLINED, referee, reason=reason, fixture=fixture)
        release(actor, referee, [fixture.pk], Why.DECLINED)


def withdraw_refusal(actor: Actor, referee: Referee, fixture: Fixture) -> None:
    """He may be given the match again. This does not give it to him."""
    require_player(actor, referee)
    with writing(actor.league):
        if referee.commitments.filter(fixture=fixture, state=State.DECLINED).delete()[0]:
            record(actor, journal.REFUSAL_WITHDRAWN, referee, fixture=fixture)


def note_losses(actor: Actor, referee: Referee, latest: int) -> None:
    """Stop telling his player of the matches taken from him, up to the `latest` commitment that he has read."""
    require_player(actor, referee)
    with writing(actor.league):
        unread = referee.commitments.filter(state=State.RELIEVED, is_noted=False, pk__lte=latest)
        if count := unread.update(is_noted=True):
            record(actor, journal.LOSSES_NOTED, referee, new={"lost_matches": count})

"""The roll for expensive mistakes closes the sequence after a match. The caller holds the league's lock."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import Revision, Settlement
from leagues.reports.between_matches import last_match
from leagues.reports.match import occasion
from leagues.services.dice import rolling
from ledger.models import Cause, Entry
from ledger.posting import effect, post, reversal
from teams.entries import kinds
from teams.entries.closings import closing_of, forgotten_rolls, risks_mistakes, roll_is_owed
from teams.models import Team
from teams.rules.losses import expensive_mistake
from teams.services.dealing import post_deal


def closing(team: Team, settlement: Settlement, treasury: int, typed: Mapping[str, int]) -> Entry:
    fixture = settlement.revision.fixture
    if not risks_mistakes(team, settlement):
        return effect(team, kinds.CLOSED, 0, kinds.SequenceClosing(fixture=fixture.pk))
    with rolling(fixture.league, occasion(fixture, team, "mistakes"), typed, fixture.pk) as dice:
        mistake = expensive_mistake(team.edition, treasury, dice)
    # Asked for one team's winnings, SQLite would go through all that team's entries.
    won = Entry.objects.standing().filter(revision__fixture=fixture, kind=kinds.WINNINGS)
    winnings = sum(amount for pk, amount in won.values_list("subject_id", "amount") if pk == team.pk)
    closed = kinds.SequenceClosing(fixture=fixture.pk, mishap=mistake.mishap, treasury=treasury, winnings=winnings)
    return effect(team, kinds.CLOSED, -min(mistake.loss, max(team.treasury, 0)), closed, throws=dice.throws)


def reconsider(actor: Actor, team: Team, undone: Entry) -> None:
    """A purchase undone after the roll must not have hidden its price from it. The same dice are read again."""
    last = last_match(team)
    before = closing_of(team, last) if last else None
    treasury = kinds.CLOSED.read(before).treasury if before else None
    if last is None or before is None or treasury is None or before.position < undone.pk:
        return
    post(actor.league.pk, [reversal(before)], Cause.UNDO, actor.account.pk)
    team.refresh_from_db()
    typed = {throw.question: throw.value for throw in before.throws}
    try:
        again = closing(team, last, treasury - undone.amount, typed)
    except Refused:  # It now takes a die that the coach has to type in, so his sequence is open again.
        return
    again.place = before.position
    post(actor.league.pk, [again], Cause.DECISION, actor.account.pk)


def close_forgotten(revision: Revision) -> None:
    league = revision.fixture.league
    closings = []
    for team, (last, treasury) in forgotten_rolls(revision).items():
        last.revision.fixture.league = league
        closings.append(closing(team, last, treasury, {}))
    post(league.pk, closings, Cause.DECISION, None)


def close_last_match(actor: Actor, team: Team) -> None:
    """Close the last match's sequence, before a team gets gold that its roll must not see."""
    if owed := roll_is_owed(team, team.treasury):
        words = _("%(team)s must roll for expensive mistakes first, on the page that follows %(match)s.")
        raise Refused(words % {"team": team, "match": owed.revision.fixture})
    if (last := last_match(team)) and not closing_of(team, last):
        post_deal(actor, [closing(team, last, team.treasury, {})], Cause.DECISION)

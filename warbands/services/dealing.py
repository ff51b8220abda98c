"""What every change to a warband between two battles has in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.conflicts.outlook import owner
from leagues.errors import Refused, within_limit
from leagues.models.league import new_token
from leagues.reports.between_matches import last_match, require_settled
from leagues.services.knock_ons import changing_the_past
from leagues.services.review import review
from leagues.services.writing import writing
from ledger.models import Cause, Entry, EntryQuerySet
from ledger.posting import post, reversal
from warbands.entries.books import Books, books_of
from warbands.entries.kinds import LED, WARRIOR
from warbands.entries.payloads import WarbandChange
from warbands.models import Warband
from warbands.queries import entries_of
from warbands.report.unexplored import may_still_explore
from warbands.rules.limits import Bar
from warbands.terms.bars import bar_words

MOST_WARRIORS_EVER = 1000
MOST_ENTRIES_BETWEEN_BATTLES = 2000


def since_last_battle(warband: Warband) -> EntryQuerySet:
    last = last_match(warband)
    place = last.place if last else 0
    return entries_of(warband).filter(revision=None, pk__gt=place).exclude(place__lt=place)


def allow(bar: Bar | None, field: str | None = None) -> None:
    if bar:
        raise Refused(bar_words(bar), field)


@contextmanager
def dealing(actor: Actor, warband: Warband, *, exploring: bool = False) -> Iterator[Books]:
    require(actor.manages(warband))
    with writing(actor.league):
        if not (exploring and may_still_explore(warband)):
            require_settled(warband)
        books = books_of(warband)
        if books.band.coffers.ended:
            raise Refused(_("%(team)s is no more.") % {"team": warband})
        within_limit(since_last_battle(warband).count(), MOST_ENTRIES_BETWEEN_BATTLES, _("entries between two battles"))
        yield books


def create_recruits(books: Books) -> None:
    """Save the new warriors, and give their real ids to the effects that name them."""
    if books.recruits:
        within_limit(len(books.band.ever) - 1, MOST_WARRIORS_EVER, _("warriors in a warband’s history"))
    for row in books.recruits.values():
        row.save()
    ids = {held: row.pk for held, row in books.recruits.items()}
    for entry in books.effects:
        entry.subject_id = ids.get(entry.subject_id, entry.subject_id)
        if entry.mentions and entry.mentions[1] in ids:
            entry.data |= {"mentions": [WARRIOR, ids[entry.mentions[1]]]}
        if entry.kind == LED and (leader := LED.read(entry).leader) in ids:
            entry.data |= WarbandChange(leader=ids[leader]).as_data()


def post_deal(actor: Actor, cause: Cause, *all_books: Books, batch: str = "", reason: str = "") -> str:
    """Post what has been written in these books, as one batch, which is returned."""
    batch = batch or new_token()
    effects = []
    for books in all_books:
        create_recruits(books)
        effects += books.taken()
    with _changing(actor, effects, [books.row for books in all_books]):
        post(actor.league.pk, effects, cause, actor.account.pk, batch=batch, reason=reason)
    return batch


@contextmanager
def _changing(actor: Actor, entries: list[Entry], warbands: list[Warband]) -> Iterator[None]:
    """A move that has a place stands in for an earlier one, so making or undoing it changes the past."""
    if any(entry.place for entry in entries):
        with changing_the_past(actor.league, actor.account.pk):
            yield
        return
    yield
    owners = list(map(owner, warbands))
    if actor.league.conflicts.filter(owner__in=owners, holds=True).exists():  # A legal move raises none.
        review(actor.league, owners)


def undoable(warband: Warband) -> list[Entry]:
    """Find its last move since a battle, unless the server rolled for it or since, or another warband is involved."""
    own = since_last_battle(warband).standing()
    last = own.last()
    if last is None or last.cause not in (Cause.PURCHASE, Cause.DECISION, Cause.ADJUSTMENT):
        return []
    batch = list(Entry.objects.filter(batch=last.batch, league=last.league_id))
    is_own = own.filter(batch=last.batch).count() == len(batch)
    # Dice of a matter that is still open may be those of a warrior whom this move made.
    begun = warband.league.rolls.filter(occasion__in=warband.sittings.values("occasion"), rolled_at__gte=last.posted_at)
    return batch if is_own and not any(entry.has_server_dice for entry in batch) and not begun.exists() else []


def undo(actor: Actor, warband: Warband, move: str) -> None:
    """`move` is the batch that the page showed."""
    with dealing(actor, warband):
        if not entries_of(warband).standing().filter(batch=move).exists():
            return
        batch = undoable(warband)
        if not batch or batch[0].batch != move:
            raise Refused(_("Something else has been recorded since, so nothing was undone."))
        require(actor.commissions or batch[0].cause != Cause.ADJUSTMENT or batch[0].author_id == actor.account.pk)
        with _changing(actor, batch, [warband]):
            post(actor.league.pk, list(map(reversal, batch)), Cause.UNDO, actor.account.pk)

"""Finds what a correction, a voiding or a late report has left without grounds in a referee's career."""

from collections.abc import Iterator

from leagues.conflicts.kinds import conflict
from leagues.conflicts.outlook import Outlook
from leagues.models import Conflict
from ledger.models import Cause, Entry
from referees.entries import kinds
from referees.models import Referee
from referees.report.sheet import involved
from referees.rules.advances import advances_earned

UNEARNED = "referee.unearned"
GONE = "referee.gone"
UNCREDITED = "referee.uncredited"  # Only listed by earlier releases.
MOVED = "referee.moved"


def inspect(outlook: Outlook) -> Iterator[Conflict]:
    referees = list(Referee.objects.filter(pk__in=outlook.ids("referee")).select_related("league__corps_rules"))
    if outlook.added and not outlook.added.takes_from("referee"):  # Then only one who has left can be at odds.
        referees = [referee for referee in referees if referee.left_at or referee.moved]
    for referee, entries in zip(referees, outlook.histories(referees).values(), strict=True):
        yield from _in_career(outlook, referee, entries)


def _in_career(outlook: Outlook, referee: Referee, entries: list[Entry]) -> Iterator[Conflict]:
    owner = involved(referee.pk)
    changed = outlook.change.fixture.pk if outlook.change else None
    taken = [entry for entry in entries if entry.kind == kinds.ADVANCED]
    today = referee.league.corps_rules.thresholds
    tables = {today, *(kinds.ADVANCED.read(entry).thresholds or today for entry in taken[-1:])}
    earned = max(referee.advances_brought, *(advances_earned(referee.xp, table) for table in tables))
    if taken and referee.advances > earned:
        yield conflict(UNEARNED, owner, referee, depth=referee.advances - earned, entry=taken[-1])
    for entry in entries:
        had_left = referee.left_at is not None and referee.left_at < entry.happened_at
        # A report that was filed without crediting him raises none: its filer knew.
        lost_credit = entry.kind == kinds.NOT_CREDITED and entry.cause == Cause.KNOCK_ON
        if had_left and (entry.kind == kinds.OFFICIATED or lost_credit):
            fixture_id = entry.revision.fixture_id if entry.revision else changed
            yield conflict(GONE, owner, referee, fixture_id=fixture_id, uncredited=lost_credit)
    if referee.moved and _has_changed_since_moving(referee):
        career = f"{referee.xp}:{referee.matches}:{referee.struck_off}:{referee.dead}"
        yield conflict(MOVED, owner, referee, about=career)


def _has_changed_since_moving(referee: Referee) -> bool:
    if not referee.struck_off or referee.dead:
        return True
    successor = Referee.objects.filter(came_from=referee).values("pk")
    if (arrival := Entry.objects.filter(kind=kinds.ARRIVED, subject_id__in=successor).first()) is None:
        return False
    carried = kinds.ARRIVED.read(arrival).model_dump(include=set(kinds.CARRIED))
    return arrival.amount != referee.xp or any(figure != getattr(referee, name) for name, figure in carried.items())

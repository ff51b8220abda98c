"""A career as its page shows it: the matches, and the XP chart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from leagues.chart import Chart, climb
from ledger.models import Entry
from referees import records
from referees.rules.duty import Duty
from referees.wording import duty_of


@dataclass(frozen=True)
class Outing:
    """One match of a career."""

    entry: Entry
    duty: Duty
    xp: int
    send_offs: int
    injured: bool
    died: bool


def _match(entry: Entry) -> int | None:
    return entry.revision.fixture_id if entry.revision else None


def outings(entries: Sequence[Entry]) -> list[Outing]:
    """The latest first."""
    by_match: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_match[_match(entry)].append(entry)
    matches = [
        Outing(
            entry,
            duty_of(entry),
            xp=sum(each.amount for each in by_match[_match(entry)]),
            send_offs=sum(each.kind == records.SEND_OFF for each in by_match[_match(entry)]),
            died=any(map(records.is_death, by_match[_match(entry)])),
            injured=any(each.kind == records.INJURED for each in by_match[_match(entry)]),
        )
        for entry in entries
        if entry.kind == records.OFFICIATED
    ]
    return sorted(matches, key=lambda outing: (outing.entry.happened_at, outing.entry.pk), reverse=True)


def xp_chart(entries: Sequence[Entry], thresholds: Sequence[int]) -> Chart:
    """His XP after each match or adjustment, in the order of play."""
    in_order = sorted(entries, key=lambda each: (each.kind not in records.OPENINGS, each.happened_at, each.pk))
    return climb((entry for entry in in_order if entry.amount or entry.kind == records.OFFICIATED), thresholds)

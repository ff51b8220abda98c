"""What a commissioner reads before he corrects or voids a report."""

from copy import copy
from dataclasses import dataclass

from leagues.conflicts.outlook import Change, Outlook, owner, owners
from leagues.conflicts.search import foresee
from leagues.display.conflicts import Listed, listed
from leagues.display.trail import by_step, warnings, words
from leagues.models import Fixture, League, Revision
from leagues.reports import knock_ons
from leagues.reports.knock_ons import KnockOns
from leagues.reports.match import Step
from leagues.reports.planner import difference
from leagues.reports.revisions import Changes, changes, fingerprint
from leagues.reports.sheets import Sheet
from ledger.models import Entry
from ledger.past import Subject, subject_of
from ledger.wording import Line

MOST_SHOWN = 50  # Later matches whose knock-on effects are listed. The others are counted.


@dataclass(frozen=True)
class Later:
    """The knock-on effects, by the match that they belong to or follow."""

    matches: list[tuple[Fixture, list[Line]]]
    net: list[Line]  # What each subject gains or loses in all.
    unlisted: int
    restated: int  # Matches in which only the figures of a line-up change.
    has_unrolled: bool

    def __bool__(self) -> bool:
        return bool(self.matches or self.restated or self.has_unrolled)


@dataclass(frozen=True)
class Preview:
    changes: Changes | None
    steps: list[tuple[Step, list[Line]]]
    moved: int  # Effects that only change date.
    later: Later
    conflicts: list[Listed]
    fingerprint: str

    @property
    def warnings(self) -> list[Line]:
        """Of the careers that it ends or puts at risk, in this match or in a later one."""
        later = [line for _match, lines in self.later.matches for line in lines]
        return warnings([*self.steps, (Step("", "", []), later)])


def preview(fixture: Fixture, revision: Revision, sheet: Sheet | None) -> Preview:
    """Preview a correction of the revision in force to this sheet. With no sheet, preview its voiding."""
    league, effects = fixture.league, difference(fixture, sheet)
    shown, later = effects.without_moves(), knock_ons.foresee(league, effects)
    touched = owners(fixture, revision, sheet) | knock_ons.owners_of(league, later.difference.entries)
    touched.update(map(owner, later.restated_sides))
    outlook = Outlook(league, touched, Change(fixture, sheet, effects + later.difference, later.sheets))
    return Preview(
        changes(fixture, Sheet.of(revision), sheet) if sheet else None,
        by_step(league, shown.entries),
        len(effects.new) - len(shown.new),
        _later(league, later),
        listed(league, foresee(outlook)),
        fingerprint(revision, sheet, effects + later.difference),
    )


def _later(league: League, found: KnockOns) -> Later:
    fixtures = league.fixtures.with_details().filter(pk__in=found.effects)
    shown = list(fixtures.order_by("report__revision__settlement__place", "pk")[:MOST_SHOWN])
    entries = [
        sorted(found.effects[fixture.pk].entries, key=lambda entry: (entry.subject_type, entry.subject_id))
        for fixture in shown
    ]
    lines = iter(words(league, (entry for own in entries for entry in own)))
    return Later(
        [(fixture, [next(lines) for _entry in own]) for fixture, own in zip(shown, entries, strict=True)],
        words(league, _net(found.difference.entries)),
        len(found.effects) - len(shown),
        len(found.sheets.keys() - found.effects.keys()),
        found.has_unrolled,
    )


def _net(entries: list[Entry]) -> list[Entry]:
    """One entry for each subject, with the sum of its amounts. Its kind only gives the unit."""
    sums: dict[Subject, Entry] = {}
    for entry in (entry for entry in entries if entry.amount):
        if subject_of(entry) in sums:
            sums[subject_of(entry)].amount += entry.amount
        else:
            sums[subject_of(entry)] = copy(entry)
    return [entry for _subject, entry in sorted(sums.items()) if entry.amount]

"""Carrying a change to the past through the later matches, in order, for as long as a difference travels.

Each match is planned twice with its own facts and dice: on the past as it was, and as it is now. Only what differs
between those two plans is posted again, so what a commissioner has once let stand stays.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from leagues.conflicts.outlook import owner
from leagues.models import Competitor, Fixture, League, Revision, Status
from leagues.models.reports import UNSETTLED
from leagues.plugins import settlement_of
from leagues.queries import in_full
from leagues.reports.later import Interval, KnockOnRules, LaterMatch
from leagues.reports.match import Difference, effects_of, substance, unmatched
from leagues.reports.order_of_play import former_place
from leagues.reports.planner import plan
from leagues.reports.sheets import Sheet
from ledger.models import Cause, Entry
from ledger.past import Pasts, subject_of

AT_ONCE = 200  # Later matches read together.
_END = -1  # Reached by a competitor whose whole history has been gone through.


@dataclass
class KnockOns:
    """All that a change does to what came after it. Its dictionaries are by fixture id, in the order of the ledger."""

    effects: dict[int, Difference] = field(default_factory=dict)
    sheets: dict[int, Sheet] = field(default_factory=dict)  # Those that are restated.
    revisions: dict[int, Revision] = field(default_factory=dict)  # Of the matches that were visited.
    has_unrolled: bool = False  # Dice are still to be rolled, and later matches may depend on how they fall.

    @property
    def matches(self) -> int:
        """Count those that change. Until the dice are rolled, any that was visited may."""
        return len(self.effects.keys() | (self.revisions if self.has_unrolled else self.sheets).keys())

    @property
    def difference(self) -> Difference:
        every = self.effects.values()
        gone = [entry for effects in every for entry in effects.gone]
        return Difference(gone, [entry for effects in every for entry in effects.new])

    @property
    def restated_sides(self) -> set[Competitor]:
        return {competitor for pk in self.sheets for competitor in self.revisions[pk].fixture.competitors}


def owners_of(league: League, entries: Iterable[Entry]) -> set[str]:
    rules = settlement_of(league).knock_ons
    subjects = set(map(subject_of, entries))
    return rules.owners(subjects) if rules and subjects else set()


def foresee(league: League, change: Difference) -> KnockOns:
    """Find the knock-on effects of a change that is not posted yet. No die is rolled."""
    return _travel(league, change, Pasts.foreseeing(change.gone, change.new), may_roll=False)


def follow(league: League, change: Difference) -> KnockOns:
    """Find the knock-on effects of a change that has just been posted. The caller holds the league's lock."""
    return _travel(league, change, Pasts.around(change.gone, change.new), may_roll=True)


def _travel(league: League, change: Difference, pasts: Pasts, *, may_roll: bool) -> KnockOns:
    rules = settlement_of(league).knock_ons
    if not (rules and (touched := owners_of(league, [*change.gone, *change.new]))):
        return KnockOns()
    walk = _Walk(league, rules, pasts, touched, may_roll)
    for later in _later_matches(league, min(entry.position for entry in [*change.gone, *change.new])):
        walk.visit(later)
    walk.finish()
    found = walk.found
    pending = found.difference.new + (change.new if found.revisions else [])
    found.has_unrolled = any(entry.kind in rules.unrolled for entry in pending)
    return found


def _later_matches(league: League, since: int) -> Iterator[LaterMatch]:
    """The matches settled after a place, then the reports that are filed and wait."""
    place = "report__revision__settlement__place"
    settled = league.fixtures.filter(report__status=Status.SETTLED, **{f"{place}__gt": since}).order_by(place)
    waiting = league.fixtures.filter(report__status__in=UNSETTLED)
    every = [pk for listed in (settled, waiting) for pk in listed.values_list("pk", flat=True)]
    for ids in (every[start : start + AT_ONCE] for start in range(0, len(every), AT_ONCE)):
        fixtures = league.fixtures.with_reports().in_bulk(ids)
        for fixture in in_full(league, map(fixtures.__getitem__, ids)):
            revision = fixture.report.revision
            if revision and not (revision.is_forfeit or revision.is_imported):
                yield LaterMatch(fixture, Sheet.of(revision), _place_of(fixture, revision))


def _place_of(fixture: Fixture, revision: Revision) -> int | None:
    is_settled = fixture.report.status == Status.SETTLED
    return revision.settlement.place if is_settled else former_place(fixture, revision.played_at)


@dataclass
class _Walk:
    league: League
    rules: KnockOnRules
    pasts: Pasts
    touched: set[str]  # The owners whose two pasts differ.
    may_roll: bool
    found: KnockOns = field(default_factory=KnockOns)
    reached: dict[int, int] = field(default_factory=dict)  # By competitor: the place of its last match visited.

    def visit(self, later: LaterMatch) -> None:
        fixture = later.fixture
        if self.touched.isdisjoint([*map(owner, fixture.competitors), *later.sheet.involves]):
            return
        is_settled = fixture.report.status == Status.SETTLED
        for competitor in fixture.competitors:
            self._catch_up(competitor, later if is_settled else None)
        restated = self.rules.restate(later, self.pasts)
        if revision := fixture.report.revision:
            self.found.revisions[fixture.pk] = revision
        if restated != later.sheet:
            self.found.sheets[fixture.pk] = restated
        if is_settled and self.rules.bears(later, restated, self.pasts) and (effects := self._replan(later, restated)):
            for entry in effects.new:
                entry.revision = revision
            self._add(fixture.pk, effects)
            self.touched |= self.rules.owners(set(map(subject_of, [*effects.gone, *effects.new])))

    def finish(self) -> None:
        for competitor in self.league.competitors.all():
            self._catch_up(competitor, None)

    def _catch_up(self, competitor: Competitor, until: LaterMatch | None) -> None:
        """Go through a competitor's history up to a match, or to its end."""
        since = self.reached.get(competitor.pk, 0)
        if since != _END and owner(competitor) in self.touched:
            interval = Interval(self.league, competitor, since, until, self.may_roll)
            for fixture_id, effects in self.rules.between(interval, self.pasts):
                self._add(fixture_id, effects)
        self.reached[competitor.pk] = until.place if until and until.place else _END

    def _replan(self, later: LaterMatch, restated: Sheet) -> Difference:
        fixture, place = later.fixture, later.place
        old = plan(fixture, later.sheet, place=place, past=self.pasts.before)
        new = plan(fixture, restated, place=place, past=self.pasts.after, may_roll=self.may_roll)
        topics = {_topic(entry) for entries in unmatched(old, new, substance) for entry in entries}
        if not topics:
            return Difference([], [])
        standing = [entry for entry in effects_of(fixture) if _topic(entry) in topics]
        return Difference(*unmatched(standing, [entry for entry in new if _topic(entry) in topics], substance))

    def _add(self, fixture_id: int, effects: Difference) -> None:
        for entry in effects.new:
            entry.cause = Cause.KNOCK_ON
        self.pasts.after.amend(effects.gone, effects.new)
        known = self.found.effects.setdefault(fixture_id, Difference([], []))
        known.gone.extend(effects.gone)
        known.new.extend(effects.new)


def _topic(entry: Entry) -> tuple[str, str, int]:
    return entry.step, *subject_of(entry)

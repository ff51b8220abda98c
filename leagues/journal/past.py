"""A league at the end of a past day. Rows are taken back in memory only, and must never be saved."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Model, Q
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from leagues.journal import kinds
from leagues.journal.values import competitor_type
from leagues.models import Competitor, Fixture, JournalRow, League, Member
from leagues.plugins import parts_of
from ledger.history import in_order, refold, standing_among
from ledger.models import Cause, Entry
from ledger.registry import reference

# What the ledger does not tell of a roster, a career or a table.
UNDONE = (
    *(kinds.HOUSE_RULES_CHANGED, kinds.SCORING_CHANGED, kinds.COACH_CHANGED),
    *(kinds.COMPETITOR_RENAMED, kinds.ROSTER_RENAMED, kinds.SEASON_RENAMED),
    *(kinds.SEASON_DRAWN, kinds.JOINED_LATE, kinds.DROPPED_OUT, kinds.CAME_BACK),
)


def start_of(league: League, day: date) -> datetime:
    return datetime.combine(day, time.min, league.zone)


class Past:
    """`as_known` counts what had been posted by then. Otherwise it counts what had happened, whenever it was posted."""

    def __init__(self, league: League, day: date, *, as_known: bool) -> None:
        self.league, self.day, self.as_known = league, day, as_known
        self.end = start_of(league, day + timedelta(days=1))
        self.posted_since = 0  # Entries about that day or earlier, among those of the rows rewound.

    def counts(self, entry: Entry) -> bool:
        """A change of scoring replaces a bye with another of the same date, so its reversal counts from that date."""
        if self.as_known:
            return entry.posted_at < self.end
        return entry.happened_at < self.end or bool(entry.cause == Cause.SCORING and entry.reverses_id)

    def histories(self, rows: Sequence[Model]) -> dict[int, list[Entry]]:
        """Load the entries that stood, for some rows of one type, by row id."""
        found: dict[int, list[Entry]] = {row.pk: [] for row in rows}
        key = next((reference(row)[0] for row in rows), "")
        near = Q(posted_at__lt=self.end) | Q(happened_at__lt=self.end) | Q(cause=Cause.SCORING)
        entries = list(Entry.objects.filter(near, subject_type=key, subject_id__in=found))
        self.posted_since += sum(entry.posted_at >= self.end and entry.cause != Cause.SCORING for entry in entries)
        for entry in in_order(standing_among(list(filter(self.counts, entries)))):
            found[entry.subject_id].append(entry)
        return found

    def rewind(self, rows: Sequence[Model]) -> dict[int, list[Entry]]:
        """Give rows of one type their figures of that day, and return their histories."""
        found = self.histories(rows)
        for row in rows:
            refold(row, found[row.pk])
        return found

    def rewind_competitor(self, competitor: Competitor) -> bool:
        """Give it all that it had that day. Returns whether it had been entered: a match may be dated before that."""
        self.restore_competitor(competitor)
        return any(entry.revision_id is None for entry in self.rewind([competitor])[competitor.pk])

    @cached_property
    def _since(self) -> dict[tuple[str, str, int], list[JournalRow]]:
        found = defaultdict(list)
        for row in self.league.journal.filter(kind__in=UNDONE, at__gte=self.end).order_by("at", "id"):
            found[row.kind, row.subject_type, row.subject_id].append(row)
        return dict(found)

    def since(self, kind: str, key: str, pk: int) -> list[JournalRow]:
        """List the later rows of one kind about a subject, the oldest first."""
        return self._since.get((kind, key, pk), [])

    def replaced(self, kind: str, key: str, pk: int) -> dict[str, Any]:
        """Give the values of that day that later rows have replaced."""
        return {name: value for row in reversed(self.since(kind, key, pk)) for name, value in row.old.items()}

    def restore(self, row: Model, kind: str, key: str, pk: int | None = None) -> None:
        """Give a row's columns the values that later rows of this kind have replaced."""
        columns = {field.name for field in row._meta.concrete_fields}
        for name, value in self.replaced(kind, key, pk or row.pk).items():
            if name in columns:
                setattr(row, name, value)

    def restore_rules(self) -> None:
        for form in parts_of(self.league).rules_forms:
            rules = getattr(self.league, form._meta.model._meta.get_field("league").remote_field.name)
            self.restore(rules, kinds.HOUSE_RULES_CHANGED, "league", self.league.pk)

    @cached_property
    def _members(self) -> dict[int, Member]:
        return self.league.members.in_bulk()

    def restore_competitor(self, competitor: Competitor) -> bool:
        """Give it its name and its coach. Returns whether it has changed coach since."""
        key = competitor_type(self.league)
        self.restore(competitor, kinds.COMPETITOR_RENAMED, key)
        if coach := self.replaced(kinds.COACH_CHANGED, key, competitor.pk).get("coach"):
            competitor.coach = self._members.get(coach["id"]) or Member(name=_("A former member"))
        return bool(coach)

    def restore_names(self, fixture: Fixture) -> None:
        self.restore(fixture.round.season, kinds.SEASON_RENAMED, "season")
        for competitor in fixture.competitors:
            self.restore(competitor, kinds.COMPETITOR_RENAMED, competitor_type(self.league))

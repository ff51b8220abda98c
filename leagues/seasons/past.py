"""A season's table and brackets at the end of a past day."""

from django.utils.functional import cached_property

from leagues.journal import kinds
from leagues.journal.past import Past
from leagues.models import Entrant, Format, Revision, Season
from leagues.queries import entrants_of
from leagues.seasons.brackets import Tree, trees
from leagues.seasons.results import BYE, RESULT, worth
from leagues.seasons.table import Credit, Table
from ledger.history import refold
from ledger.models import Entry


class PastTable(Table):
    """It has the scoring, tie-breaks, drop-outs and names of that day."""

    def __init__(self, past: Past, season: Season) -> None:
        super().__init__(past.league, season)
        self.past = past
        past.restore(season, kinds.SEASON_RENAMED, "season")
        season.scoring_rules = season.scoring_rules | past.replaced(kinds.SCORING_CHANGED, "season", season.pk)
        entrants = list(entrants_of(season))
        self.histories = past.histories(entrants)
        self.entrants = {entrant.pk: entrant for entrant in entrants if self._had_entered(entrant)}
        for entrant in self.entrants.values():
            self._rewind(entrant)

    def _had_entered(self, entrant: Entrant) -> bool:
        """A match may be dated before its season was drawn, or before its team joined."""
        if self.past.since(kinds.JOINED_LATE, "entrant", entrant.pk):
            return bool(self.histories[entrant.pk])
        return any(self.histories.values()) or not self.past.since(kinds.SEASON_DRAWN, "season", self.season.pk)

    def _rewind(self, entrant: Entrant) -> None:
        past = self.past
        if past.restore_competitor(entrant.competitor):
            entrant.former_coach = None
        moves = [
            row for kind in (kinds.DROPPED_OUT, kinds.CAME_BACK) for row in past.since(kind, "entrant", entrant.pk)
        ]
        if moves:
            entrant.withdrawn = min(moves, key=lambda row: (row.at, row.pk)).kind == kinds.CAME_BACK
        for entry in () if past.as_known else self.histories[entrant.pk]:
            self._score(entry)
        refold(entrant, self.histories[entrant.pk])

    def _score(self, entry: Entry) -> None:
        """What was posted later is worth what it would have been that day."""
        if entry.kind == RESULT:
            entry.amount, result = worth(self.season.scoring, RESULT.read(entry))
            entry.data = result.as_data()
        elif entry.kind == BYE:
            entry.amount = self.season.scoring.bye

    @cached_property
    def credits(self) -> list[Credit]:
        entries = [entry for history in self.histories.values() for entry in history]
        revisions = Revision.objects.filter(pk__in={entry.revision_id for entry in entries if entry.revision_id})
        where = {pk: found for pk, *found in revisions.values_list("pk", "fixture", "fixture__round__number")}
        return [
            Credit(
                *(entry.pk, entry.subject_id, entry.kind, entry.amount, entry.data, entry.happened_at),
                *where.get(entry.revision_id or 0, (None, None)),
            )
            for entry in sorted(entries, key=lambda entry: (entry.happened_at, entry.pk))
        ]

    @property
    def trees(self) -> list[Tree]:
        """List the brackets that had been drawn, without the seats that had not been earned yet."""
        if not self.entrants:
            return []
        found = trees(self)
        has_begun = any(self.results_in(tie.fixture_id) for tree in found for tie in tree.ties.values())
        if not (has_begun or self.season.format == Format.KNOCK_OUT or self._had_play_offs()):
            return []
        for tree in found:
            for tie, side, earned in tree.fed():
                if earned is None or not self.results_in(tie.fixture_id):
                    tie.places[side] = earned
                if earned is None:
                    tie.walkover = None
        return found

    def _had_play_offs(self) -> bool:
        drawn = self.league.journal.filter(kind=kinds.PLAY_OFFS_DRAWN, season_id=self.season.pk).order_by("at").last()
        return drawn is not None and drawn.at < self.past.end

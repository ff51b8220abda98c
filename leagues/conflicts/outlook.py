"""A league's history as it is, or as a correction would leave it: what the search for conflicts reads."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Exists, Model, OuterRef, QuerySet

from leagues.models import Competitor, Fixture, League, Revision, Settlement, Side
from leagues.models.reports import UNPLAYED_HERE
from leagues.reports.match import Difference
from leagues.reports.order_of_play import NEVER
from leagues.reports.sheets import Sheet
from ledger.history import histories, refold
from ledger.models import Entry
from ledger.past import Past


@dataclass(frozen=True)
class Played:
    """A settled match."""

    fixture_id: int
    season_id: int
    place: int
    sheet: Sheet


def _in_force(revisions: QuerySet[Revision]) -> QuerySet[Revision, Any]:
    return revisions.filter(settlement__state=Settlement.State.DONE).values_list(
        "fixture", "fixture__round__season", "settlement__place", "played_at", "score", "parts", "involves"
    )


def _played(rows: Iterable[Any]) -> list[Played]:
    matches = (Played(fixture, season, place or 0, Sheet(*sheet)) for fixture, season, place, *sheet in rows)
    return sorted(
        (match for match in matches if match.sheet.parts.keys().isdisjoint(UNPLAYED_HERE)), key=_order_of_play
    )


def settled(revisions: QuerySet[Revision]) -> list[Played]:
    """Read the matches in force among these revisions, in the order of play, without forfeits and imports."""
    return _played(_in_force(revisions))


def _of_competitor(competitor: int, since: datetime | None) -> list[Any]:
    if since is None:
        return list(_in_force(Revision.objects.filter(fixture__sides__competitor=competitor)))
    # Starting from the date opens the few recent sheets, and not all of this competitor's.
    own_side = Side.objects.filter(fixture=OuterRef("fixture"), competitor=competitor)
    return list(_in_force(Revision.objects.filter(Exists(own_side), played_at__range=(since, NEVER))))


def matches_of(competitor: Competitor, since: datetime | None = None) -> list[Played]:
    return _played(_of_competitor(competitor.pk, since))


def _order_of_play(match: Played) -> tuple[datetime, int]:
    return match.sheet.played_at, match.place


def owner(competitor: Competitor) -> str:
    return f"competitor:{competitor.pk}"


def owner_ids(sort: str, owners: Iterable[str]) -> list[int]:
    """Return the ids of the owners of one sort, such as "referee"."""
    return [int(key.partition(":")[2]) for key in owners if key.startswith(f"{sort}:")]


def competitor_ids(owners: Iterable[str]) -> list[int]:
    return owner_ids("competitor", owners)


def owners(fixture: Fixture, *sheets: Sheet | Revision | None) -> set[str]:
    """Everyone whose history these versions of a report touch."""
    involved = (involved_owner for sheet in sheets if sheet for involved_owner in sheet.involves)
    return {fixture.round.season.owner, *map(owner, fixture.competitors), *involved}


@dataclass(frozen=True)
class Change:
    """A correction not applied yet. Without a sheet, a voiding. `difference` includes its knock-on effects."""

    fixture: Fixture
    sheet: Sheet | None
    difference: Difference
    restated: Mapping[int, Sheet] = field(default_factory=dict)  # The later matches' sheets, by fixture.


@dataclass(frozen=True)
class Addition:
    """A match just settled for the first time, and played after every other of its competitors."""

    fixture: Fixture
    sheet: Sheet
    effects: list[Entry]

    def takes_from(self, subject_type: str) -> bool:
        return any(entry.subject_type == subject_type and entry.amount < 0 for entry in self.effects)


@dataclass(frozen=True)
class Outlook:
    """The history of some owners. With `added`, an inspector need find only the conflicts of that last match."""

    league: League
    owners: Collection[str]
    change: Change | None = None
    added: Addition | None = None

    def ids(self, sort: str) -> list[int]:
        return owner_ids(sort, self.owners)

    def histories(self, rows: Iterable[Model]) -> dict[int, list[Entry]]:
        """The rows' entries. Under a change, the rows take the figures that it would give them."""
        rows = list(rows)
        if self.change is None:
            return histories(rows)
        found = Past().amend(self.change.difference.gone, self.change.difference.new).histories(rows)
        for row in rows:
            refold(row, found[row.pk])
        return found

    def matches(self, competitor: Competitor) -> list[Played]:
        found, change = matches_of(competitor), self.change
        if change is None:
            return found
        sheets = {**change.restated, change.fixture.pk: change.sheet}
        changed = (
            Played(match.fixture_id, match.season_id, match.place, sheet)
            for match in found
            if (sheet := sheets.get(match.fixture_id, match.sheet))
        )
        return sorted(changed, key=_order_of_play)

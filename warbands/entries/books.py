"""A warband in memory. Each effect written here applies at once, so that the next rule sees it; none is posted."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Model

from leagues.reports.between_matches import with_past, with_waiting
from ledger.dice import Throw
from ledger.history import rewind_to
from ledger.kinds import Kind
from ledger.models import Entry
from ledger.past import Past
from ledger.posting import effect
from warbands.entries import kinds
from warbands.entries.payloads import WarbandChange, WarriorChange
from warbands.models import Warband, Warrior, catalogue_of, label
from warbands.rules.band import Band, Fighter
from warbands.rules.catalogue import Profile
from warbands.rules.records import Coffers, WarriorRecord

OfWarband = TypeVar("OfWarband", bound=WarbandChange)
OfWarrior = TypeVar("OfWarrior", bound=WarriorChange)
Subject = Fighter | Band


def _row(subject: Subject) -> Model:
    return Warrior(pk=subject.id) if isinstance(subject, Fighter) else Warband(pk=subject.id)


class Books:
    def __init__(self, row: Warband, warriors: Iterable[Warrior], content: str | None = None) -> None:
        """`content` names the version of the league's own content to use. The default is today's."""
        catalogue = catalogue_of(row.content_version, content)
        self.row = row
        fighters = [warrior.fighter_in(catalogue) for warrior in warriors]
        faction = catalogue.factions[row.faction_key]
        self.band = Band(row.pk, row.name, faction, Coffers(**row.record), fighters, catalogue)
        self.effects: list[Entry] = []
        self.recruits: dict[int, Warrior] = {}  # Rows to create, by the negative ids that they have meanwhile.

    def write(
        self,
        kind: Kind[OfWarband],
        gold: int = 0,
        change: OfWarband | None = None,
        /,
        *,
        about: Subject | None = None,
        throws: Iterable[Throw] = (),
    ) -> None:
        """Write an entry about the warband."""
        entry = effect(self.row, kind, gold, change, throws=throws, mentions=_row(about) if about else None)
        self.effects.append(entry)
        self.band.coffers.absorb(gold, entry.data)

    def mark(
        self,
        who: Fighter,
        kind: Kind[OfWarrior],
        xp: int,
        change: OfWarrior,
        /,
        *,
        about: Subject | None = None,
        throws: Iterable[Throw] = (),
        result_typed: bool = False,
    ) -> None:
        """Write an entry about one of its warriors."""
        mentions = _row(about) if about else None
        entry = effect(_row(who), kind, xp, change, throws=throws, result_typed=result_typed, mentions=mentions)
        self.effects.append(entry)
        who.record.absorb(xp, entry.data)

    def enlist(
        self,
        profile: Profile,
        name: str = "",
        xp: int = 0,
        start: WarriorChange | None = None,
        *,
        about: Subject | None = None,
    ) -> Fighter:
        """Add a warrior to the roster."""
        number = 1 + sum(other.profile is profile and other.record.has_served for other in self.band.ever)
        pk = -1 - len(self.recruits)
        self.recruits[pk] = Warrior(warband=self.row, name=name, profile_key=profile.key, number=number)
        fighter = Fighter(pk, label(name, profile, number), profile, WarriorRecord(), self.band.catalogue)
        self.band.ever.append(fighter)
        start = (start or WarriorChange()).model_copy(update={"start_xp": xp})
        self.mark(fighter, kinds.JOINED, xp, start, about=about)
        return fighter

    def taken(self) -> list[Entry]:
        """Hand over the effects written since the last call."""
        effects, self.effects = self.effects, []
        return effects


def rows_of(ids: Iterable[int]) -> tuple[dict[int, Warband], list[Warrior]]:
    warbands = Warband.objects.filter(pk__in=list(ids)).select_related("coach", "league")
    rows = {warband.pk: warband for warband in with_past(with_waiting(warbands))}
    return rows, list(Warrior.objects.filter(warband__in=list(rows)))


def books_from(rows: dict[int, Warband], warriors: Iterable[Warrior], content: str | None = None) -> dict[int, Books]:
    own = defaultdict(list)
    for warrior in warriors:
        warrior.warband = rows[warrior.warband_id]
        own[warrior.warband_id].append(warrior)
    return {pk: Books(row, own[pk], content) for pk, row in rows.items()}


def open_books(
    ids: Iterable[int], place: int | None = None, past: Past | None = None, content: str | None = None
) -> dict[int, Books]:
    """Load the warbands' books by id. With a `place`, they are as they were before it: in the ledger, or in `past`."""
    rows, warriors = rows_of(ids)
    rewind = past.rewind_to if past else rewind_to
    rewind(rows.values(), place)
    rewind(warriors, place)
    return books_from(rows, warriors, content)


def books_of(warband: Warband) -> Books:
    return open_books([warband.pk])[warband.pk]

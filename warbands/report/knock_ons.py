"""Carry a change to the past into a warband's later battles, and into the prices that it was paid between them."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from leagues.conflicts.outlook import owner
from leagues.reports.later import Interval, KnockOnRules, LaterMatch
from leagues.reports.match import Difference
from leagues.reports.sheets import Sheet
from ledger.past import Past, Pasts, Subject
from ledger.posting import effect
from warbands.entries import kinds
from warbands.entries.books import books_from, rows_of
from warbands.models import Warband, Warrior
from warbands.report import sheet as part
from warbands.rules import prices
from warbands.rules.band import Band


def owners(subjects: Collection[Subject]) -> set[str]:
    warbands = {pk for subject_type, pk in subjects if subject_type == kinds.WARBAND}
    if warriors := [pk for subject_type, pk in subjects if subject_type == kinds.WARRIOR]:
        warbands.update(Warrior.objects.filter(pk__in=warriors).values_list("warband", flat=True))
    return {owner(Warband(pk=pk)) for pk in warbands}


def _bands(pasts: Pasts, warband: int, place: int | None, content: str | None = None) -> list[Band]:
    """The warband before a place: as it was, and as it is now."""
    rows, warriors = pasts.once((kinds.WARBAND, warband), lambda: rows_of([warband]))

    def band_in(past: Past) -> Band:
        past.rewind_to(rows.values(), place)
        past.rewind_to(warriors, place)
        return books_from(rows, warriors, content)[warband].band

    return [band_in(pasts.before), band_in(pasts.after)]


def restate(later: LaterMatch, pasts: Pasts) -> Sheet:
    filed = part.read(later.sheet)
    forces = []
    for force in filed.forces:
        before, after = map(force.mustered_from, _bands(pasts, force.warband, later.place, filed.content))
        forces.append(force if before == after else after)
    if tuple(forces) == filed.forces:
        return later.sheet
    restated = replace(later.sheet, parts=dict(later.sheet.parts))
    part.write(restated, replace(filed, forces=tuple(forces)))
    return restated


def _may_differ_in_size(pasts: Pasts) -> bool:
    return any("models" in entry.data or "fate" in entry.data for entry in pasts.entries)


def between(interval: Interval, pasts: Pasts) -> Iterator[tuple[int, Difference]]:
    """How many shards to sell was the coach's choice. What they fetch follows from the size of his warband."""
    warband = interval.competitor.pk
    for old in pasts.after.entries((kinds.WARBAND, warband)) if _may_differ_in_size(pasts) else ():
        if old.kind == kinds.WYRDSTONE and interval.holds(old.position):
            sale = kinds.WYRDSTONE.read(old)
            before, after = (band.size for band in _bands(pasts, warband, old.position))
            gold = prices.wyrdstone(-(sale.shards or 0), after)
            if before != after and gold != old.amount and sale.battle:
                new = effect(Warband(pk=warband), kinds.WYRDSTONE, gold, sale.model_copy(update={"warriors": after}))
                new.place, new.happened_at, new.batch = old.position, old.happened_at, old.batch
                yield sale.battle, Difference([old], [new])


KNOCK_ONS = KnockOnRules(owners, restate, between, unrolled=[kinds.UNROLLED, kinds.UNLED])

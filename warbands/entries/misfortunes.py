"""Write injuries, releases and successions into the books, for a battle and for a decision alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from warbands.entries import kinds
from warbands.entries.books import Books
from warbands.entries.payloads import Counts, Parting, SeriousInjury, WarbandChange, WarriorChange
from warbands.rules.asking import Asker
from warbands.rules.band import Band, Fighter
from warbands.rules.injuries import Grudge, Injury, Wound
from warbands.rules.records import Boon, Fate, Trait, negated
from warbands.rules.succession import claimants, successor

PIT_FIGHTERS = "hates:pit"


@dataclass(frozen=True)
class Enemy:
    band: Band
    leader: Fighter
    culprit: Fighter | None


def _hatred(grudge: Grudge, enemy: Enemy | None) -> tuple[str, Fighter | Band | None]:
    if enemy is None:
        return PIT_FIGHTERS, None
    if grudge is Grudge.FACTION:
        return f"hates:faction:{enemy.band.faction.key}", None
    if grudge is Grudge.WARBAND:
        return f"hates:warband:{enemy.band.id}", enemy.band
    hated = enemy.culprit if grudge is Grudge.CULPRIT and enemy.culprit and enemy.culprit.is_hero else enemy.leader
    return f"hates:warrior:{hated.id}", hated


def _shed(hero: Fighter, wound: Wound) -> dict[str, int]:
    """Return the gear that this result takes from him."""
    if wound.retires or wound.injury is Injury.ROBBED:
        return hero.gear
    return {item.key: hero.gear[item.key] for item in hero.items if wound.trait == Trait.ONE_ARM and item.two_handed}


def harm(
    books: Books, hero: Fighter, wounds: Sequence[Wound], enemy: Enemy | None, *, adds: bool, bare: bool = False
) -> None:
    """Write a hero's wounds, from the pits if there is no enemy. With `adds`, absences add up."""
    for wound in wounds:
        shed = _shed(hero, wound)
        captor = enemy.band if enemy and wound.injury is Injury.CAPTURED else None
        trait, about = _hatred(wound.grudge, enemy) if wound.grudge else (wound.trait, captor)
        is_dead = wound.injury is Injury.DEAD
        injury = SeriousInjury(
            injury=wound.injury,
            changes={wound.loses: -1} if wound.loses and hero.stats[wound.loses] else {},
            traits={trait: 1} if trait else {},
            gear=negated(shed),
            more_absence=wound.misses if wound.misses and adds else None,
            out_for=wound.misses if wound.misses and not adds else None,
            captor=captor.id if captor else None,
            pits=1 if wound.injury is Injury.SOLD_TO_THE_PITS else None,
            fate=Fate.RETIRED if wound.retires else Fate.DEAD if is_dead else None,
            died=is_dead or None,
        )
        throws = () if bare else wound.throws
        books.mark(hero, kinds.INJURED, wound.xp, injury, about=about, throws=throws, result_typed=bare)
        if shed and wound.injury is not Injury.ROBBED:
            books.write(kinds.STASHED, 0, WarbandChange(stash=shed), about=hero)


def crown(books: Books, heir: Fighter, ask: Asker) -> None:
    band = books.band
    lost = band.fighter(band.coffers.leader)
    mourning: Counts = {Boon.MOURNING: 1} if band.faction.heir else {}
    succession = WarbandChange(leader=heir.id, succeeds=lost.id, boons=mourning)
    books.write(kinds.LED, 0, succession, about=heir, throws=ask.take())
    books.mark(heir, kinds.LEADS, 0, WarriorChange(heir_to="" if heir.magic else lost.magic), about=lost)


def succeed(books: Books, ask: Asker) -> None:
    """Replace a lost leader. A warband with no hero to take over is left for a commissioner."""
    band = books.band
    if band.leader or band.coffers.ended:
        return
    ask.take()
    if (index := successor(ask, band.faction, claimants(band))) is not None:
        crown(books, band.heroes[index], ask)
    elif band.faction.heir:
        books.write(kinds.ENDED, 0, WarbandChange(ended="collapsed", succeeds=band.coffers.leader))


def free(books: Books, captive: Fighter, captor: Band, how: str) -> None:
    release = Parting(how=how, captor=0, held_by=captor.id, tallies={"captivities": 1})
    books.mark(captive, kinds.FREED, 0, release, about=captor)

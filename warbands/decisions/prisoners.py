"""The pits, and what a captor can do with a captive on his own."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from ledger.models import Entry
from warbands.decisions.situation import Matter, WarbandSituation
from warbands.entries import kinds
from warbands.entries.books import Books
from warbands.entries.misfortunes import free, harm, succeed
from warbands.entries.payloads import Explained, Parting, PitFight, Spoils, WarriorChange
from warbands.models import Warband, Warrior
from warbands.rules.asking import Asker
from warbands.rules.band import GROUP_SIZE, Band, Fighter
from warbands.rules.catalogue import ItemSort, Profile
from warbands.rules.injuries import PIT_GOLD, PIT_XP, pit_defeat
from warbands.rules.records import DEATHS, Fate, WarriorRecord, negated

FIGHTS = "pit_fights"


def room(band: Band) -> int:
    return max(band.most - band.size, 0)


def _zombie_of(band: Band) -> Profile | None:
    zombie = band.faction.warriors.get("zombie")
    return zombie if zombie and not zombie.retired else None


def raise_zombies(books: Books, count: int) -> None:
    band = books.band
    if (zombie := _zombie_of(band)) is None:
        return
    for _zombie in range(min(count, room(band))):
        with_room = [group for group in band.groups if group.profile is zombie and group.record.models < GROUP_SIZE]
        if with_room:
            books.mark(with_room[0], kinds.REINFORCED, 0, WarriorChange(models=1))
        else:
            books.enlist(zombie, start=WarriorChange(models=1))


def _pit_fight(now: WarbandSituation, hero: Fighter, ask: Asker) -> None:
    books, rules = now.books, now.row.league.campaign_rules
    if ask.agrees("pit", "won", "lost"):
        books.mark(hero, kinds.PIT, PIT_XP, PitFight(won=True, pits=-1, tallies={FIGHTS: 1}))
        books.write(kinds.PURSE, PIT_GOLD, about=hero)
        return
    wounds = pit_defeat(ask, lost_eye=hero.has_lost_an_eye, one_roll=rules.one_pit_roll)
    arms = {item.key: hero.gear[item.key] for item in hero.items if item.kind != ItemSort.MISC}
    books.mark(hero, kinds.PIT, 0, PitFight(won=False, pits=-1, tallies={FIGHTS: 1}, gear=negated(arms)))
    harm(books, hero, wounds, None, adds=rules.adds_absences)
    succeed(books, ask)


def _ring(hero: Fighter) -> dict[str, Any]:
    profile = hero.catalogue.hired_swords["hired_pit_fighter"]
    foe = Fighter(0, "", profile, WarriorRecord(models=1, gear=dict.fromkeys(profile.gear, 1)), hero.catalogue)
    charges = Entry.objects.standing().filter(subject_type=kinds.WARRIOR, subject_id=hero.id, kind=kinds.CHARGE)
    rolled = list(charges.order_by("happened_at", "pk"))
    nth = hero.record.tallies.get(FIGHTS, 0)
    charge = rolled[nth] if nth < len(rolled) else None
    return {"hero": hero, "foe": foe, "charge": charge, "charges": charge and kinds.CHARGE.read(charge).charges}


def _dispose(now: WarbandSituation, captive: Warrior, fate: Fate, ask: Asker) -> None:
    ask.choose("captive", [f"word:{fate}"], even_alone=True)
    gold = 5 * ask.roll("slave") if fate is Fate.SOLD else 0
    theirs = now.open(captive.warband)
    hero = theirs.band.fighter(captive.pk)
    leader = now.band.leader
    now.books.write(kinds.SPOILS, gold, Spoils(how=fate, stash=hero.gear), about=hero, throws=ask.take())
    died = fate in DEATHS or None
    gone = Parting(how=fate, fate=fate, died=died, captor=0, held_by=now.band.id, gear=negated(hero.gear))
    theirs.mark(hero, kinds.LEFT, 0, gone, about=now.band)
    if fate is Fate.RAISED:
        raise_zombies(now.books, 1)
    elif fate is Fate.SACRIFICED and leader:
        now.books.mark(leader, kinds.EARNED, 1, Explained(why="sacrifice"), about=hero)
    succeed(theirs, ask)


def _escape(now: WarbandSituation, hero: Fighter, captor: Warband, ask: Asker) -> None:
    free(now.books, hero, Books(captor, []).band, "escape")


def _fates(now: WarbandSituation) -> Iterator[tuple[Fate, str, str]]:
    band = now.band
    yield Fate.SOLD, _("Sell as a slave: %(name)s"), _("The captor gains D6 × 5 gc, and the equipment.")
    if band.faction.captives == "zombie" and room(band) and _zombie_of(band):
        yield Fate.RAISED, _("Kill and raise: %(name)s"), _("The captor gains a Zombie, and the equipment.")
    if band.faction.captives == "sacrifice" and band.leader:
        yield Fate.SACRIFICED, _("Sacrifice: %(name)s"), _("The captor keeps the equipment, and its leader gains 1 XP.")


def matters(now: WarbandSituation) -> Iterator[Matter]:
    for hero in (hero for hero in now.band.heroes if hero.is_away):
        if hero.record.pits:
            title, run = _("A pit fight for %(name)s") % {"name": hero}, partial(_pit_fight, now, hero)
            occasion = f"warrior:{hero.id}/pit:{hero.record.tallies.get(FIGHTS, 0) + 1}"
            about = _("Fight it out at the table, then give the result. He cannot take part in a battle until then.")
            yield Matter(now, "pit", hero.id, title, occasion, run, about, is_due=True, extra=partial(_ring, hero))
        elif (captor := Warband.objects.get(pk=hero.record.captor)).record.get("ended"):
            title, run = _("%(name)s walks free") % {"name": hero}, partial(_escape, now, hero, captor)
            about = _("%(team)s is no more.") % {"team": captor}
            yield Matter(now, "escape", hero.id, title, f"warrior:{hero.id}/escape", run, about, is_due=True)
    for captive in now.prisoners:
        for fate, words, about in _fates(now):
            occasion = f"warrior:{captive.pk}/captivity:{captive.fighter.captivity}/{fate}"
            run = partial(_dispose, now, captive, fate)
            title = words % {"name": captive}
            yield Matter(now, fate, captive.pk, title, occasion, run, about, concerns=captive.warband)

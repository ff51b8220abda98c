"""What a battle does: absences, injuries, succession, experience, then the table."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps

from leagues.models import Fixture
from leagues.reports.match import Match
from leagues.reports.sheets import Ways
from leagues.seasons.results import results
from ledger.dice import NotRolled, Source, TypedDice
from ledger.models import Entry
from warbands.entries import kinds
from warbands.entries.books import Books, open_books
from warbands.entries.misfortunes import Enemy, harm, succeed
from warbands.entries.payloads import BattleFought, Explained, OldWound, OutOfAction, Parting, PitCharge
from warbands.report import sheet as part
from warbands.report.falls import Casualty, casualties, dice_of, old_wound_roll
from warbands.rules.asking import Asker
from warbands.rules.band import Absence, Fighter
from warbands.rules.battle import Battle, Force, XpReason, experience
from warbands.rules.injuries import hero_charges
from warbands.rules.records import Boon, Fate, Trait

ZEALOUS = ("sisters", "witch_hunters")  # Who hate those that rob graves.


@dataclass
class Battlefield:
    """The battle, and its warbands as the steps so far have left them."""

    match: Match
    battle: Battle
    books: dict[int, Books]
    winner: int | None

    @property
    def server_rolls(self) -> bool:
        return Ways(**self.match.sheet.parts["ways"]).server_dice

    def sides(self) -> Iterator[tuple[int, Force, Books]]:
        return ((side, force, self.books[force.warband]) for side, force in enumerate(self.battle.forces))

    def fighter(self, pk: int) -> Fighter:
        return self.books[self.battle.forces[self.battle.side_of(pk) or 0].warband].band.fighter(pk)

    def effects(self) -> Iterator[Entry]:
        return (entry for _side, _force, books in self.sides() for entry in books.taken())


def _shared(fixture: Fixture) -> list[Battlefield]:
    """Give `Match.once` a holder, so that all the steps of one plan write in the same books."""
    return []


def _on_the_field(step: Callable[[Battlefield], None]) -> Callable[[Match], Iterator[Entry]]:
    @wraps(step)
    def planner(match: Match) -> Iterator[Entry]:
        if match.sheet.forfeit:
            return
        if not (held := match.once(_shared)):
            battle = part.read(match.sheet)
            books = open_books([force.warband for force in battle.forces], match.place, match.past, battle.content)
            held.append(Battlefield(match, battle, books, part.winner_of(match.sheet)))
        step(held[0])
        yield from held[0].effects()

    return planner


def _spent_boons(field: Battlefield, books: Books) -> dict[str, int]:
    meets_zealots = any(other is not books and other.band.faction.key in ZEALOUS for other in field.books.values())
    spent = (Boon.INFILTRATE, Boon.MOURNING, Boon.HATED if meets_zealots else None)
    return {boon: -count for boon, count in books.band.coffers.boons.items() if boon in spent}


@_on_the_field
def muster(field: Battlefield) -> None:
    match = field.match
    for side, force, books in field.sides():
        tallies = {"battles": 1, match.sheet.outcome(side).value: 1} | ({"found": force.shards} if force.shards else {})
        spent = _spent_boons(field, books)
        fought = BattleFought(rating=force.rating, shards=force.shards or None, boons=spent, tallies=tallies)
        books.write(kinds.FOUGHT, force.gold, fought)
        for place in force.places:
            who = books.band.fighter(place.warrior)
            if not who.is_active:
                continue
            wound = old_wound_roll(match.fixture, who.id, place.wound, match.rolls)
            if place.absence in (None, Absence.OLD_WOUND) and Trait.OLD_WOUND in who.traits and not wound.question:
                books.mark(who, kinds.OLD_WOUND, 0, OldWound(sat_out=bool(place.absence)), throws=wound.ask.take())
            elif place.absence is Absence.UNPAID:
                books.mark(who, kinds.LEFT, 0, Parting(fate=Fate.UNPAID))
            elif place.absence:
                absence = Explained(why=place.absence, more_absence=-1 if who.record.misses else None)
                books.mark(who, kinds.ABSENT, 0, absence)


def _enemy(field: Battlefield, casualty: Casualty) -> Enemy:
    force = field.battle.forces[field.battle.enemy(casualty.fall, field.winner)]
    culprit = casualty.fall.culprit
    band = field.books[force.warband].band
    return Enemy(band, band.fighter(force.leader), field.fighter(culprit) if culprit else None)


def _open_pits(field: Battlefield, books: Books, hero: Fighter) -> None:
    """Without the server's dice, the coaches roll for the charge at the table."""
    match = field.match
    fights = hero.record.pits if hero.is_active and field.server_rolls else 0
    for nth in range(1, 1 + fights):
        dice = dice_of(match.fixture, hero.id, "charge", {}, match.rolls, nth, may_roll=match.may_roll)
        with suppress(NotRolled):
            books.mark(hero, kinds.CHARGE, 0, PitCharge(charges=hero_charges(Asker(dice))), throws=dice.throws)


@_on_the_field
def roll_injuries(field: Battlefield) -> None:
    for casualty in casualties(field.battle, field.books):
        books = casualty.books
        victim = casualty.victim
        enemy = _enemy(field, casualty)
        if not victim.is_active:
            continue
        progress = casualty.roll(field.match.fixture, field.match.rolls, may_roll=field.match.may_roll, keeps=True)
        throws = progress.ask.dice.throws
        bare = casualty.fall.bare and bool(throws) and all(throw.source is Source.TYPED for throw in throws)
        fell = OutOfAction(tallies={"falls": 1})
        if progress.question:
            books.mark(victim, kinds.UNROLLED, 0, fell, about=enemy.culprit, throws=throws)
        elif victim.is_hero:
            books.mark(victim, kinds.FELL, 0, fell, about=enemy.culprit)
            harm(books, victim, casualty.wounds, enemy, adds=field.battle.adds_absences, bare=bare)
            _open_pits(field, books, victim)
        else:
            models, fate = (-1, None) if victim.is_group else (None, Fate.DEAD)
            lost = OutOfAction(tallies=fell.tallies, died=True, models=models, fate=fate)
            fell = lost if casualty.is_lost else OutOfAction(tallies=fell.tallies, recovered=True)
            shown = () if bare else throws
            books.mark(victim, kinds.FELL, 0, fell, about=enemy.culprit, throws=shown, result_typed=bare)


@_on_the_field
def find_successors(field: Battlefield) -> None:
    """A tie that the server may not roll waits as a decision."""
    for _side, _force, books in field.sides():
        dice = field.match.dice(books.row, "succession", 1, {}) if field.server_rolls else TypedDice({})
        try:
            succeed(books, Asker(dice))
        except NotRolled:
            if field.server_rolls:
                books.write(kinds.UNLED)


@_on_the_field
def award_experience(field: Battlefield) -> None:
    for side, force, books in field.sides():
        for place in () if books.band.coffers.ended else force.fought:
            who = books.band.fighter(place.warrior)
            if not who.is_active:
                continue
            for reason, xp, victim in experience(field.battle, side, place, won=side == field.winner):
                tallies = {XpReason.SURVIVED: {"battles": 1}, XpReason.PUT_OUT: {"put_out": 1}}.get(reason, {})
                owes = 1 if reason is XpReason.SURVIVED and who.profile.upkeep else None
                if who.gain(xp) or owes or (tallies and who.gains_xp):
                    about = field.fighter(victim) if victim else None
                    earned = Explained(why=reason, tallies=tallies, owes=owes)
                    books.mark(who, kinds.EARNED, who.gain(xp), earned, about=about)


def update_table(match: Match) -> Iterator[Entry]:
    battle = None if match.sheet.forfeit else part.read(match.sheet)
    put_out = Counter(battle.side_of(fall.culprit) for fall in battle.falls) if battle else Counter()
    fallen = Counter(battle.side_of(fall.victim) for fall in battle.falls) if battle else Counter()
    columns = [{"put_out": put_out[side], "fallen": fallen[side]} for side in range(len(match.sheet.score))]
    return results(match, columns)

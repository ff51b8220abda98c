"""A campaign as listings. The spreadsheet of warriors can be imported again."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Annotated

from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from leagues.listings import Filters, Heading, Listing, Ref, Term, narrow
from leagues.models import League
from leagues.utils.language import base_language
from ledger.models import Entry
from warbands.display.cards import WarriorCard, cards
from warbands.display.graves import deaths, graves
from warbands.entries.books import Books, open_books
from warbands.models import Warband
from warbands.rules.catalogue import STATS, Content
from warbands.terms.names import ENDINGS, FATES, trait_words


def _counted(counts: Mapping[str, int], table: Mapping[str, Content]) -> list[Term]:
    """List each term as often as it is held."""
    return [Term.of(key, table[key].name) for key, count in counts.items() for _copy in range(count)]


class WarbandRow(BaseModel):
    id: int
    name: Annotated[str, Heading(_("Warband"))]
    type: Annotated[Term, Heading(_("Type of warband"))]
    coach: Annotated[Ref, Heading(_("Coach"))]
    rating: Annotated[int, Heading(_("Rating"))]
    warriors: Annotated[int, Heading(_("Warriors"))]
    gold: Annotated[int, Heading(_("Gold"))]
    shards: Annotated[int, Heading(_("Wyrdstone"))]
    stash: list[Term]
    battles: Annotated[int, Heading(_("Battles"))]
    wins: Annotated[int, Heading(_("Wins"))]
    shards_found: Annotated[int, Heading(_("Wyrdstone found"))]
    boons: list[str]
    ended: Annotated[Term | None, Heading(_("Status"))]


def _books(league: League, filters: Filters) -> list[Books]:
    ids = narrow(Warband.objects.filter(league=league), filters, warband="pk", warrior="warriors")
    every = open_books(ids.values_list("pk", flat=True)).values()
    return sorted(every, key=lambda books: (books.row.name, books.row.pk))


def _warband_rows(league: League, every: Sequence[Books]) -> Iterator[WarbandRow]:
    for books in every:
        band, coffers = books.band, books.band.coffers
        yield WarbandRow(
            id=band.id,
            name=band.name,
            type=Term.of(band.faction.key, band.faction.name),
            coach=Ref.to(books.row.coach),
            rating=band.rating,
            warriors=band.size,
            gold=coffers.gold,
            shards=coffers.shards,
            stash=_counted(band.stash, band.catalogue.items),
            battles=coffers.tallies.get("battles", 0),
            wins=coffers.tallies.get("win", 0),
            shards_found=coffers.tallies.get("found", 0),
            boons=list(coffers.boons),
            ended=Term.of(coffers.ended, ENDINGS[coffers.ended]) if coffers.ended else None,
        )


def _stats(league: League) -> dict[str, str]:
    return {key: name.say(base_language()) for key, name in STATS.items()}


class WarriorRow(BaseModel):
    """A hero, a hired sword or a group. His warband's gold, wyrdstone and stash are on its first row only."""

    id: int
    warband: Annotated[Ref, Heading(_("Warband"))]
    warband_type: Annotated[Term, Heading(_("Type of warband"))]
    coach: Annotated[Ref, Heading(_("Coach"))]
    name: Annotated[str, Heading(_("Warrior"))]
    type: Annotated[Term, Heading(_("Type of warrior"))]
    count: Annotated[int, Heading(_("How many"))]
    leads: Annotated[bool, Heading(_("Leader"))]
    is_hero: Annotated[bool, Heading(_("Hero"))]
    xp: Annotated[int, Heading(_("XP"))]
    advances_due: Annotated[int, Heading(_("Advances due"))]
    characteristics: Annotated[dict[str, int], Heading(spread=_stats)]
    equipment: Annotated[list[Term], Heading(_("Equipment"))]
    skills: Annotated[list[Term], Heading(_("Skills"))]
    skill_lists: Annotated[list[Term], Heading(_("Skill lists"))]
    spells: Annotated[list[Term], Heading(_("Spells and prayers"))]
    mutations: Annotated[list[Term], Heading(_("Mutations"))]
    injuries: Annotated[list[Term], Heading(_("Injuries"))]
    misses: Annotated[int, Heading(_("Battles to miss"))]
    held_by: int | None
    pit_fights: int
    fate: Term | None
    gold: Annotated[int | None, Heading(_("Gold"))] = None
    shards: Annotated[int | None, Heading(_("Wyrdstone"))] = None
    stash: Annotated[list[Term], Heading(_("Stash"))] = []


def _warrior_row(books: Books, card: WarriorCard) -> WarriorRow:
    band, who, record = books.band, card.fighter, card.fighter.record
    catalogue = band.catalogue
    hated = card.others or {}
    return WarriorRow(
        id=who.id,
        warband=Ref.to(books.row),
        warband_type=Term.of(band.faction.key, band.faction.name),
        coach=Ref.to(books.row.coach),
        name=who.name,
        type=Term.of(who.profile.key, who.profile.name),
        count=record.models,
        leads=card.leads,
        is_hero=who.is_hero,
        xp=record.xp,
        advances_due=max(who.advances_due, 0),
        characteristics=who.stats,
        equipment=_counted(who.gear, catalogue.items),
        skills=_counted(record.skills, catalogue.skills),
        skill_lists=[Term.of(key, catalogue.skill_lists[key].name) for key in record.lists],
        spells=_counted(record.spells, catalogue.spells),
        mutations=_counted(record.mutations, catalogue.mutations),
        injuries=[
            Term.of(key, trait_words(catalogue, key, hated.get(key.removeprefix("hates:"), "")))
            for key in record.traits
        ],
        misses=record.misses,
        held_by=record.captor or None,
        pit_fights=record.pits,
        fate=Term.of(record.fate, FATES[record.fate]) if record.fate else None,
    )


def _warriors(league: League, filters: Filters) -> list[WarriorRow]:
    """A warrior who has left is listed only when asked for by id."""
    found = []
    for books in _books(league, filters):
        band, coffers = books.band, books.band.coffers
        roster = [] if coffers.ended else band.roster
        fighters = [band.fighter(filters["warrior"])] if "warrior" in filters else roster
        rows = [_warrior_row(books, card) for card in cards(band, fighters)]
        for first in rows[:1]:
            first.gold, first.shards = coffers.gold, coffers.shards
            first.stash = _counted(band.stash, band.catalogue.items)
        found += rows
    return found


class PrisonerRow(BaseModel):
    warrior: Annotated[Ref, Heading(_("Warrior"))]
    warband: Annotated[Ref, Heading(_("Warband"))]
    captor: Annotated[Ref, Heading(_("Captor"))]


def _prisoners(league: League, filters: Filters) -> list[PrisonerRow]:
    every = {books.row.pk: books for books in _books(league, {})}
    return [
        PrisonerRow(
            warrior=Ref(id=who.id, name=who.name),
            warband=Ref.to(books.row),
            captor=Ref.to(every[who.record.captor].row),
        )
        for books in every.values()
        for who in books.band.heroes
        if who.record.captor
    ]


class FallenRow(BaseModel):
    died_at: Annotated[datetime, Heading(_("Date"))]
    warrior: Annotated[Ref, Heading(_("Warrior"))]
    warband: Annotated[Ref, Heading(_("Warband"))]
    fixture: Annotated[Ref | None, Heading(_("Match"))]
    cause: Annotated[str, Heading(_("Cause"))]


def _fallen_rows(league: League, entries: Sequence[Entry]) -> Iterator[FallenRow]:
    for row, death, cause in graves(league, entries):
        yield FallenRow(
            died_at=death.happened_at,
            warrior=Ref.to(row, row.fighter),
            warband=Ref.to(row.warband),
            fixture=Ref.to(death.revision.fixture) if death.revision else None,
            cause=cause.text,
        )


LISTINGS = [
    Listing("warbands", _("Warbands"), WarbandRow, _books, _warband_rows, ["warband"]),
    Listing("warriors", _("Warriors"), WarriorRow, _warriors, filters=["warband", "warrior"]),
    Listing("prisoners", _("Prisoners"), PrisonerRow, _prisoners),
    Listing("fallen", _("Graveyard"), FallenRow, lambda league, filters: deaths(league), _fallen_rows),
]

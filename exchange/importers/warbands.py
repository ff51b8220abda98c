"""Import Mordheim warbands. Warriors are added only to one that no file has given any."""

import re
from collections.abc import Sequence
from functools import lru_cache

from django.db.models import Q
from django.utils.translation import gettext as _

from exchange import limits
from exchange.importers import warriors
from exchange.importers.counts import Counted
from exchange.importers.lexicon import Lexicon
from exchange.importers.run import NEW, RACE, PreviewTable, Run
from exchange.parsers.parsed_file import Location, WarbandRead, WarriorRead
from exchange.review import Alike, Option
from leagues.errors import Refused
from leagues.services.writing import spelling
from leagues.utils.formatting import say
from ledger.models import Cause, Entry
from ledger.posting import reversal
from warbands.display.cards import WarriorCard, cards
from warbands.entries import kinds
from warbands.entries.books import Books, books_of
from warbands.entries.payloads import OpeningBalance, WarbandChange, WarriorChange
from warbands.forms import faction_choices
from warbands.models import Warband, catalogue_of
from warbands.queries import entries_of
from warbands.rules.band import Band, Fighter
from warbands.rules.catalogue import Catalogue, Faction
from warbands.rules.limits import crowding
from warbands.services.dealing import create_recruits
from warbands.services.recruiting import starting_gear
from warbands.terms.bars import bar_words
from warbands.terms.names import gold_words, item_words


@lru_cache(warriors.LEXICONS)
def factions(catalogue: Catalogue) -> Lexicon:
    return Lexicon.of({key: faction.name for key, faction in catalogue.factions.items()}, partial=True)


def _catalogue(run: Run) -> Catalogue:
    return catalogue_of(run.actor.league.content_version)


def races(run: Run) -> list[Option]:
    return list(faction_choices(_catalogue(run)))


def same_race(run: Run) -> Alike:
    return Alike(RACE, _("The same type of warband for all that remain"), races(run))


def race_named(run: Run, text: str) -> str:
    key, is_certain = factions(_catalogue(run)).find(text)
    return key if is_certain else ""


def _is_bare(warband: Warband) -> bool:
    """Tell whether it has only what an import gives a warband whose warriors it does not list."""
    history = entries_of(warband).standing()
    listed = Q(kind=kinds.IMPORTED, data__has_key="warriors")
    return not history.filter(~Q(cause=Cause.IMPORT) | listed).exists()


def _leader(band: Band, marked: Sequence[Fighter]) -> Fighter | None:
    able = [*(fighter for fighter in marked if fighter.is_hero), *(hero for hero in band.heroes if hero.profile.leads)]
    return able[0] if able else None


def _enlist(run: Run, books: Books, faction: Faction, listed: Sequence[WarriorRead]) -> None:
    band = books.band
    marked = []
    prompt = _("Which type of warrior is “%(name)s”?")
    types = warriors.types(band.catalogue, faction.key)
    for read in listed:
        if key := types.settle(run.review, ("warrior", faction.key), prompt, read.type, within=faction.name):
            profile = faction.profile(key)
            xp, facts = warriors.opening_of(band.catalogue, read, profile, run.review)
            unnamed = re.fullmatch(r"(.+?)(?: ([0-9]{1,3}))?", read.name)
            unnamed = unnamed if unnamed and unnamed[1] in (profile.name.en, profile.name.fr) else None
            who = books.enlist(profile, "" if unnamed else read.name, xp, WarriorChange(**facts))
            if unnamed and unnamed[2]:  # He goes by his type and a number.
                books.recruits[who.id].number = int(unnamed[2])
            if read.leads:
                marked.append(who)
            if bar := crowding(band, profile):
                run.review.warn(band, bar_words(bar))
    if leader := _leader(band, marked):
        books.write(kinds.LED, 0, WarbandChange(leader=leader.id), about=leader)
    elif len(band.roster) == len(listed):
        raise Refused(_("Nobody leads it. Add its leader, or mark a hero in a “Leader” column."))


def _row(card: WarriorCard) -> list[object]:
    fighter = card.fighter
    name = f"{fighter.name} × {fighter.record.models}" if fighter.is_group else fighter.name
    notes = " · ".join([*(words for _name, words in card.holdings), *card.alerts])
    return [" · ".join([name, *card.roles]), *(figure.value for figure in card.figures), fighter.record.xp, notes]


def _preview(warband: Warband) -> PreviewTable:
    band = books_of(warband).band
    shards = _("Wyrdstone") + f" {band.coffers.shards}"
    stash = item_words(band.catalogue, band.stash)
    note = [say(band.faction.name), warband.coach.name, gold_words(band.coffers.gold), shards, stash]
    listed = cards(band, band.roster)
    rows = [_row(card) for card in listed]
    stats = [figure.name for card in listed[:1] for figure in card.figures]
    headings = [_("Warrior"), *stats, _("XP"), _("Equipment, skills and injuries")]
    return PreviewTable(warband.name, " · ".join(filter(None, note)), headings, rows)


def _import(run: Run, read: WarbandRead, warband: Warband | None) -> None:
    if warband and not (read.warriors and _is_bare(warband)):
        run.old[Counted.TEAM] += 1
        run.blocks.append(PreviewTable(warband.name, _("Already in the league, and left as it is.")))
        return
    if len(read.warriors) > limits.WARRIORS:
        raise Refused(_("A warband has %(most)s rows at most.") % {"most": limits.WARRIORS})
    if read.race:
        known = factions(_catalogue(run))
        key = known.settle(run.review, ("faction",), _("Which type of warband is “%(name)s”?"), read.race)
    else:
        prompt = _("Which type of warband is “%(name)s”?") % {"name": read.name}
        about = ("race of", spelling(read.name))
        key = warband.faction_key if warband else run.review.ask(about, prompt, races(run), alike=same_race(run))
    if not key:
        return
    earlier: list[Entry] = []
    counted = Counted.ROSTER if warband else Counted.TEAM
    if warband is None:
        run.admit(warband := Warband(name=read.name, faction_key=key), read.coach)
    elif warband.faction_key != key:
        words = _("The league has it as another type of warband: %(type)s.")
        raise Refused(words % {"type": say(warband.faction.name)})
    else:
        earlier = list(entries_of(warband).standing())
        run.post(list(map(reversal, earlier)))
    run.name_coach(warband, read.coach)
    _open(
        run, read, warband, {key: value for entry in earlier for key, value in kinds.IMPORTED.read(entry).said.items()}
    )
    run.new[counted] += 1
    run.blocks.append(_preview(warband))


def _open(run: Run, read: WarbandRead, warband: Warband, said_before: dict[str, int]) -> None:
    """Post its opening balance. With no warriors listed it gets a leader and, by default, a new warband's gold."""
    books = books_of(warband)
    catalogue, faction = books.band.catalogue, books.band.faction
    figures = said_before | read.figures
    if read.warriors and "gold" not in figures:
        run.review.warn(read.name, _("The file gives no treasury, so it starts at 0."))
    books.write(
        kinds.IMPORTED,
        figures.get("gold", 0 if read.warriors else faction.gold - faction.leader.price),
        OpeningBalance(
            shards=figures.get("shards") or None,
            stash=warriors.counted(catalogue, "gear", read.stash, run.review),
            warriors=len(read.warriors) or None,
            said=figures,
        ),
    )
    if read.warriors:
        _enlist(run, books, faction, read.warriors)
        run.mark_past(warband)
    else:
        gear = starting_gear(catalogue, faction.leader)
        leader = books.enlist(faction.leader, "", faction.leader.xp, WarriorChange(models=1, is_hero=True, gear=gear))
        books.write(kinds.LED, 0, WarbandChange(leader=leader.id), about=leader)
    create_recruits(books)
    run.post(books.taken())


def import_warbands(run: Run, warbands: Sequence[WarbandRead]) -> None:
    own = Warband.objects.filter(league=run.actor.league)
    bare = list(filter(_is_bare, own))
    for read in warbands:
        if named := run.namesake(read.name, bare):
            with run.about(read.name):
                _import(run, read, None if named == NEW else own.get(pk=run.competitors[named[1:]].pk))


def enter(run: Run, place: Location, name: str, race: str, coach: str | None) -> None:
    """Add a warband that only a result names."""
    _import(run, WarbandRead(place, name, race, coach), None)

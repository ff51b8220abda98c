"""Exploration, and the sale of wyrdstone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from warbands.decisions.aftermath import PostBattle, owed_exploration
from warbands.decisions.prisoners import raise_zombies
from warbands.decisions.situation import Matter, WarbandSituation
from warbands.entries import kinds
from warbands.entries.books import open_books
from warbands.entries.misfortunes import succeed
from warbands.entries.payloads import Exploration, Venture, WarbandChange, WyrdstoneSale
from warbands.rules import prices
from warbands.rules.asking import Asker
from warbands.rules.exploration import Party, kept_dice, multiple, party, shards_for
from warbands.rules.locations import Finds, Visit
from warbands.rules.records import Boon

EXPLORE_AGAIN = "explore-again"  # The key of that matter.


def _party(now: WarbandSituation, after: PostBattle) -> Party:
    return party(now.band, after.searchers(now.band), won=after.grounds.won, rangers=after.rangers(now.band))


def _artefacts_found(now: WarbandSituation) -> set[str]:
    entries = now.row.league.entries.standing().filter(kind__in=[kinds.EXPLORED, kinds.NOTED], data__has_key="stash")
    return {key for row in entries.values_list("data", named=True) for key in WarbandChange.of(row).stash}


def _explore(now: WarbandSituation, after: PostBattle, ask: Asker) -> None:
    books, band = now.books, now.band
    ask.hand = dice = kept_dice(ask, _party(now, after))
    found = Finds()
    location = multiple(dice)
    if location and band.catalogue.locations[location].retired:
        location = ""
    if location:
        ask.told.append(f"location:{location}")
        found = Visit(ask, band, after.searchers(band), _artefacts_found(now)).search(location)
    shards = shards_for(dice) + (band.faction.extra_shards if dice else 0) + found.shards
    boons = Counter(found.boons)
    boons.subtract({boon: band.coffers.boons.get(boon, 0) for boon in (Boon.STRAGGLER, Boon.EXTRA_DIE)})
    exploration = Exploration(
        battle=after.fixture,
        grounds=after.grounds,
        kept=dice,
        location=location or None,
        shards=shards,
        tallies={"found": shards},
        stash=found.items,
        boons={boon: count for boon, count in boons.items() if count},
    )
    books.write(kinds.EXPLORED, found.gold, exploration, throws=ask.take())
    for hero, xp in found.xp.items():
        books.mark(band.fighter(hero), kinds.VENTURED, xp, Venture(location=location))
    if found.hero and found.befalls:
        befalls = dict(found.befalls)
        if "out_for" in befalls and now.row.league.campaign_rules.adds_absences:
            befalls["more_absence"] = befalls.pop("out_for")
        books.mark(found.hero, kinds.VENTURED, 0, Venture(location=location, died="fate" in befalls or None, **befalls))
    raise_zombies(books, found.zombies)
    succeed(books, ask)


def _sell_wyrdstone(now: WarbandSituation, after: PostBattle, ask: Asker) -> None:
    band = now.band
    most = min(band.coffers.shards, len(prices.WYRDSTONE))  # More fetch no more.
    options = [f"sale:{count}:{prices.wyrdstone(count, band.size)}" for count in range(1, most + 1)]
    count, gold = map(int, ask.choose("sale", options, even_alone=True).split(":"))
    now.books.write(kinds.WYRDSTONE, gold, WyrdstoneSale(battle=after.fixture, shards=-count, warriors=band.size))


def _explore_again(then: WarbandSituation, after: PostBattle, place: int, ask: Asker) -> None:
    _explore(then, after, ask)
    for entry in then.books.effects:
        entry.place = place


def _exploration(now: WarbandSituation, after: PostBattle) -> Matter:
    about = _("Dice to roll: %(count)s. One for each hero who was not put out of action, and one for a win.")
    about %= {"count": _party(now, after).dice}
    run = partial(_explore, now, after)
    return Matter(now, "explore", 0, _("Explore"), now.after_battle("explore"), run, about, is_due=True)


def _owed(now: WarbandSituation, after: PostBattle, place: int) -> Matter:
    """It is made by the warband of that day, and takes the place of the one that was reversed."""
    then = WarbandSituation(open_books([now.row.pk], place, content=after.battle.content)[now.row.pk])
    then.after = after
    matter = replace(_exploration(then, after), run=partial(_explore_again, then, after, place))
    if now.after and now.after.fixture == after.fixture:
        return matter
    battle = now.row.league.fixtures.with_details().get(pk=after.fixture)
    why = _("Its exploration after %(match)s was reversed. This one takes its place.") % {"match": battle}
    return replace(matter, key=EXPLORE_AGAIN, title=_("Explore again"), about=f"{why} {matter.about}")


def matters(now: WarbandSituation) -> Iterator[Matter]:
    if (after := now.after) is None:
        return
    if owed := owed_exploration(now.row):
        yield _owed(now, *owed)
    if not after.has_explored:
        if not (owed and owed[0].fixture == after.fixture):
            yield _exploration(now, after)
    elif now.band.coffers.shards > 0 and not after.of_kind(kinds.WYRDSTONE):
        about = _("Shards in hand: %(count)s. One sale after each battle, at a price that falls as the warband grows.")
        about %= {"count": now.band.coffers.shards}
        run = partial(_sell_wyrdstone, now, after)
        yield Matter(now, "wyrdstone", 0, _("Sell wyrdstone"), now.after_battle("sale"), run, about)

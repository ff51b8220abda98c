"""Upkeep, veterans, and the purchases that take dice."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _

from warbands.decisions.aftermath import PostBattle
from warbands.decisions.situation import Matter, WarbandSituation
from warbands.entries import kinds
from warbands.entries.payloads import Counts, ItemSearch, Parting, Veterans, WarriorChange
from warbands.rules import prices
from warbands.rules.asking import Asker, that_hold
from warbands.rules.band import Band, Fighter
from warbands.rules.catalogue import Item
from warbands.rules.records import Fate

TROLLS_MEAL = 2  # Goblins or Squigs.


def _edible(band: Band) -> list[Fighter]:
    return [group for group in band.groups if group.profile.per_orc or group.profile.per_goblin]


def _upkeep(now: WarbandSituation, who: Fighter, ask: Asker) -> None:
    books = now.books
    band = now.band
    price = now.band.upkeep(who)
    may_feed = who.is_group and sum(group.record.models for group in _edible(band)) >= TROLLS_MEAL
    options = that_hold({f"pay:{price}": price <= band.coffers.gold, "word:feed": may_feed, "word:let-go": True})
    chosen = ask.choose("upkeep", options, even_alone=True)
    if chosen == "let-go":
        books.mark(who, kinds.LEFT, 0, Parting(how=Fate.UNPAID, fate=Fate.UNPAID, owes=-1))
        return
    books.mark(who, kinds.PAID, 0, WarriorChange(owes=-1))
    for _model in range(TROLLS_MEAL if chosen == "feed" else 0):
        eaten = band.fighter(int(ask.choose("meal", [f"warrior:{group.id}" for group in _edible(band)])))
        books.mark(eaten, kinds.LEFT, 0, Parting(how="eaten", models=-1, died=True), about=who)
    if chosen != "feed":
        books.write(kinds.UPKEEP, -price, about=who)


def _veterans(now: WarbandSituation, after: PostBattle, ask: Asker) -> None:
    now.books.write(kinds.VETERANS, 0, Veterans(battle=after.fixture, pool=ask.total("veterans")), throws=ask.take())


def _may_haggle(now: WarbandSituation, after: PostBattle, occasion: str) -> bool:
    """A warband haggles once after a battle, counting a purchase that is still open."""
    if not any(hero.knows("haggle") and not hero.is_away for hero in now.band.heroes):
        return False
    sequence = now.after_battle("")
    others = (answers for name, answers in now.sittings.items() if name != occasion and name.startswith(sequence))
    return not (after.has_haggled or any("word:haggle" in answers.values() for answers in others))


def _purchase(now: WarbandSituation, item: Item, ask: Asker, *, may_haggle: bool) -> tuple[int, Counts, bool]:
    """Return what is paid, what goes to the stash, and whether the warband haggled."""
    price = item.price + ask.amount("price", item.dice or 0)
    haggled = False
    while True:
        ask.told.append(f"price:{price}")
        offered = {f"pay:{price}": price <= now.band.coffers.gold, "word:haggle": may_haggle and not haggled}
        chosen = ask.choose("purchase", [*that_hold(offered), "word:leave"], even_alone=True)
        if chosen != "haggle":
            return (0, {}, haggled) if chosen == "leave" else (price, {item.key: 1}, haggled)
        price = max(price - ask.total("haggle"), 1)
        haggled = True


def _search(now: WarbandSituation, after: PostBattle, hero: Fighter, occasion: str, ask: Asker) -> None:
    band = now.band
    needs = {item.key: rarity for item in prices.on_sale(band) if (rarity := prices.rarity(band, item, hero))}
    sought = ask.choose("sought", [f"rare:{key}:{rarity}" for key, rarity in needs.items()])
    item = band.catalogue.items[sought.partition(":")[0]]
    ask.told.append(f"rare:{item.key}:{needs[item.key]}")
    ask.target = needs[item.key] - prices.search_bonus(band, hero)
    is_found = ask.total("search") >= ask.target
    ask.target = 0
    may_haggle = is_found and _may_haggle(now, after, occasion)
    price, stash, haggled = _purchase(now, item, ask, may_haggle=may_haggle) if is_found else (0, {}, False)
    search = ItemSearch(battle=after.fixture, sought=item.key, was_found=is_found, stash=stash, haggled=haggled or None)
    now.books.write(kinds.SEARCHED, -price, search, about=hero, throws=ask.take())


def _bargains(now: WarbandSituation, after: PostBattle, occasion: str) -> list[Item]:
    """List the common items whose price takes dice, and while Haggle is unspent all the others."""
    common = [item for item in prices.on_sale(now.band) if not prices.rarity(now.band, item)]
    return common if _may_haggle(now, after, occasion) else [item for item in common if item.dice]


def _bargain(now: WarbandSituation, after: PostBattle, occasion: str, ask: Asker) -> None:
    options = [f"item:{item.key}" for item in _bargains(now, after, occasion)]
    item = now.band.catalogue.items[ask.choose("sought", options, even_alone=True)]
    ask.told.append(f"item:{item.key}")
    price, stash, haggled = _purchase(now, item, ask, may_haggle=_may_haggle(now, after, occasion))
    if stash or haggled:
        bargain = ItemSearch(battle=after.fixture, sought=item.key, stash=stash, haggled=haggled or None)
        now.books.write(kinds.BARGAINED, -price, bargain, throws=ask.take())


def matters(now: WarbandSituation) -> Iterator[Matter]:
    band = now.band
    for who in (fighter for fighter in band.roster if fighter.record.owes):
        title = _("Upkeep of %(name)s") % {"name": who}
        about = _("%(price)s gc is due. Unpaid, he leaves at the next battle.") % {"price": band.upkeep(who)}
        if who.record.owes > 1:
            about += " " + _("It is owed for each of %(count)s battles.") % {"count": who.record.owes}
        occasion = now.after_battle(f"upkeep:{who.id}")
        yield Matter(now, "upkeep", who.id, title, occasion, partial(_upkeep, now, who), about, is_due=True)
    if (after := now.after) is None:
        return
    if after.pool is None and any(group.record.xp for group in band.groups):
        about = _("2D6 experience points, from which recruits can join the groups that have some.")
        run = partial(_veterans, now, after)
        yield Matter(now, "veterans", 0, _("Look for veterans"), now.after_battle("veterans"), run, about)
    for hero in (searcher for searcher in after.searchers(band) if not after.has_searched(searcher)):
        title, occasion = _("%(name)s looks for a rare item") % {"name": hero}, now.after_battle(f"search:{hero.id}")
        bonus = prices.search_bonus(band, hero)
        about = _("He adds %(bonus)s to his roll.") % {"bonus": bonus} if bonus else ""
        yield Matter(now, "search", hero.id, title, occasion, partial(_search, now, after, hero, occasion), about)
    occasion = now.after_battle(f"bargain:{len(after.of_kind(kinds.BARGAINED))}")
    if _bargains(now, after, occasion):
        about = _("To haggle, or to buy an item whose price is rolled.")
        run = partial(_bargain, now, after, occasion)
        yield Matter(now, "bargain", 0, _("Bargain for a common item"), occasion, run, about)

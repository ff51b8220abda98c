"""Buying, selling and moving equipment. A group's is counted for each of its models."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused
from leagues.reports.between_matches import has_played
from leagues.services.writing import require_reason, was_posted
from ledger.models import Cause
from warbands.entries import kinds
from warbands.entries.books import Books
from warbands.entries.payloads import Trade, WarbandChange, WarriorChange
from warbands.models import Warband
from warbands.rules import limits, prices
from warbands.rules.band import Band, Fighter
from warbands.rules.catalogue import Item
from warbands.rules.limits import Bar, Why
from warbands.services.dealing import allow, dealing, post_deal
from warbands.terms.names import gold_words


@contextmanager
def _trading(actor: Actor, warband: Warband, batch: str) -> Iterator[Books]:
    with dealing(actor, warband) as books:
        is_repeat = was_posted(actor.league, batch)
        try:
            yield books
        except Refused:
            if not is_repeat:
                raise
        if not is_repeat:
            post_deal(actor, Cause.PURCHASE, books, batch=batch)


def _member(band: Band, warrior: int) -> Fighter:
    who = next((fighter for fighter in band.roster if fighter.id == warrior), None)
    if who is None:
        raise Refused(_("That warrior is not in this warband, or no longer."))
    return who


def _equip(books: Books, who: Fighter, item: Item, step: int) -> None:
    books.mark(who, kinds.EQUIPPED, 0, WarriorChange(gear={item.key: step}, among=who.record.models))


def terms(band: Band, who: Fighter | None, item: Item, *, is_founding: bool) -> tuple[int, Bar | None]:
    """Return what an item costs for him, or for the stash, and what bars it."""
    if is_founding and who:
        bar = None if item.key in prices.founding_prices(band, who) else Bar(Why.OFF_LIST, item=item)
        price = who.record.models * prices.at_founding(band, who, item, who.gear.get(item.key, 0))
    else:
        is_sold = item in prices.on_sale(band)
        bars = {Why.OFF_LIST: is_founding, Why.NOT_FOR: not is_sold, Why.RARE: not prices.is_common(band, item)}
        bar = limits.first(bars, {}, item)
        price = item.price * (who.record.models if who else 1)
    bar = limits.retired(item) or (limits.to_carry(band, who, item) if who else None) or bar
    return price, bar or limits.unaffordable(band, price)


def buy(actor: Actor, warband: Warband, item: str, warrior: int | None = None, batch: str = "") -> None:
    with _trading(actor, warband, batch) as books:
        who = _member(books.band, warrior) if warrior else None
        price, bar = terms(books.band, who, books.band.catalogue.items[item], is_founding=not has_played(warband))
        allow(bar)
        bought = {item: who.record.models if who else 1}
        books.write(kinds.BOUGHT, -price, Trade(items=bought, stash={} if who else bought), about=who)
        if who:
            _equip(books, who, books.band.catalogue.items[item], 1)


def why_not_give(band: Band, who: Fighter, item: Item) -> Bar | None:
    lacking = who.record.models - band.stash.get(item.key, 0)
    return limits.to_carry(band, who, item) or (Bar(Why.STASH, lacking, item) if lacking > 0 else None)


def give(actor: Actor, warband: Warband, item: str, warrior: int, batch: str = "") -> None:
    """Move an item from the stash to a warrior."""
    with _trading(actor, warband, batch) as books:
        who = _member(books.band, warrior)
        allow(why_not_give(books.band, who, books.band.catalogue.items[item]))
        books.write(kinds.STASHED, 0, WarbandChange(stash={item: -who.record.models}), about=who)
        _equip(books, who, books.band.catalogue.items[item], 1)


def take(actor: Actor, warband: Warband, item: str, warrior: int, batch: str = "") -> None:
    """Move an item from a warrior to the stash, or before the first battle back to the seller."""
    with _trading(actor, warband, batch) as books:
        band = books.band
        who = _member(books.band, warrior)
        allow(limits.to_handle(who))
        if item not in who.gear:
            raise Refused(_("That is already done, or no longer possible. Here is how things stand."))
        models = who.record.models
        if has_played(warband) or item not in prices.founding_prices(band, who):
            books.write(kinds.STASHED, 0, WarbandChange(stash={item: models}), about=who)
        else:
            price = models * prices.at_founding(band, who, band.catalogue.items[item], who.gear[item] - 1)
            books.write(kinds.REFUNDED, price, Trade(items={item: models}), about=who)
        _equip(books, who, books.band.catalogue.items[item], -1)


def sell(actor: Actor, warband: Warband, item: str, batch: str = "") -> None:
    with _trading(actor, warband, batch) as books:
        allow(None if item in books.band.stash else Bar(Why.STASH, 1, books.band.catalogue.items[item]))
        books.write(kinds.SOLD, books.band.catalogue.items[item].resale, WarbandChange(stash={item: -1}))


def note(
    actor: Actor,
    warband: Warband,
    reason: str,
    *,
    gold: int = 0,
    shards: int = 0,
    item: str = "",
    count: int = 1,
    boon: str = "",
    warrior: int | None = None,
    xp: int = 0,
    stat: str = "",
    step: int = 0,
    misses: int = 0,
    batch: str = "",
) -> None:
    """Record an outcome that the rules leave to judgement. Like any adjustment, it is flagged for all to see."""
    require_reason(reason)
    with dealing(actor, warband) as books:
        if was_posted(actor.league, batch):
            return
        coffers = books.band.coffers
        stash = {item: count} if item and count else {}
        allow(limits.retired(books.band.catalogue.items[item]) if item and count > 0 else None, "item")
        held = {"gold": (gold, coffers.gold), "shards": (shards, coffers.shards)}
        for field, (change, has) in (held | {"count": (stash.get(item, 0), coffers.stash.get(item, 0))}).items():
            if change < 0 and has + change < 0:
                amount = gold_words(has) if field == "gold" else has
                raise Refused(_("That is more than the warband has: %(count)s.") % {"count": amount}, field)
        if gold or shards or stash or boon:
            noted = WarbandChange(shards=shards or None, stash=stash, boons={boon: 1} if boon else {})
            books.write(kinds.NOTED, gold, noted)
        changes = {stat: step} if stat and step else {}
        if xp or changes or misses:
            if warrior is None:
                raise Refused(_("Say which warrior this is about."), "warrior")
            who = _member(books.band, warrior)
            if who.record.xp + xp < 0 or (xp > 0 and who.gain(xp) < xp):
                raise Refused(_("%(name)s cannot have that much experience, or that little.") % {"name": who}, "xp")
            books.mark(who, kinds.ADJUSTED, xp, WarriorChange(changes=changes, more_absence=misses or None))
        if not books.effects:
            raise Refused(_("This changes nothing."))
        post_deal(actor, Cause.ADJUSTMENT, books, batch=batch, reason=reason)

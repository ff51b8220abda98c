"""Founding a warband, naming it, and taking on warriors."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.journal.kinds import ROSTER_RENAMED
from leagues.journal.recording import record_change
from leagues.models import Member
from leagues.reports.between_matches import has_played
from leagues.services import competitors
from leagues.services.writing import was_posted, writing
from ledger.models import Cause
from warbands.decisions.aftermath import PostBattle
from warbands.entries import kinds
from warbands.entries.books import Books
from warbands.entries.payloads import Counts, Founding, Trade, WarbandChange, WarriorChange
from warbands.models import Warband
from warbands.rules import limits, prices
from warbands.rules.band import Band, Fighter
from warbands.rules.catalogue import Catalogue, Profile
from warbands.rules.limits import Bar, Why
from warbands.rules.records import Boon, negated
from warbands.services.dealing import allow, dealing, post_deal


def starting_gear(catalogue: Catalogue, profile: Profile) -> Counter[str]:
    listed = catalogue.equipment_lists[profile.equipment].items if profile.equipment else ()
    has_dagger = "dagger" in listed and not catalogue.items["dagger"].retired
    return Counter(["dagger"] if has_dagger else profile.gear)


def _hire(books: Books, profile: Profile, name: str, count: int, mutations: Sequence[str], *, free: bool) -> Fighter:
    catalogue = books.band.catalogue
    gear = starting_gear(catalogue, profile)
    mutated = dict.fromkeys(mutations, 1)
    start = WarriorChange(models=count, is_hero=profile.is_hero, gear=gear, mutations=mutated)
    who = books.enlist(profile, name, profile.xp, start)
    price = 0 if free else count * prices.hiring(catalogue, profile, mutations)
    books.write(kinds.RECRUITED, -price, Trade(count=count, boons={Boon.FAVOUR: -1} if free else {}), about=who)
    if profile.leads:
        books.write(kinds.LED, 0, WarbandChange(leader=who.id), about=who)
    return who


def found(actor: Actor, name: str, faction: str, coach: Member, leader: str = "") -> Warband:
    """Create a warband with its starting gold, less the price of its leader."""
    with writing(actor.league):
        warband = Warband(name=name, faction_key=faction)
        competitors.admit(actor, warband, coach)
        books = Books(warband, [])
        allow(limits.retired(warband.faction), "faction")
        books.write(kinds.FOUNDED, warband.faction.gold, Founding(faction=faction))
        _hire(books, warband.faction.leader, leader, 1, (), free=False)
        post_deal(actor, Cause.CREATION, books)
        warband.refresh_from_db()
        return warband


def rename(actor: Actor, warband: Warband, name: str, warriors: Mapping[int, str]) -> None:
    require(actor.manages(warband))
    with writing(actor.league):
        competitors.rename(actor, warband, name)
        for warrior in warband.warriors.filter(pk__in=warriors):
            former, warrior.name = warrior.name, warriors[warrior.pk]
            if record_change(actor, ROSTER_RENAMED, warrior, {"name": former}, {"name": warrior.name}):
                warrior.save(update_fields=["name"])


def is_owed(band: Band, profile: Profile) -> bool:
    """Say whether this hired sword comes free, to return a favour."""
    return profile.is_hired and Boon.FAVOUR in band.coffers.boons


def why_not_recruit(band: Band, profile: Profile, count: int = 1, mutations: Sequence[str] = ()) -> Bar | None:
    price = 0 if is_owed(band, profile) else count * prices.hiring(band.catalogue, profile, mutations)
    return limits.to_recruit(band, profile, count) or limits.unaffordable(band, price)


def recruit(
    actor: Actor,
    warband: Warband,
    profile: str,
    *,
    name: str = "",
    count: int = 1,
    mutations: Sequence[str] = (),
    batch: str = "",
) -> int | None:
    """Hire a hero, a hired sword or a new group, and return its id; or None if this form was sent before."""
    with dealing(actor, warband) as books:
        if was_posted(actor.league, batch):
            return None
        band = books.band
        kind = band.faction.profile(profile)
        known = band.catalogue.mutations
        mutations = [key for key in dict.fromkeys(mutations) if known[key].family == kind.mutations]
        allow(limits.retired(*(known[key] for key in mutations)), "mutations")
        allow(Bar(Why.UNMUTATED) if kind.must_mutate and not mutations else None, "mutations")
        allow(why_not_recruit(band, kind, count, mutations))
        _hire(books, kind, name, count, mutations, free=is_owed(band, kind))
        post_deal(actor, Cause.PURCHASE, books, batch=batch)
        return next(iter(books.recruits.values())).pk


def may_take_prisoner(band: Band, group: Fighter) -> bool:
    return Boon.RECRUIT in band.coffers.boons and group.profile.race == "human"


def joining_terms(
    band: Band, group: Fighter, after: PostBattle | None, *, is_founding: bool, prisoner: bool = False
) -> tuple[int, dict[str, int], Bar | None]:
    """Return the price of one more model, what it takes from the stash, and what bars it."""
    terms = prices.joining(band, group)
    price, from_stash = terms.gear + (0 if prisoner else terms.man), terms.from_stash
    if is_founding:
        price, from_stash = prices.refund(band, group), {}
    pool = after.pool if after else None
    xp = 0 if prisoner else group.record.xp
    items = band.catalogue.items
    short = next((items[key] for key, count in from_stash.items() if band.stash.get(key, 0) < count), None)
    bars = {Why.NO_POOL: xp and pool is None, Why.POOL: xp > (pool or 0), Why.STASH: short}
    lacking = limits.first(bars, {Why.POOL: pool or 0, Why.STASH: 1}, short)
    bar = limits.to_recruit(band, group.profile, 1, group) or lacking
    if is_founding:  # His equipment is bought with him.
        bar = bar or limits.retired(*group.items)
    return price, from_stash, bar or limits.unaffordable(band, price)


def reinforce(actor: Actor, warband: Warband, warrior: int, *, prisoner: bool = False, batch: str = "") -> None:
    with dealing(actor, warband) as books:
        if was_posted(actor.league, batch):
            return
        band = books.band
        after = PostBattle.of(warband)
        group = next((group for group in band.groups if group.id == warrior), None)
        if group is None or (prisoner and not may_take_prisoner(band, group)):
            raise Refused(_("That is already done, or no longer possible. Here is how things stand."))
        is_founding = not has_played(warband)
        price, from_stash, bar = joining_terms(band, group, after, is_founding=is_founding, prisoner=prisoner)
        allow(bar)
        xp = 0 if prisoner else group.record.xp
        battle, veteran = (after.fixture, xp) if after and xp else (None, None)
        boons: Counts = {Boon.RECRUIT: -1} if prisoner else {}
        books.mark(group, kinds.REINFORCED, 0, WarriorChange(models=1, carried=group.gear))
        trade = Trade(count=1, stash=negated(from_stash), boons=boons, battle=battle, veteran=veteran)
        books.write(kinds.RECRUITED, -price, trade, about=group)
        post_deal(actor, Cause.PURCHASE, books, batch=batch)

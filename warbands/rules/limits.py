"""Whom a warband may recruit, and what a warrior may carry. Each check answers with what bars it, or None."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from warbands.rules.band import GROUP_SIZE, MOST_HEROES, Band, Fighter
from warbands.rules.catalogue import Content, EquipmentList, Item, ItemSort, Profile
from warbands.rules.records import Boon, Trait

MOST_WEAPONS, MOST_MISSILES, MOST_ALIKE = 2, 2, 20


class Why(StrEnum):
    GOLD = auto()
    FULL = auto()
    HEROES = auto()
    TYPE = auto()
    NEW_LEADER = auto()
    MOURNING = auto()
    LEADERLESS = auto()
    ORCS = auto()
    GOBLINS = auto()
    GROUP = auto()
    NOT_HIRED = auto()
    UNMUTATED = auto()
    POOL = auto()
    NO_POOL = auto()
    FIXED_GEAR = auto()
    AWAY = auto()
    NOT_FOR = auto()
    OFF_LIST = auto()
    HEROES_ONLY = auto()
    NO_ARMOUR = auto()
    NO_MISSILES = auto()
    ONE_ARM = auto()
    WEAPONS = auto()
    MISSILES = auto()
    ENOUGH = auto()
    SUIT = auto()
    RARE = auto()
    STASH = auto()
    RETIRED = auto()


@dataclass(frozen=True)
class Bar:
    why: Why
    figure: int = 0
    item: Content | None = None


def first(bars: Mapping[Why, object], figures: Mapping[Why, int], item: Content | None = None) -> Bar | None:
    return next((Bar(why, figures.get(why, 0), item) for why, holds in bars.items() if holds), None)


def retired(*wanted: Content) -> Bar | None:
    return next((Bar(Why.RETIRED, item=content) for content in wanted if content.retired), None)


def unaffordable(band: Band, price: int) -> Bar | None:
    return Bar(Why.GOLD, price - band.coffers.gold) if price > max(band.coffers.gold, 0) else None


def crowding(band: Band, profile: Profile, more: int = 0, heroes: int = 0) -> Bar | None:
    """Find the limit that `more` warriors of this type would pass, when `heroes` of them are heroes."""
    bars = {
        Why.TYPE: profile.most is not None and band.count(profile) + more > profile.most,
        Why.HEROES: len(band.heroes) + heroes > MOST_HEROES,
        Why.FULL: not profile.is_hired and band.size + more > band.most + profile.room * more,
    }
    return first(bars, {Why.TYPE: profile.most or 0, Why.HEROES: MOST_HEROES, Why.FULL: band.most})


def _outnumbering(band: Band, profile: Profile, more: int = 0) -> dict[Why, object]:
    count = band.count(profile) + more
    return {
        Why.ORCS: profile.per_orc and count > profile.per_orc * band.of_race("orc"),
        Why.GOBLINS: profile.per_goblin and count > profile.per_goblin * band.of_race("goblin"),
    }


def out_of_proportion(band: Band) -> Bar | None:
    """Sending back Orcs or Goblins can leave too many of those who depend on them."""
    return next(filter(None, (first(_outnumbering(band, fighter.profile), {}) for fighter in band.roster)), None)


def to_recruit(band: Band, profile: Profile, count: int = 1, into: Fighter | None = None) -> Bar | None:
    faction = band.faction
    in_group = count + (into.record.models if into else 0)
    is_alone = profile.is_hero or profile.is_hired
    bars = {
        Why.NOT_HIRED: profile.is_hired and faction.key not in profile.hired_by,
        Why.NEW_LEADER: profile.leads and not faction.heir,
        Why.MOURNING: profile.leads and Boon.MOURNING in band.coffers.boons,
        Why.LEADERLESS: profile.is_hero and band.leader is None,
        Why.GROUP: in_group > (1 if is_alone else GROUP_SIZE) and not profile.swarms,
        **_outnumbering(band, profile, count),
    }
    figures = {Why.GROUP: 1 if is_alone else GROUP_SIZE}
    return retired(profile) or first(bars, figures) or crowding(band, profile, count, count * profile.is_hero)


def lists_of(band: Band, fighter: Fighter) -> list[EquipmentList]:
    """List his equipment lists. A successor gains the leader's."""
    keys = [fighter.profile.equipment, band.faction.leader.equipment if band.leads(fighter) else ""]
    lists = (band.catalogue.equipment_lists[key] for key in dict.fromkeys(keys) if key)
    return [equipment for equipment in lists if not equipment.retired]


def is_meant_for(band: Band, profile: Profile, item: Item) -> bool:
    faction = band.faction.key
    return not (
        faction in item.not_for
        or (item.only and faction not in item.only and profile.key not in item.also_warriors)
        or (item.only_warriors and profile.key not in item.only_warriors)
        or (item.humans_only and profile.race != "human")
    )


def to_handle(fighter: Fighter) -> Bar | None:
    """Find what bars any change to his gear."""
    return first({Why.FIXED_GEAR: fighter.profile.is_hired, Why.AWAY: fighter.is_away or not fighter.is_active}, {})


def to_use(band: Band, fighter: Fighter, item: Item) -> Bar | None:
    """Find what bars him from this item, whatever else he carries."""
    lists = lists_of(band, fighter)
    profile = fighter.profile
    is_misc = item.kind == ItemSort.MISC
    listing = [equipment for equipment in lists if item.key in equipment.items or item.like in equipment.items]
    is_trained = lists and (
        (item.kind == ItemSort.WEAPON and fighter.knows("weapons_training"))
        or (item.kind == ItemSort.MISSILE and fighter.knows("weapons_expert"))
    )
    is_for_barding = item.key == "barding" and "warhorse" in fighter.gear
    bars = {
        Why.NOT_FOR: not is_meant_for(band, profile, item),
        Why.NO_ARMOUR: item.kind == ItemSort.ARMOUR and profile.no_armour,
        Why.NO_MISSILES: item.kind == ItemSort.MISSILE and profile.no_missiles,
        Why.HEROES_ONLY: is_misc
        and not fighter.is_hero
        and all(item.key in equipment.heroes_only for equipment in listing),
        Why.OFF_LIST: not (is_misc or listing or is_trained or is_for_barding),
        Why.ONE_ARM: item.two_handed and Trait.ONE_ARM in fighter.traits,
    }
    return first(bars, {}, item)


def is_dagger(item: Item) -> bool:
    return "dagger" in (item.key, item.like)


def overload(items: Iterable[Item], item: Item) -> Bar | None:
    """Find the limit that this item would pass, on top of those items."""
    alike = [held for held in (*items, item) if held.kind == item.kind]
    counts = Counter(held.key for held in alike)
    most_alike = {ItemSort.MISSILE: 1 + item.brace, ItemSort.ARMOUR: 1}.get(ItemSort(item.kind), MOST_ALIKE)
    bars = {
        Why.WEAPONS: item.kind == ItemSort.WEAPON and len(alike) - any(map(is_dagger, alike)) > MOST_WEAPONS,
        Why.ENOUGH: counts[item.key] > most_alike,
        Why.MISSILES: item.kind == ItemSort.MISSILE and len(counts) > MOST_MISSILES,
        Why.SUIT: sum(held.is_suit for held in alike) > 1,
    }
    return first(bars, {Why.WEAPONS: MOST_WEAPONS, Why.MISSILES: MOST_MISSILES, Why.ENOUGH: most_alike}, item)


def to_carry(band: Band, fighter: Fighter, item: Item) -> Bar | None:
    return to_handle(fighter) or to_use(band, fighter, item) or overload(fighter.items, item)

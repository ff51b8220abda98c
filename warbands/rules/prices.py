"""What things cost, and what they fetch."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field

from warbands.rules.band import Band, Fighter
from warbands.rules.catalogue import Catalogue, Item, Profile, offered
from warbands.rules.limits import is_dagger, is_meant_for, lists_of

GOLD_PER_XP = 2  # For a recruit who joins a group.
SIZES = (3, 6, 9, 12, 15)  # The most warriors of each column but the last.
WYRDSTONE = (
    (45, 40, 35, 30, 30, 25),
    (60, 55, 50, 45, 40, 35),
    (75, 70, 65, 60, 55, 50),
    (90, 80, 70, 65, 60, 55),
    (110, 100, 90, 80, 70, 65),
    (120, 110, 100, 90, 80, 70),
    (145, 130, 120, 110, 100, 90),
    (155, 140, 130, 120, 110, 100),
)


def wyrdstone(shards: int, warriors: int) -> int:
    return WYRDSTONE[min(shards, len(WYRDSTONE)) - 1][bisect_left(SIZES, warriors)] if shards else 0


def hiring(catalogue: Catalogue, profile: Profile, mutations: Iterable[str] = ()) -> int:
    """The dearest mutation is the first, and the others cost double."""
    prices = sorted((catalogue.mutations[key].price for key in mutations), reverse=True)
    return profile.price + sum(prices) + sum(prices[1:])


def list_price(band: Band, fighter: Fighter, item: Item) -> int:
    prices = (equipment.prices[item.key] for equipment in lists_of(band, fighter) if item.key in equipment.prices)
    return next(prices, item.price)


def founding_prices(band: Band, fighter: Fighter) -> dict[str, int]:
    """Price all that he can be bought before the first battle, rare or not. What is retired can still be sent back."""
    items = band.catalogue.items
    found: dict[str, int] = {}
    for equipment in lists_of(band, fighter):
        found |= {key: equipment.founding.get(key, list_price(band, fighter, items[key])) for key in equipment.items}
        found |= {
            item.key: items[item.like].price * equipment.founding_materials[item.material]
            for item in items.values()
            if item.material in equipment.founding_materials and item.like in equipment.items
        }
    return found


def at_founding(band: Band, fighter: Fighter, item: Item, held: int) -> int:
    """Price an item for one model who has `held` of it already. His first dagger is free."""
    return 0 if item.key == "dagger" and not held else founding_prices(band, fighter).get(item.key, 0)


def refund(band: Band, fighter: Fighter) -> int:
    """Price one model with his gear, before the first battle."""
    gear = () if fighter.profile.is_hired else fighter.gear.items()
    items = band.catalogue.items
    paid = sum(at_founding(band, fighter, items[key], held) for key, count in gear for held in range(count))
    return hiring(band.catalogue, fighter.profile, fighter.record.mutations) + paid


def rarity(band: Band, item: Item, searcher: Fighter | None = None) -> int:
    if not item.rarity_for:
        return item.rarity
    types = [searcher] if searcher else band.heroes
    keys = (band.faction.key, *(hero.profile.key for hero in types))
    return min((item.rarity_for[key] for key in keys if key in item.rarity_for), default=item.rarity)


def on_sale(band: Band) -> list[Item]:
    """List the items that someone in this type of warband could have."""
    profiles = band.faction.warriors.values()
    sold = (item for item in offered(band.catalogue.items) if item.is_on_sale)
    return [item for item in sold if any(is_meant_for(band, profile, item) for profile in profiles)]


def is_common(band: Band, item: Item) -> bool:
    """A common item needs no search, and has a fixed price."""
    return item.is_on_sale and not (item.retired or rarity(band, item) or item.dice)


def common_items(band: Band) -> list[Item]:
    return [item for item in on_sale(band) if is_common(band, item)]


def search_bonus(band: Band, hero: Fighter) -> int:
    skills = sum(band.catalogue.skills[key].search_bonus for key in hero.skills)
    return band.faction.search_bonus + skills + max((item.search_bonus for item in hero.items), default=0)


@dataclass(frozen=True)
class Joining:
    """What one recruit takes to join a group, equipped like it."""

    gear: int
    man: int
    from_stash: dict[str, int] = field(default_factory=dict)


def joining(band: Band, group: Fighter) -> Joining:
    bought = [item for item in group.items if is_common(band, item)]
    free = next((list_price(band, group, item) for item in bought if is_dagger(item)), 0)
    rare = {key: count for key, count in group.gear.items() if not is_common(band, band.catalogue.items[key])}
    gear = sum(list_price(band, group, item) for item in bought) - free
    return Joining(gear, group.profile.price + GOLD_PER_XP * group.record.xp, rare)

"""Example content, and short ways to save it."""

import pytest

from leagues.content.books import BadContent, keeper_of
from leagues.services import content
from tests.support.world import fresh

PEASANT = {"en": "Peasant", "max": 16, "cost": 40_000, "stats": [6, 3, 4, 5, 8], "primary": ["general"]}
KNIGHT = PEASANT | {"en": "Knight", "fr": "Chevalier", "max": 4, "cost": 90_000, "skills": ["block"]}
FARMERS = {
    "en": "Farmers",
    "reroll_cost": 50_000,
    "apothecary": True,
    "leagues": ["old_world_classic"],
    "positions": {"peasant": PEASANT | {"journeyman": True}, "knight": KNIGHT},
}
PITCHFORK = {"en": "Pitchfork", "category": "general", "effect": {"en": "It is sharp.", "fr": "Elle pique."}}
GILES = {"name": "Old Giles", "cost": 60_000, "stats": [4, 4, 4, 0, 9], "skills": ["loner"], "plays_for": ["any"]}
CIDER = {"en": "Cider", "cost": 20_000, "max": 2}
CLUB = {
    "rosters": {"farmers": FARMERS},
    "skills": {"pitchfork": PITCHFORK},
    "stars": {"giles": GILES},
    "inducements": {"cider": CIDER},
}


def own(world):
    return keeper_of(fresh(world.league)).content


def catalogue(world):
    return fresh(world.league).house_rules.catalogue


def position(roster, key, **fields):
    return {"rosters": {roster: {"positions": {key: fields}}}}


def refusal(world, tables):
    with pytest.raises(BadContent) as raised:
        content.amend(world.boss, tables)
    return dict(raised.value.problems)

"""Spending an example underdog's money."""

from leagues.access import Actor
from leagues.models import Fixture
from leagues.models.league import new_token
from teams.rules import shop
from teams.rules.events import HireRole
from teams.services.events import tracked
from teams.services.hiring import hire


def induce(filer: Actor, fixture: Fixture) -> None:
    """The underdog takes the dearest star that the gap pays for, or else a keg."""
    for squad in tracked(fixture).squads:
        shopper = squad.shopper
        stars = sorted(shop.listed(shopper, HireRole.STAR), key=lambda wanted: -wanted[0].price)
        for wanted in filter(None, [*stars, shop.inducement(shopper, "keg")]):
            if wanted[0].price <= squad.allowance.free and not shop.objection(shopper, wanted):
                hire(filer, fixture, squad.side, wanted[0].item, new_token(), role=wanted[0].role)
                break

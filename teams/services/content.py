from collections.abc import Collection

from leagues.access import Actor
from leagues.rules.content import RETIRED
from leagues.services import content


def allow_races(actor: Actor, races: Collection[str]) -> None:
    """Lift the ban of any roster that the house rules allow again."""
    rosters = actor.league.house_rules.catalogue.rosters
    if banned := [key for key in races if rosters[key].retired]:
        content.amend(actor, {"rosters": {key: {RETIRED: False} for key in banned}})

"""The listings that every league has."""

from leagues.listings import Listing
from leagues.lists import fixtures, records, seasons
from leagues.models import League

COMMON = [
    seasons.STANDINGS,
    fixtures.FIXTURES,
    seasons.SEASONS,
    seasons.TIES,
    seasons.HONOURS,
    records.ENTRIES,
    records.ROLLS,
    records.MEMBERS,
    records.CONFLICTS,
]


def listings_of(league: League) -> dict[str, Listing]:
    return {each.key: each for each in (*COMMON[:2], *league.game.listings, *COMMON[2:])}

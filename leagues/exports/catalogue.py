"""The listings that a league has: those of every game, and its own game's."""

from leagues.exports import fixtures, records, seasons
from leagues.listings import Listing
from leagues.models import League
from leagues.plugins import parts_of

COMMON = [
    seasons.STANDINGS,
    fixtures.FIXTURES,
    seasons.SEASONS,
    seasons.TIES,
    seasons.HONOURS,
    records.ENTRIES,
    records.JOURNAL,
    records.ROLLS,
    records.MEMBERS,
    records.CONFLICTS,
]


def listings_of(league: League) -> dict[str, Listing]:
    return {listing.key: listing for listing in (*COMMON[:2], *parts_of(league).listings, *COMMON[2:])}

from dataclasses import dataclass
from functools import lru_cache

from leagues.models.content import overlay_of
from teams.rules.catalogue import Catalogue, build, packaged
from teams.rules.editions import RULINGS, edition_under


@dataclass(frozen=True)
class RulesOfTheDay:
    """Names the league's content and the site's rulings under which a report was filed."""

    content: str
    rulings: int = RULINGS


def catalogue_of(edition_key: str, version: str, then: RulesOfTheDay | None = None) -> Catalogue:
    """Give a league's catalogue, as it is or as it was."""
    return _built(edition_key, version, then or RulesOfTheDay(version))


@lru_cache(maxsize=64)
def _built(edition_key: str, version: str, then: RulesOfTheDay) -> Catalogue:
    """A version is a random token, so its content never changes."""
    if then == RulesOfTheDay(version):
        return build(edition_under(edition_key), overlay_of(edition_key, version)) if version else packaged(edition_key)
    edition = edition_under(edition_key, then.rulings)
    return build(edition, overlay_of(edition_key, then.content), overlay_of(edition_key, version))

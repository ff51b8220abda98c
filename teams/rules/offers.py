"""What a roster may hire for a match, and what each league or god that it can pick adds to that."""

from collections.abc import Mapping
from dataclasses import dataclass

from teams.rules import shop
from teams.rules.catalogue import Catalogue
from teams.rules.hires import Inducement, Star, Terms
from teams.rules.rosters import Roster


@dataclass(frozen=True)
class Offer:
    """`terms` has the inducements' prices and caps for this team, by key."""

    inducements: list[Inducement]
    terms: Mapping[str, Terms]
    stars: list[Star]


def offer(catalogue: Catalogue, roster: Roster, choice: str = "") -> Offer:
    """List what the line-up offers such a team, whatever its gold and its players."""
    shopper = shop.Shopper(catalogue, roster, roster.keys(choice), players=(), most_players=0, budget=0)
    terms = {key: found for key in catalogue.inducements if (found := shopper.terms(key))}
    stars = [star for key, star in catalogue.stars.items() if shop.star(shopper, key)]
    return Offer([catalogue.inducements[key] for key in terms], terms, stars)


def opened_by(catalogue: Catalogue, roster: Roster, choice: str) -> Offer:
    """Keep only what a team that has not chosen lacks, or has on other terms."""
    before, after = offer(catalogue, roster), offer(catalogue, roster, choice)
    terms = {key: found for key, found in after.terms.items() if before.terms.get(key) != found}
    stars = [star for star in after.stars if star not in before.stars]
    return Offer([catalogue.inducements[key] for key in terms], terms, stars)


def choices_of(roster: Roster) -> dict[str, tuple[str, ...]]:
    """List a roster's groups, each under its first key. No two groups share a key."""
    return {group[0]: group for group in roster.choices}


def choice_for(roster: Roster, key: str) -> str:
    """Give the key that `choices_of` has for the group with this one, or "" if the roster has no such group."""
    return next(iter(roster.group_of(key)), "")

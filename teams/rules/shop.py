"""These rules say what a team may hire for one match, at what price, and how many."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from leagues.utils.spelling import plain
from ledger.dice import D3, Dice, several
from teams.rules.advancements import Learner, Way, gains
from teams.rules.building import RosterFault, crowding
from teams.rules.catalogue import Catalogue
from teams.rules.events import Hire, HireRole, price_of
from teams.rules.hires import Does, Inducement, Star, Terms
from teams.rules.rosters import Position, Roster

ROOKIE_DICE = several(2, D3, "rookies")
MOST_JOURNEYMEN = 24  # Before more rookies are rolled.
CAPPED_BY = {HireRole.STAR: Does.STAR, HireRole.MERCENARY: Does.MERCENARY}


class HireFault(StrEnum):
    NOT_OFFERED = "not-offered"
    TWICE = "twice"
    CAP = "cap"
    CLASH = "clash"
    NO_ROOM = "no-room"
    POSITION = "position"
    BIG_GUYS = "big-guys"
    TOO_DEAR = "too-dear"


@dataclass(frozen=True)
class Objection:
    """`figure` is the limit that `hire` passes, or the gold that was left for it."""

    fault: HireFault
    hire: Hire
    figure: int = 0


@dataclass(frozen=True)
class Shopper:
    """Describes a team before a match. `players` are those available, with the journeymen that fill its gaps."""

    catalogue: Catalogue
    roster: Roster
    keys: frozenset[str]
    players: Sequence[Position]
    most_players: int
    budget: int
    hires: Sequence[Hire] = ()

    @property
    def left(self) -> int:
        return self.budget - price_of(self.hires)

    def having(self, *more: Hire) -> "Shopper":
        return replace(self, hires=(*self.hires, *more))

    def terms(self, item: str) -> Terms | None:
        """Return an inducement's price and cap, if the team may have one at all."""
        wanted = self.catalogue.inducements.get(item)
        terms = wanted.terms_for(self.roster, self.keys) if wanted else None
        return terms if terms and terms.most else None

    def heading(self, role: HireRole) -> Inducement | None:
        """Find the inducement under which stars, or mercenaries, are hired."""
        return next((one for one in self.catalogue.inducements.values() if one.does is CAPPED_BY[role]), None)

    def may_hire(self, role: HireRole) -> bool:
        heading = self.heading(role)
        return bool(heading and heading.terms_for(self.roster, self.keys))


def inducement(shopper: Shopper, item: str, key: str = "") -> list[Hire]:
    """Price an inducement. Like `star` and `mercenary`, this gives nothing for what the team is not offered."""
    wanted = shopper.catalogue.inducements.get(item)
    terms = shopper.terms(item)
    if not (wanted and terms) or wanted.does in CAPPED_BY.values():
        return []
    return [Hire(key, HireRole.INDUCEMENT, wanted.name.en, terms.cost, item=item, does=wanted.does)]


def star(shopper: Shopper, item: str, key: str = "") -> list[Hire]:
    """A pair comes together, under one key."""
    stars = shopper.catalogue.stars
    if item not in stars or not shopper.may_hire(HireRole.STAR):
        return []
    pair = sorted((stars[one] for one in (item, stars[item].hired_with) if one), key=lambda one: (-one.cost, one.key))
    if not all(one.plays_with(shopper.keys) for one in pair):
        return []
    return [Hire(key, HireRole.STAR, one.name, one.cost, item=one.key, does=Does.STAR) for one in pair]


def mercenary(shopper: Shopper, item: str, key: str = "", skill: str = "", name: str = "") -> list[Hire]:
    position, heading = shopper.roster.offered.get(item), shopper.heading(HireRole.MERCENARY)
    if not (position and heading and shopper.may_hire(HireRole.MERCENARY)):
        return []
    if skill and skill not in mercenary_skills(shopper.catalogue, position):
        return []
    price = position.cost + heading.surcharge + (heading.skill_cost if skill else 0)
    return [Hire(key, HireRole.MERCENARY, name, price, item=item, does=Does.MERCENARY, skill=skill)]


PRICING: dict[HireRole, Callable[[Shopper, str], list[Hire]]] = {
    HireRole.INDUCEMENT: inducement,
    HireRole.STAR: star,
    HireRole.MERCENARY: mercenary,
}


def listed(shopper: Shopper, role: HireRole) -> list[list[Hire]]:
    """Price all that the team is offered of one kind, whatever its gold and its limits. A pair is listed once."""
    tables = {HireRole.INDUCEMENT: shopper.catalogue.inducements, HireRole.STAR: shopper.catalogue.stars}
    priced = ((item, PRICING[role](shopper, item)) for item in tables.get(role, shopper.roster.offered))
    return [wanted for item, wanted in priced if wanted and wanted[0].item == item]


def mercenary_skills(catalogue: Catalogue, position: Position) -> list[str]:
    return [gain.key for gain in gains(Learner(catalogue, position), Way.CHOSEN_PRIMARY)]


def objection(shopper: Shopper, wanted: Sequence[Hire]) -> Objection | None:
    """Say why the team cannot add this purchase to those that it has."""
    for count, hire in enumerate(wanted):
        if found := next(_limits(shopper.having(*wanted[:count]), hire), None):
            return found
    if price_of(wanted) > max(shopper.left, 0):
        return Objection(HireFault.TOO_DEAR, wanted[0], max(shopper.left, 0))
    return None


def objections(shopper: Shopper) -> Iterator[Objection]:
    """Check again what it has hired, as its line-up may have changed since. A later ban takes nothing back."""
    for count, hire in enumerate(shopper.hires):
        if found := next(_limits(replace(shopper, hires=shopper.hires[:count]), hire), None):
            yield found


def _limits(shopper: Shopper, hire: Hire) -> Iterator[Objection]:
    if hire.role is not HireRole.INDUCEMENT:
        yield from _player_limits(shopper, hire)
    elif wanted := shopper.catalogue.inducements.get(hire.item):
        yield from _cap(shopper, wanted, hire, [other for other in shopper.hires if _is(other, hire.role, hire.item)])
        if any(_is(other, HireRole.STAR, wanted.not_with_star) for other in shopper.hires):
            yield Objection(HireFault.CLASH, hire)


def _is(hire: Hire, role: HireRole, item: str) -> bool:
    return bool(item) and (hire.role, hire.item) == (role, item)


def _cap(shopper: Shopper, heading: Inducement, hire: Hire, alike: Sequence[Hire]) -> Iterator[Objection]:
    terms = replace(heading, retired=False).terms_for(shopper.roster, shopper.keys)
    if terms is None:
        yield Objection(HireFault.NOT_OFFERED, hire)
    elif len({other.key for other in alike} | {hire.key}) > terms.most:
        yield Objection(HireFault.CAP, hire, terms.most)


def _player_limits(shopper: Shopper, hire: Hire) -> Iterator[Objection]:
    """These hold for one whose name was only typed, too."""
    alike = [other for other in shopper.hires if other.role is hire.role]
    if hire.role is HireRole.STAR:
        yield from _star_limits(shopper, hire, alike)
    if heading := shopper.heading(hire.role):
        yield from _cap(shopper, heading, hire, alike)
    guests = sum(other.role is not HireRole.INDUCEMENT for other in shopper.hires)
    if len(shopper.players) + guests >= shopper.most_players:
        yield Objection(HireFault.NO_ROOM, hire, shopper.most_players)
    if hire.role is HireRole.MERCENARY and (position := shopper.roster.positions.get(hire.item)):
        others = (shopper.roster.positions[other.item] for other in alike if other.item in shopper.roster.positions)
        for problem in crowding(shopper.roster, [*shopper.players, *others, position], shopper.most_players):
            if problem.fault is RosterFault.POSITION and problem.what == position.key:
                yield Objection(HireFault.POSITION, hire, problem.figure)
            elif problem.fault is RosterFault.BIG_GUYS and position.big_guy:
                yield Objection(HireFault.BIG_GUYS, hire, problem.figure)


def _star_limits(shopper: Shopper, hire: Hire, stars: Sequence[Hire]) -> Iterator[Objection]:
    listed: Star | None = shopper.catalogue.stars.get(hire.item)
    if listed and not replace(listed, retired=False).plays_with(shopper.keys):
        yield Objection(HireFault.NOT_OFFERED, hire)
    if any(_is(other, hire.role, hire.item) or plain(other.name) == plain(hire.name) for other in stars):
        yield Objection(HireFault.TWICE, hire)
    bought = (other.item for other in shopper.hires if other.role is HireRole.INDUCEMENT)
    rivals = (shopper.catalogue.inducements.get(item) for item in bought)
    if any(rival and hire.item and rival.not_with_star == hire.item for rival in rivals):
        yield Objection(HireFault.CLASH, hire)


def contested(catalogue: Catalogue, mine: Sequence[Hire], theirs: Sequence[Hire]) -> set[str]:
    """Find the keys of the purchases that both teams made, where both then pay and neither gets him."""
    if catalogue.edition.inducing.shared_stars:
        return set()
    unique = {key for key, one in catalogue.inducements.items() if one.unique}
    his = {(hire.role, hire.item) for hire in theirs if hire.item}
    return {
        hire.key
        for hire in mine
        if (hire.role, hire.item) in his and (hire.role is HireRole.STAR or (hire.item in unique and not hire.player))
    }


def rookies(dice: Dice) -> int:
    return 1 + sum(dice.roll(die, question) for question, die in ROOKIE_DICE.items())

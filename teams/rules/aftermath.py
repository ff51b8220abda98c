"""A casualty may lead to Hatred, or bring the other team a player: one raised from the dead, or one infected."""

from collections.abc import Collection, Iterable

from leagues.rules.names import Name
from ledger.dice import D6, Dice
from teams.rules.casualties import Harm, Result
from teams.rules.catalogue import Catalogue
from teams.rules.editions import Edition
from teams.rules.rosters import Position, Roster

STRONGEST_RAISED = 4
IMMUNE = frozenset({"decay", "regeneration", "stunty"})
HATES_ON = 4
NEVER_HATED = frozenset({"big_guy", "blitzer", "blocker", "catcher", "lineman", "runner", "special", "thrower"})


def risen_positions(edition: Edition, roster: Roster) -> list[Position]:
    """List what this team raises the dead as. Most teams raise none."""
    return [] if roster.keys().isdisjoint(edition.raising.teams) else roster.recruits(edition.raising.brings)


def can_be_raised(edition: Edition, strength: int, skills: Collection[str]) -> bool:
    return strength <= STRONGEST_RAISED and not any(skill in skills for skill in edition.raising.barred)


def infected_positions(edition: Edition, roster: Roster) -> list[Position]:
    """List what Nurgle's Rot or Plague Ridden can bring to this team."""
    return roster.recruits(edition.plague.brings) if roster.special_rules.issuperset(edition.plague.needs) else []


def infects(edition: Edition, by: str | None, culprits_skills: Collection[str]) -> bool:
    return by in edition.plague.by and edition.plague.skill in culprits_skills


def can_be_infected(edition: Edition, position: Position, strength: int, skills: Collection[str]) -> bool:
    plague = edition.plague
    is_too_big = strength > (plague.strongest or strength) or (plague.spares_big_guys and position.is_big_guy)
    return not is_too_big and IMMUNE.isdisjoint(skills)


def infected_price(edition: Edition, position: Position) -> int:
    return 0 if edition.plague.free else position.cost


def may_breed_hatred(edition: Edition, harm: Harm) -> bool:
    return edition.hatred and harm.result not in (Result.BADLY_HURT, Result.DEAD)


def hateful(culprit: Position | None, opponents: Iterable[Position]) -> set[str]:
    """List the keywords that a victim may come to hate: his culprit's, or failing those any opponent's."""
    his = set(culprit.keywords if culprit else ()) - NEVER_HATED
    return his or {keyword for position in opponents for keyword in position.keywords} - NEVER_HATED


def keyword_name(catalogue: Catalogue, keyword: str) -> Name:
    """A Hatred holds a keyword's key, or else a word that was typed or imported."""
    return catalogue.keywords.get(keyword) or Name(keyword, keyword)


def hates_already(catalogue: Catalogue, position: Position, hatreds: Iterable[str], keyword: str) -> bool:
    inborn = position.skill_values.get("hatred")
    held = [*hatreds, *(inborn.en.split(",") if inborn else ())]
    name = keyword_name(catalogue, keyword)
    return any(word.strip().casefold() in (keyword, name.en.casefold(), name.fr.casefold()) for word in held)


def comes_to_hate(dice: Dice) -> bool:
    return dice.roll(D6, "hatred") >= HATES_ON

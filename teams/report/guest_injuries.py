"""A star or a mercenary keeps no injury and gets no dice. The report says if he came back, or if he died."""

from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from teams.models import Player
from teams.report.squads import Squad
from teams.report.treatments import BADGES, Case, Use, Ward, may_regenerate
from teams.rules.aftermath import infected_positions, risen_positions
from teams.rules.casualties import Result
from teams.rules.events import REGENERATED, Act, Given, Happening, MatchSheet
from teams.rules.medics import Treatment, asked_for, with_treatments

OUT = "out"
DEAD = Result.DEAD.value
PATCHED_UP = Result.BADLY_HURT.value
FATES = {
    OUT: _("Out of the match"),
    DEAD: _("Dead"),
    REGENERATED: _("Regenerated"),
    PATCHED_UP: _("Back in the reserves"),
}


def fates(player: Player, treatments: Collection[Treatment]) -> list[str]:
    return [OUT, DEAD] + [REGENERATED] * may_regenerate(player) + [PATCHED_UP] * (Treatment.APOTHECARY in treatments)


def guest_injury(fate: str, treatments: Collection[Treatment]) -> Given:
    """Only an apothecary sends him back to the reserves."""
    implied = [Treatment.APOTHECARY] * (fate == PATCHED_UP)
    return with_treatments(Given(result=None if fate == OUT else fate), [*treatments, *implied])


def is_back(given: Given) -> bool:
    return given.result == REGENERATED or (given.result == PATCHED_UP and given.apothecary)


def fate_of(given: Given) -> str:
    return given.result if given.result and (given.result == DEAD or is_back(given)) else OUT


def fate_words(given: Given) -> str:
    return " · ".join(map(str, [FATES[fate_of(given)], *(BADGES[treatment] for treatment in asked_for(given))]))


def has_a_chance(ward: Ward, player: Player, given: Given) -> bool:
    """Tell whether there is anything to say of his casualty."""
    is_treatable = ward.allows(Use(Case(player.pk, 1), Treatment.APOTHECARY), [])
    return given != Given() or may_regenerate(player) or is_treatable


def is_coveted(player: Player, opponents: Squad) -> bool:
    """Tell whether his death could bring the other team a player."""
    edition, roster = opponents.team.edition, opponents.team.roster
    has_carrier = any(edition.plague.skill in other.skill_keys for other in opponents.playing)
    brought = risen_positions(edition, roster) or (has_carrier and infected_positions(edition, roster))
    return player.has_profile and bool(brought)


def guest_deaths(sheet: MatchSheet) -> dict[int, Happening]:
    """Map the stars and mercenaries who died to the casualty that killed them. They have no entry to say so."""
    guests = {hire.player for lineup in sheet.lineups for hire in lineup.hires if hire.item}
    deaths = (event for event in sheet.of(Act.CASUALTY) if event.injury.result == DEAD and sheet.terms.leaves_mark)
    return {event.player: event for event in deaths if event.player and event.player in guests}

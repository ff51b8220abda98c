"""A star or a mercenary keeps no injury and gets no dice. The report says if he came back, and with whose help."""

from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from teams.models import Player
from teams.report.treatments import BADGES, Case, Use, Ward, may_regenerate
from teams.rules.casualties import Result
from teams.rules.events import REGENERATED, Given
from teams.rules.medics import Treatment, asked_for, with_treatments

OUT, PATCHED_UP = "out", Result.BADLY_HURT.value
FATES = {OUT: _("Out of the match"), REGENERATED: _("Regenerated"), PATCHED_UP: _("Back in the reserves")}


def fates(player: Player, treatments: Collection[Treatment]) -> list[str]:
    return [OUT] + [REGENERATED] * may_regenerate(player) + [PATCHED_UP] * (Treatment.APOTHECARY in treatments)


def guest_injury(fate: str, treatments: Collection[Treatment]) -> Given:
    """Only an apothecary sends him back to the reserves."""
    implied = [Treatment.APOTHECARY] * (fate == PATCHED_UP)
    return with_treatments(Given(result=None if fate == OUT else fate), [*treatments, *implied])


def is_back(given: Given) -> bool:
    return given.result == REGENERATED or (given.result == PATCHED_UP and given.apothecary)


def fate_of(given: Given) -> str:
    return given.result if given.result and is_back(given) else OUT


def fate_words(given: Given) -> str:
    return " · ".join(map(str, [FATES[fate_of(given)], *(BADGES[treatment] for treatment in asked_for(given))]))


def has_a_chance(ward: Ward, player: Player, given: Given) -> bool:
    """Tell whether there is anything to say of his casualty."""
    is_treatable = ward.allows(Use(Case(player.pk, 1), Treatment.APOTHECARY), [])
    return given != Given() or may_regenerate(player) or is_treatable

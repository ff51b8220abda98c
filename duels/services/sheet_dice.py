"""What the league's dice settings leave a coach free to type on a fighter's sheet."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from duels.rules.bout import FighterSheet, System
from duels.rules.martial import sheet as martial
from duels.rules.oeil_noir import sheet as oeil_noir
from leagues.access import Actor
from leagues.errors import Refused
from leagues.reports.sheets import Ways
from leagues.services.writing import require_reason
from ledger.dice import Dice, ListedDice

MOST_DICE = 20  # More than any sheet takes.


def roll_stats(system: str, dice: Dice) -> dict[str, int]:
    return martial.roll_stats(dice) if system == System.MARTIAL else oeil_noir.roll_stats(dice)


def _barred_stats(ways: Ways, sheet: FighterSheet, granted: Mapping[str, int]) -> Iterator[Refused]:
    lowest, highest = (roll_stats(sheet.system, ListedDice([face] * MOST_DICE)) for face in (1, 6))
    for key in (key for key, figure in sheet.stats.items() if figure != granted.get(key)):
        if not ways.may_type:
            words = _(
                "In this league the server rolls a fighter’s characteristics. Only a commissioner can give others."
            )
            yield Refused(words)
        elif not lowest[key] <= sheet.stats[key] <= highest[key]:
            words = _("In this league it has to be rolled, and the dice give from %(lowest)s to %(highest)s.")
            yield Refused(words % {"lowest": lowest[key], "highest": highest[key]}, key)


def _barred_values(sheet: FighterSheet, was: FighterSheet | None) -> Iterator[Refused]:
    if isinstance(sheet, oeil_noir.Hero):
        usual = oeil_noir.Hero(sheet.stats)
        for key in oeil_noir.OWN_VALUES:
            if getattr(sheet, key) not in (getattr(usual, key), getattr(was or usual, key)):
                words = _("In this league these values follow from the rules. Only a commissioner can set them.")
                yield Refused(words, key)


def require_allowed(
    actor: Actor, sheet: FighterSheet, granted: Mapping[str, int], reason: str, was: FighterSheet | None = None
) -> None:
    """Refuse figures that the dice settings forbid, unless they are `granted` or a commissioner gives a reason."""
    ways = Ways.of(actor.league)
    if ways.typed_results:
        return
    for refusal in (*_barred_stats(ways, sheet, granted), *_barred_values(sheet, was)):
        if not actor.commissions:
            raise refusal
        require_reason(reason)

"""The report's fields for dice that were rolled on paper."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from duels.rules.oeil_noir.criticals import Critical, critical_hit
from duels.terms.ailments import row_words
from leagues.fields import DiceField
from leagues.utils.formatting import cannot_show, list_words
from ledger.dice import ImpossibleRoll, ListedDice, Throw
from ledger.registry import question_words

_ANY_DICE = [2, 4, 3, 5, 1, 6]  # For an example. Every die has these faces, and no row takes more.


def _why_miscounted(typed: list[int], critical: Critical, throws: list[Throw]) -> str:
    """Say which dice the table's row needs, with an example that begins with those typed."""
    first, *others = throws
    said = {"face": first.value, "die": first.die, "row": " · ".join(row_words(critical.row))}
    row = _("On the %(die)s, %(face)s is “%(row)s”.") % said
    if len(typed) > len(throws):
        row = _("That is too many dice.") + " " + row
    if not others:
        return row + " " + _("It takes no other die, so type only “%(face)s”.") % said
    asked = {
        "count": len(others),
        "dice": list_words(f"{throw.die} ({question_words(throw.question).lower()})" for throw in others),
        "example": " ".join(map(str, [*typed, *_ANY_DICE[len(typed) - 1 :]][: len(throws)])),
    }
    words = ngettext(
        "It takes %(count)s more die: %(dice)s. Type it after the first, such as “%(example)s”.",
        "It takes %(count)s more dice: %(dice)s. Type them after the first, such as “%(example)s”.",
        len(others),
    )
    return f"{row} {words % asked}"


class CriticalField(DiceField):
    def __init__(self, label: str, *, detailed: bool) -> None:
        super().__init__()
        self.label, self.help_text, self.detailed = label, "", detailed
        self.widget.attrs["placeholder"] = " "  # By which the stylesheet knows that it is empty.

    def clean(self, value: Any) -> Any:
        if not (values := super().clean(value)):
            return None
        dice = ListedDice(values)
        try:
            critical = critical_hit(dice, detailed=self.detailed)
        except ImpossibleRoll as error:
            example = {"example": "5 2 4" if self.detailed else "3 5"}
            how = _("Type each die by itself, with spaces between them, such as “%(example)s”.") % example
            raise ValidationError(f"{cannot_show(error.die, error.value)} {how}") from None
        if len(values) != len(dice.throws):
            raise ValidationError(_why_miscounted(values, critical, dice.throws))
        return critical


class NightsField(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        faces = [character for character in super().clean(value) if character not in " ,;"]
        if not set(faces) <= set("123456"):
            raise ValidationError(_("Give one D6 for each night, such as “4 2 6”."))
        return list(map(int, faces))

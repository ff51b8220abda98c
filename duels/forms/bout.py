from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from duels.rules.bout import Ground
from duels.rules.martial.checks import D100
from duels.rules.script import MovePick
from duels.services import bouts
from duels.terms.names import STARTS
from leagues.fields import DieField
from leagues.forms.taps import ScreenForm, choice_field


class PercentileField(DieField):
    def to_python(self, value: Any) -> int | None:
        """Percentile dice show 100 as two noughts."""
        return super().to_python("100" if value in ("00", "000") else value)


class BoutForm(ScreenForm):
    do = choice_field(["begin", "roll", "wipe"])
    move = forms.RegexField(r"^[01]:[a-z-]{1,40}\Z", required=False)
    die = PercentileField(D100, label=_("Die"))
    own_dice = forms.BooleanField(required=False)
    start = choice_field(STARTS)
    wall = forms.BooleanField(required=False)
    edge = forms.BooleanField(required=False)
    surprise = choice_field([0, 1])

    @property
    def order(self) -> bouts.BoutOrder:
        data = self.cleaned_data
        side, _colon, move = data["move"].partition(":")
        ground = Ground(data["start"], data["wall"], data["edge"], int(data["surprise"]) if data["surprise"] else None)
        dice = (data["die"],) if data["die"] and not (data["do"] or move) else ()
        roll = data["do"] == "roll" or (not data["own_dice"] and bool(move or dice or data["do"]))
        pick = MovePick(int(side), move) if move else None
        return bouts.BoutOrder(ground if data["do"] == "begin" else None, pick, dice, roll, data["own_dice"])

"""What every form of a screen used during play sends."""

from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext as _

from leagues.forms.base import FixedForm, TokenField
from leagues.services.taps import Seen
from leagues.services.writing import Refused

LARGEST_ID = 2**63 - 1


def id_field() -> forms.IntegerField:
    return forms.IntegerField(min_value=-LARGEST_ID, max_value=LARGEST_ID, required=False)


def choice_field(values: Iterable[object]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(str(each), str(each)) for each in values], required=False)


class ScreenForm(FixedForm):
    """`undo` is a tap to take back."""

    token = TokenField()
    last = id_field()
    about = id_field()
    undo = id_field()

    @property
    def seen(self) -> Seen:
        return Seen(self.cleaned_data["last"], self.cleaned_data["about"])

    def require_valid(self) -> None:
        """Most fields are buttons, which have no place beside them for an error."""
        for name, errors in self.errors.items():
            label = self.fields[name].label if name in self.fields else None
            raise Refused(f"{label} · {errors[0]}" if label else _("That tap was not understood. Try it again."))

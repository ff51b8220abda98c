from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from leagues.fields import DayField
from leagues.journal.past import Past
from leagues.models import League

CORRECTED, KNOWN = "corrected", "known"


class DayForm(forms.Form):
    """Picks a past day, and what counts in it."""

    on = DayField(label=_("At the end of"))
    reading = forms.ChoiceField(
        label=_("Show it"),
        required=False,
        choices=[(CORRECTED, _("With later corrections")), (KNOWN, _("As known then"))],
    )

    def __init__(self, league: League, data: Any = None) -> None:
        self.league = league
        super().__init__(data, initial={"on": league.today()}, auto_id="past_%s")
        self.fields["on"].widget.attrs["max"] = league.today().isoformat()

    def clean_on(self) -> date:
        day: date = self.cleaned_data["on"]
        if day > self.league.today():
            raise ValidationError(_("That day has not come yet."))
        return day

    @property
    def past(self) -> Past:
        return Past(self.league, self.cleaned_data["on"], as_known=self.cleaned_data["reading"] == KNOWN)


class PastForm(DayForm):
    """Also picks what to see on that day. It is written "season:3"."""

    of = forms.ChoiceField(label=_("What to see"))

    field_order = ["of"]

    def __init__(self, league: League, groups: Iterable[tuple[object, list[tuple[str, str]]]], data: Any) -> None:
        super().__init__(league, data)
        self.choices = [group for group in groups if group[1]]
        self.fields["of"].choices = self.choices  # type: ignore[attr-defined]

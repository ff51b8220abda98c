from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.models import League
from referees.display.flags import Concern
from referees.display.oversight import Career


class CareerFilter(forms.Form):
    """Narrows the careers of a whole site. With a field in error it matches nothing."""

    league = forms.TypedChoiceField(label=_("League"), required=False, coerce=int)
    concern = forms.ChoiceField(label=_("Deserves a look"), required=False, choices=[("", _("Any")), *Concern.choices])
    referee = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any) -> None:
        self.is_set = any(map(data.get, self.base_fields))
        super().__init__(data)
        leagues = League.objects.filter(referees__isnull=False).distinct().values_list("pk", "name")
        self.fields["league"].choices = [("", _("Any")), *leagues]  # type: ignore[attr-defined]

    def narrow(self, careers: list[Career]) -> list[Career]:
        if not self.is_valid():
            return []
        league, concern, referee = map(self.cleaned_data.get, ("league", "concern", "referee"))
        return [
            career
            for career in careers
            if (not league or league in career.leagues)
            and (not concern or career.of(concern))
            and (not referee or referee in career.ids)
        ]

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.forms.base import CountField, DayField, MomentField, NameField
from leagues.models import League


class DrawForm(forms.Form):
    name = NameField(label=_("Name of the season"))
    first_deadline = DayField(label=_("Deadline of round 1"))
    days_per_round = CountField(
        0, 90, label=_("Days between deadlines"), help_text=_("You can move any deadline later on."), initial=14
    )

    def __init__(self, league: League, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        competitors = league.competitors.all()
        self.fields["competitors"] = forms.ModelMultipleChoiceField(
            competitors, label=_("Teams"), initial=competitors, widget=forms.CheckboxSelectMultiple
        )


class DeadlineForm(forms.Form):
    deadline = DayField(label=_("Deadline"))


class ScheduleForm(forms.Form):
    scheduled_at = MomentField(label=_("Match date"), required=False)

"""What a league plays of its game: a preset for a new one, then a box for each switch."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.models import League


class PresetForm(forms.Form):
    """It takes the fields that its presets answer out of the rules forms."""

    title = _("What does your club play?")
    template_name = "leagues/presets.html"

    def __init__(self, league: League, rules: Sequence[forms.ModelForm[Any]], data: Any) -> None:
        super().__init__(data)
        self.presets = {preset.key: preset for preset in league.game.presets}
        self.rules = rules
        if self.presets:
            choices = [(key, preset.label) for key, preset in self.presets.items()]
            self.fields["preset"] = forms.ChoiceField(choices=choices, required=False)
        for name in {name for preset in self.presets.values() for name in preset.rules}:
            for form in rules:
                form.fields.pop(name, None)

    @property
    def chosen(self) -> str:
        return str(self["preset"].value() or next(iter(self.presets)))

    def apply_to(self, league: League) -> None:
        if not self.presets:
            return
        preset = self.presets[self.chosen]
        league.switched_off = list(preset.switched_off)
        for name, value in preset.rules.items():
            for form in self.rules:
                if name in form.base_fields:
                    setattr(form.instance, name, value)


class SwitchesForm(forms.Form):
    title = _("What the club plays")
    about = _("Switching one off hides it and deletes nothing. A match under way keeps what it was begun with.")

    def __init__(self, league: League, data: Any) -> None:
        super().__init__(data, initial=league.switches)
        for switch in league.game.switches:
            widget = forms.CheckboxInput({"data-switch": switch.key})
            self.fields[switch.key] = forms.BooleanField(
                label=switch.label, help_text=switch.help, required=False, widget=widget
            )

    def apply_to(self, league: League) -> None:
        league.switched_off = [key for key, is_on in self.cleaned_data.items() if not is_on]

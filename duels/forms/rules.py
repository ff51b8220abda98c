from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from duels.models import DuelRules
from duels.rules.bout import System
from duels.terms.names import SYSTEMS


class DuelRulesForm(forms.ModelForm[DuelRules]):
    title = _("The bouts")
    system = forms.ChoiceField(
        label=_("System"), choices=SYSTEMS.items(), help_text=_("It is fixed once a fighter has entered.")
    )

    class Meta:
        model = DuelRules
        fields = ["system", "detailed_criticals", "stun_until_passed"]
        labels = {
            "detailed_criticals": _("L’Œil Noir: the detailed table of critical hits"),
            "stun_until_passed": _("007: a stun lasts until it is resisted"),
        }
        help_texts = {
            "detailed_criticals": _("Otherwise a critical hit knocks out, or kills on a 6."),
            "stun_until_passed": _("One try a round. Otherwise it lasts 1D6 rounds."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and self.instance.league.competitors.exists():
            self.fields["system"].disabled = True
            del self.fields["stun_until_passed" if self.instance.system == System.OEIL_NOIR else "detailed_criticals"]

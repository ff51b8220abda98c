from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.gates import public
from leagues.display.desk import desk_page
from leagues.fields import CountField, DieField
from leagues.games import Link
from ledger.dice import D6, ListedDice, Throw
from teams.forms.rules import edition_choices
from teams.rules.casualties import MOST_NIGGLING, Victim, casualty
from teams.rules.editions import EDITIONS
from teams.terms import harm_words

CASUALTY_DESK = Link("desk_casualty", _("Casualty roll"), _("Roll or read a casualty, in any edition."))


class CasualtyForm(forms.Form):
    edition = forms.ChoiceField(label=_("Edition"), choices=edition_choices)
    niggling = CountField(0, MOST_NIGGLING, label=_("Niggling injuries"), initial=0, required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        edition = EDITIONS.get((data or {}).get("edition", ""), EDITIONS["bb2025"])
        self.fields["casualty"] = DieField(
            edition.casualty_die,
            label=_("Casualty roll"),
            help_text=_("A D16; under the 2009 rules a D68, such as 45. Leave it empty to have it rolled."),
        )
        self.fields["lasting"] = DieField(D6, label=_("Lasting injury"), help_text=_("A D6, if you rolled one."))


@dataclass(frozen=True)
class CasualtyReading:
    words: str
    throws: list[Throw]


def _read(form: CasualtyForm) -> CasualtyReading:
    asked = form.cleaned_data
    typed = [asked["casualty"], asked["lasting"]] if asked["casualty"] else []
    dice = ListedDice(filter(None, typed))
    harm = casualty(EDITIONS[asked["edition"]], Victim(asked["niggling"] or 0), dice)
    return CasualtyReading(harm_words(harm, misses=True), dice.throws)


@public
def casualty_page(request: HttpRequest) -> HttpResponse:
    return desk_page(request, CASUALTY_DESK, CasualtyForm, _read, "teams/desk_casualty.html")

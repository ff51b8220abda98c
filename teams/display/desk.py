from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.gates import public
from leagues.display.desk import desk_page
from leagues.fields import CountField, DieField
from leagues.games import Link
from leagues.utils.formatting import say
from leagues.utils.spelling import plain
from ledger.dice import D6, ListedDice, Throw
from teams.display.offers import StarCard, choice_words, group_words, star_cards
from teams.forms.rules import edition_choices, race_choices
from teams.rules.casualties import MOST_NIGGLING, Victim, casualty
from teams.rules.catalogue import packaged
from teams.rules.editions import EDITIONS
from teams.rules.hires import Does, Inducement, Terms
from teams.rules.offers import choice_for, choices_of, offer
from teams.rules.rosters import Roster
from teams.terms import harm_words

CASUALTY_DESK = Link("desk_casualty", _("Casualty roll"), _("Roll or read a casualty, in any edition."))
INDUCEMENTS_DESK = Link(
    "desk_inducements", _("Inducements and stars"), _("See what a race may hire for a match, and at what price.")
)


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


class InducementsForm(forms.Form):
    """The edition and the choice are picked by links. With no race yet, there is no answer and no error."""

    edition = forms.ChoiceField(
        choices=edition_choices, required=False, error_messages={"invalid_choice": _("There is no such edition.")}
    )
    choice = forms.CharField(required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.editions = edition_choices()
        self.catalogue = packaged(EDITIONS.get((data or {}).get("edition", ""), EDITIONS["bb2025"]).key)
        self.fields["race"] = forms.ChoiceField(
            label=_("Race"),
            choices=[("", _("Choose…")), *race_choices(dict(self.catalogue.rosters))],
            required="race" in (data or {}),
        )


@dataclass(frozen=True)
class InducementsReading:
    roster: Roster
    choice: str
    choice_name: str
    choices: list[tuple[str, str]]
    inducements: list[tuple[Inducement, Terms]]
    stars: list[StarCard]


def _by_price(line: tuple[Inducement, Terms]) -> tuple[bool, int, str]:
    """Sort from the cheapest, as the stars are. Mercenaries and stars have no one price, and come last."""
    inducement, terms = line
    return inducement.does in (Does.MERCENARY, Does.STAR), terms.cost, plain(say(inducement.name))


def _list(form: InducementsForm) -> InducementsReading | None:
    asked, catalogue = form.cleaned_data, form.catalogue
    if not asked["race"]:
        return None
    roster = catalogue.rosters[asked["race"]]
    choice = choice_for(roster, asked["choice"])
    if asked["choice"] and not choice:
        form.add_error("choice", _("This roster has no such league or god to pick."))
    offered = offer(catalogue, roster, choice)
    lines = [(inducement, offered.terms[inducement.key]) for inducement in offered.inducements]
    return InducementsReading(
        roster=roster,
        choice=choice,
        choice_name=choice_words(catalogue, roster).name,
        choices=[(key, group_words(catalogue, group)) for key, group in choices_of(roster).items()],
        inducements=sorted(lines, key=_by_price),
        stars=star_cards(catalogue, offered.stars),
    )


@public
def inducements_page(request: HttpRequest) -> HttpResponse:
    return desk_page(request, INDUCEMENTS_DESK, InducementsForm, _list, "teams/desk_inducements.html")

"""The rules desk's pages for a referee's calls."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.gates import public
from leagues.desk import MOST_DICE, desk_page
from leagues.games import Link
from leagues.templatetags.pages import say
from ledger.dice import Dice, ImpossibleRoll, ListedDice, Throw
from ledger.odds import odds
from referees.companion.story import Outlook, outlook
from referees.companion.words import OUTCOMES
from referees.rules import calls
from referees.rules.calls import Foul, Outcome
from referees.rules.catalogue import RACES, SKILLS, Skill

T = TypeVar("T", bound=Hashable)

FOUL = Link("desk_foul", _("A foul"), _("Whether the referee sends the fouler off, with the exact odds."))
ARGUE = Link("desk_argue", _("Arguing a call"), _("Whether he changes his mind, or sends the coach off too."))
REPLACEMENT = Link("desk_replacement", _("A replacement referee"), _("His race and his skills, on a D13."))
DESKS = (FOUL, ARGUE, REPLACEMENT)


class DiceField(forms.CharField):
    def __init__(self) -> None:
        help_text = _("In the order that the rules use them, such as “4 6”. Any that are missing get rolled.")
        super().__init__(label=_("Dice"), help_text=help_text, required=False, max_length=3 * MOST_DICE)

    def clean(self, value: Any) -> list[int]:
        values = re.findall(r"[^\s,;]+", super().clean(value))
        if not all(re.fullmatch(r"[0-9]{1,3}", each) for each in values):
            raise ValidationError(_("Give the dice as numbers, with spaces between them."))
        return list(map(int, values))


def _skills(*keys: str) -> forms.Field:
    return forms.MultipleChoiceField(
        label=_("The referee’s skills"),
        choices=lambda: [(key, say(SKILLS[key].name)) for key in keys],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class DiceForm(forms.Form):
    """`asked` tells a form sent with nothing ticked from one not sent."""

    asked = forms.CharField(initial="1", widget=forms.HiddenInput, required=False)
    dice = DiceField()

    field_order = ["double", "watching", "out_of_sight", "behind", "skills"]


class FoulForm(DiceForm):
    double = forms.BooleanField(label=_("A double on the foul’s dice"), required=False)
    watching = forms.BooleanField(label=_("He is watching"), required=False)
    out_of_sight = forms.BooleanField(label=_("More than 9 squares from him"), required=False)
    skills = _skills("short-sighted", "alert", "dreadful", "two-heads")


class ArgueForm(DiceForm):
    behind = forms.BooleanField(label=_("The arguing team is behind"), required=False)
    skills = _skills("strict", "biased", "understanding", "unpredictable", "stubborn")


class ReplacementForm(DiceForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["dice"].help_text = _("From 1 to 13. Leave it empty to have it rolled.")


@dataclass(frozen=True)
class Reading:
    words: str
    throws: list[Throw]
    outlook: Outlook | None = None
    skills: list[Skill] = field(default_factory=list)


def _roll(form: DiceForm, rule: Callable[[Dice], T]) -> tuple[T, list[Throw]] | None:
    dice = ListedDice(form.cleaned_data["dice"])
    try:
        return rule(dice), dice.throws
    except ImpossibleRoll as error:
        form.add_error("dice", _("A %(die)s cannot show %(value)s.") % {"die": error.die.name, "value": error.value})
        return None


def _read(form: DiceForm, rule: Callable[[Dice], Outcome]) -> Reading | None:
    rolled = _roll(form, rule)
    return rolled and Reading(str(OUTCOMES[rolled[0]]), rolled[1], outlook(odds(rule), lambda key: str(OUTCOMES[key])))


def _foul(form: FoulForm) -> Reading | None:
    asked = form.cleaned_data
    skills, foul = asked["skills"], Foul(asked["double"], asked["watching"], not asked["out_of_sight"])
    return _read(form, lambda dice: Outcome.SENT_OFF if calls.call_foul(skills, foul, dice).fouler else Outcome.LET_OFF)


def _argue(form: ArgueForm) -> Reading | None:
    return _read(form, lambda dice: calls.argue(form.cleaned_data["skills"], dice, behind=form.cleaned_data["behind"]))


def _replacement(form: DiceForm) -> Reading | None:
    if rolled := _roll(form, lambda dice: calls.replacement(dice).key):
        race = RACES[rolled[0]]
        return Reading(say(race.name), rolled[1], skills=[SKILLS[key] for key in race.replacement])
    return None


@public
def foul_page(request: HttpRequest) -> HttpResponse:
    return desk_page(request, FOUL, FoulForm, _foul, "referees/desk_call.html")


@public
def argue_page(request: HttpRequest) -> HttpResponse:
    return desk_page(request, ARGUE, ArgueForm, _argue, "referees/desk_call.html")


@public
def replacement_page(request: HttpRequest) -> HttpResponse:
    return desk_page(request, REPLACEMENT, ReplacementForm, _replacement, "referees/desk_call.html")

"""These pages of the rules desk work out a referee's calls."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.gates import public
from leagues.display.desk import DiceForm, desk_page
from leagues.fields import DiceField
from leagues.games import Link
from leagues.utils.formatting import say
from ledger.dice import Dice, Throw
from ledger.odds import odds
from referees.companion.words import FAVOURS, OUTCOMES
from referees.display.story import OddsTable, odds_table
from referees.rules import calls
from referees.rules.benches import IN_AN_ARGUMENT, Favour
from referees.rules.calls import Foul, Outcome
from referees.rules.catalogue import Skill, packaged

FOUL = Link("desk_foul", _("A foul"), _("Whether the referee sends the fouler off, with the exact odds."))
ARGUE = Link("desk_argue", _("Arguing a call"), _("Whether he changes his mind, or sends the coach off too."))
REPLACEMENT = Link("desk_replacement", _("A replacement referee"), _("His race and his skills, on a D13."))
DESKS = (FOUL, ARGUE, REPLACEMENT)


def _skills(*keys: str) -> forms.Field:
    return forms.MultipleChoiceField(
        label=_("The referee’s skills"),
        choices=lambda: [(key, say(packaged().skills[key].name)) for key in keys],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class FoulForm(DiceForm):
    double = forms.BooleanField(label=_("A double on the foul’s dice"), required=False)
    watching = forms.BooleanField(label=_("He is watching"), required=False)
    out_of_sight = forms.BooleanField(label=_("More than 9 squares from him"), required=False)
    under_scrutiny = forms.BooleanField(label=FAVOURS[Favour.SCRUTINY], required=False)
    biased_referee = forms.BooleanField(label=_("The other team has hired a Biased Referee"), required=False)
    skills = _skills("short-sighted", "alert", "dreadful", "two-heads")

    field_order = ["double", "watching", "out_of_sight", "under_scrutiny", "biased_referee", "skills"]


class ArgueForm(DiceForm):
    behind = forms.BooleanField(label=_("The arguing team is behind"), required=False)
    biased_referee = forms.BooleanField(label=_("It has hired a Biased Referee"), required=False)
    friends_with_the_ref = forms.BooleanField(label=FAVOURS[Favour.FRIENDS], required=False)
    skills = _skills("strict", "biased", "understanding", "unpredictable", "stubborn")

    field_order = ["behind", "biased_referee", "friends_with_the_ref", "skills"]


class ReplacementForm(DiceForm):
    dice = DiceField(_("From 1 to 13. Leave it empty to have it rolled."))


@dataclass(frozen=True)
class CallReading:
    words: str
    throws: list[Throw]
    odds: OddsTable | None = None
    skills: list[Skill] = field(default_factory=list)


def _read(form: DiceForm, rule: Callable[[Dice], Outcome]) -> CallReading | None:
    rolled = form.roll(rule)
    return rolled and CallReading(
        str(OUTCOMES[rolled[0]]), rolled[1], odds_table(odds(rule), lambda key: str(OUTCOMES[key]))
    )


def _foul(form: FoulForm) -> CallReading | None:
    asked = form.cleaned_data
    skills = asked["skills"]
    facts = {name: asked[name] for name in ("double", "watching", "under_scrutiny", "biased_referee")}
    foul = Foul(in_sight=not asked["out_of_sight"], **facts)
    return _read(form, lambda dice: Outcome.SENT_OFF if calls.call_foul(skills, foul, dice).fouler else Outcome.LET_OFF)


def _argue(form: ArgueForm) -> CallReading | None:
    asked = form.cleaned_data
    favours = [favour for favour in IN_AN_ARGUMENT if asked[favour]]
    return _read(form, lambda dice: calls.argue(asked["skills"], dice, behind=asked["behind"], favours=favours))


def _replacement(form: DiceForm) -> CallReading | None:
    if rolled := form.roll(lambda dice: calls.replacement(packaged(), dice).key):
        race = packaged().races[rolled[0]]
        return CallReading(say(race.name), rolled[1], skills=packaged().skills_of(race.replacement))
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

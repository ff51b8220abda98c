from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.gates import public
from leagues import limits
from leagues.display.desk import desk_page
from leagues.fields import NameField
from leagues.games import Link
from leagues.page_cache import cached_page
from shootout.forms import MOST_PLAYERS
from shootout.rules.play import MOST_ATTEMPTS, Fault, Formation, Illegal, Outcome, Shootout
from shootout.terms import OUTCOMES, ToldAttempt, fault_words, verdict_words

RULES = Link("shootout_rules", _("Rules for shootouts"), _("How a level match is settled, and our rulings."))
DESK = Link("desk_shootout", _("A shootout"), _("Who faces whom next, who has won, and who gets the touchdown."))
TEAMS = (_("Home team"), _("Away team"))


@public
@cached_page
def rules_page(request: HttpRequest) -> HttpResponse:
    return render(request, "shootout/rules.html", {"most": MOST_ATTEMPTS})


class PlayersField(NameField):
    def __init__(self, label: Any) -> None:
        help_text = _("The Sweeper, then the queue in order, with commas: 4, 7, 2, 9")
        super().__init__(label=label, help_text=help_text, max_length=MOST_PLAYERS * limits.NAME_LENGTH)

    def clean(self, value: Any) -> Formation[str]:
        text = super().clean(value)
        listed = text.split() if text.replace(" ", "").isdecimal() else text.split(",")
        names = [name for part in listed if (name := part.strip())]
        if not 0 < len(names) <= MOST_PLAYERS:
            raise ValidationError(gettext("Name from 1 to %(most)s players.") % {"most": MOST_PLAYERS})
        if len(set(names)) < len(names):
            raise ValidationError(fault_words(Fault.NAMED_TWICE))
        return Formation(names[0], tuple(names[1:]))


class ShootoutForm(forms.Form):
    """Each `step` is an outcome; "attacker" or "sweeper", who is out; or a new Sweeper's place in his queue."""

    home = PlayersField(TEAMS[0])
    away = PlayersField(TEAMS[1])
    first = forms.TypedChoiceField(label=_("First to attack"), choices=list(enumerate(TEAMS)), coerce=int)


def _stepped(shootout: Shootout[str], step: str) -> Shootout[str]:
    queue = {str(place): name for place, name in enumerate(shootout.teams[shootout.attacking].queue)}
    if step in OUTCOMES:
        return shootout.attempted(Outcome(step))
    if step in ("attacker", "sweeper") and shootout.played:
        return shootout.left_by(**{step: True})
    if step not in queue:
        raise Illegal(Fault.NOT_IN_QUEUE)
    return shootout.swept_by(queue[step])


@dataclass(frozen=True)
class DeskShootout:
    shootout: Shootout[str]
    steps: list[str]

    @property
    def winner(self) -> object:
        return TEAMS[verdict.winner] if (verdict := self.shootout.verdict) else None

    @property
    def verdict(self) -> list[str]:
        verdict = self.shootout.verdict
        return verdict_words(self.shootout, TEAMS, (verdict and verdict.scorer) or "")

    @property
    def attacking(self) -> object:
        return TEAMS[self.shootout.attacking]

    @property
    def choices(self) -> Iterable[tuple[object, object]]:
        shootout = self.shootout
        if shootout.needs_sweeper:
            return list(enumerate(shootout.teams[shootout.attacking].queue))
        return OUTCOMES.items() if shootout.next else ()

    @property
    def still_in(self) -> list[tuple[str, str]]:
        """List those of the last attempt's two players who can still play."""
        teams = self.shootout.teams
        return [
            (role, name)
            for duel, _end in self.shootout.played[-1:]
            for role, side, name in (("attacker", duel.side, duel.attacker), ("sweeper", 1 - duel.side, duel.sweeper))
            if name in teams[side].players
        ]

    @property
    def attempts(self) -> list[ToldAttempt]:
        played = enumerate(self.shootout.played)
        return [
            ToldAttempt(n // 2 + 1, TEAMS[duel.side], duel.attacker, duel.sweeper, end, []) for n, (duel, end) in played
        ]


@public
def desk(request: HttpRequest) -> HttpResponse:
    steps = request.GET.getlist("step")
    steps = steps[:-1] if "undo" in request.GET else steps

    def read(form: ShootoutForm) -> DeskShootout:
        asked = form.cleaned_data
        reading = DeskShootout(Shootout(asked["first"], (asked["home"], asked["away"])), steps)
        try:
            for step in steps:
                reading = replace(reading, shootout=_stepped(reading.shootout, step))
        except Illegal as illegal:
            form.add_error(None, fault_words(illegal.fault))
        return reading

    return desk_page(request, DESK, ShootoutForm, read, "shootout/desk.html")

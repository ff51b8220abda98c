from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.fields import CountField
from leagues.forms.taps import ScreenForm, choice_field, id_field
from shootout.rules.card import Move, MoveKind
from shootout.rules.play import Outcome
from shootout.rules.record import MOST_REROLLS, Exit, Fate
from shootout.terms import CAUSES, FATES, OUTCOMES
from teams.rules.events import By

CLEAR = "clear"
ROLES = ("attacker", "sweeper")
MOST_PLAYERS = 64


class MoveForm(ScreenForm):
    """A form names the move in `do`; its buttons give the rest. `rest` are players who join a queue together."""

    do = choice_field([*MoveKind, CLEAR])
    side = choice_field("01")
    player = id_field()
    rest = forms.RegexField(rf"^-?[0-9]{{1,18}}( -?[0-9]{{1,18}}){{0,{MOST_PLAYERS}}}\Z", required=False)
    outcome = choice_field(OUTCOMES)
    timed = forms.BooleanField(required=False)
    attests = forms.BooleanField(required=False)
    rerolls_0 = CountField(0, MOST_REROLLS, label=_("Re-rolls left"), required=False)
    rerolls_1 = CountField(0, MOST_REROLLS, label=_("Re-rolls left"), required=False)
    attacker, sweeper = choice_field(FATES), choice_field(FATES)
    attacker_by, sweeper_by = choice_field(CAUSES), choice_field(CAUSES)
    attacker_replacement, sweeper_replacement = (forms.BooleanField(required=False) for _role in ROLES)
    attacker_biased, sweeper_biased = (forms.BooleanField(required=False) for _role in ROLES)

    def clean(self) -> dict[str, Any] | None:
        data = self.cleaned_data
        lacks: dict[str, bool] = {
            **dict.fromkeys((MoveKind.PICK, MoveKind.DROP, MoveKind.SWEEPER), data.get("player") is None),
            MoveKind.ATTEMPT: not data.get("outcome"),
            "": not data.get("undo"),
        }
        if lacks.get(data.get("do", "")):
            self.add_error("do", "incomplete")
        return super().clean()

    def _exit(self, role: str) -> Exit | None:
        data = self.cleaned_data
        official = By.REPLACEMENT if data[f"{role}_replacement"] else By.REFEREE
        causes = {
            Fate.INJURED: By(data[f"{role}_by"] or By.BLOCK),
            Fate.SENT_OFF: By.BIASED if data[f"{role}_biased"] else official,
        }
        return Exit(Fate(data[role]), causes.get(data[role])) if data[role] else None

    @property
    def move(self) -> Move:
        data = self.cleaned_data
        named = [data["player"]] if data["player"] is not None else map(int, data["rest"].split())
        return Move(
            MoveKind(data["do"]),
            int(data["side"] or 0),
            tuple(named),
            Outcome(data["outcome"]) if data["do"] == MoveKind.ATTEMPT else None,
            self._exit("attacker"),
            self._exit("sweeper"),
            (data["rerolls_0"] or 0, data["rerolls_1"] or 0),
            data["timed"],
            data["at"] or 0,
        )

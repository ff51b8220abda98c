import re
from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from leagues.forms.taps import QueuedForm
from leagues.reports.sheets import Ways
from teams.models import Player
from teams.report.events import DraftEvent
from teams.report.injuries import as_typed, die_to_type, given_injury, injury_fields, unused_dice
from teams.rules.casualties import questions
from teams.rules.events import Act, By, Given, Happening


class EventTapForm(QueuedForm):
    """`who` is a side and a player ("1:42", or "1:" for one off the roster); `by`, a cause and maybe a culprit."""

    who = forms.CharField()
    by = forms.CharField(required=False)
    in_prayer = forms.BooleanField(required=False)

    def clean_who(self) -> tuple[int, int | None]:
        found = re.fullmatch(r"([01]):(-?[1-9][0-9]{0,17})?", self.cleaned_data["who"])
        if not found:
            raise ValidationError(_("Tap a shirt."))
        return int(found[1]), int(found[2]) if found[2] else None

    def clean_by(self) -> tuple[By | None, int | None]:
        found = re.fullmatch(rf"({'|'.join(By)})?(?::(-?[1-9][0-9]{{0,17}})?)?", self.cleaned_data["by"])
        if not found:
            raise ValidationError(_("That is not something that can cause this event."))
        return By(found[1]) if found[1] else None, int(found[2]) if found[2] else None

    def happening(self, act: Act) -> Happening:
        (side, player), (by, culprit) = self.cleaned_data["who"], self.cleaned_data["by"]
        by = by or (By.REFEREE if act is Act.SEND_OFF else None)
        return Happening(act, side, player, by, culprit, in_prayer=self.cleaned_data["in_prayer"])


class PlayerInjuryForm(forms.Form):
    edits = forms.IntegerField(widget=forms.HiddenInput)
    given: Given | None = None

    def __init__(
        self, ways: Ways, event: DraftEvent, player: Player, data: Any, *, has_apothecary: bool = False
    ) -> None:
        super().__init__(data, initial={**as_typed(event.happening.injury), "edits": event.edits}, auto_id="hurt_%s")
        self.ways, self.edition, self.victim = ways, player.team.edition, player.victim
        may_call = has_apothecary or event.happening.injury.apothecary
        self.fields.update(injury_fields(ways, self.edition, replace(self.victim, apothecary=may_call), misses=True))
        if may_call:
            self.fields["apothecary"] = forms.BooleanField(
                label=_("The apothecary treats him"),
                help_text=_("The casualty is rolled twice, and the milder result stands."),
                required=False,
            )
        self.second_dice = self.fields.keys() - questions(self.edition, self.victim).keys()

    def clean(self) -> dict[str, Any] | None:
        called = self.cleaned_data.get("apothecary", False)
        victim = replace(self.victim, apothecary=called)
        values = self.cleaned_data
        hidden = set() if called else self.second_dice - {"edits", "injury"}
        for name in unused_dice(values, self.edition, victim) | hidden:
            self.errors.pop(name, None)
        if missing := die_to_type(values, self.ways, self.edition, victim):
            self.add_error(missing, _("Type in this die."))
        given = given_injury(values, self.edition, victim)
        self.given = given and replace(given, apothecary=called)
        return super().clean()

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from leagues.access import Actor
from leagues.forms.base import CountField, NameField, TokenField
from leagues.forms.league import CoachField
from leagues.models import League
from leagues.templatetags.pages import say
from teams.injuries import as_typed, clean_injury, injury_fields
from teams.models import Event, HouseRules, Player, Team
from teams.rules.editions import EDITIONS
from teams.rules.events import Act, By, Given, Happening
from teams.rules.rosters import rosters


def edition_choices() -> list[tuple[str, str]]:
    return [(key, say(edition.name)) for key, edition in EDITIONS.items()]


class HouseRulesForm(forms.ModelForm[HouseRules]):
    title = "Blood Bowl"
    edition_key = forms.ChoiceField(
        label=_("Edition"), choices=edition_choices, help_text=_("It is fixed once a team or a referee exists.")
    )
    ban_after = CountField(
        1,
        20,
        label=_("Ban a player for one match every so many sendings-off"),
        help_text=_("Leave it empty for no bans."),
        required=False,
    )

    class Meta:
        model = HouseRules
        fields = ["edition_key", "tracks_players", "ban_after"]
        labels = {"tracks_players": _("Track players")}
        help_texts = {"tracks_players": _("Without this, a report is a bare score and the referee’s match.")}

    def __init__(self, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["edition_key"].disabled = bool(self.instance.pk) and self.instance.league.entries.exists()


class TeamForm(forms.Form):
    name = NameField(label=_("Team name"))

    def __init__(self, actor: Actor, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        races = [(key, say(roster.name)) for key, roster in rosters(actor.league.house_rules.edition_key).items()]
        self.fields["race"] = forms.ChoiceField(
            label=_("Race"),
            choices=[("", _("Choose…")), *sorted(races, key=lambda race: race[1].replace("É", "E"))],
            help_text=_("The team starts with a ready-made legal roster. The race cannot be changed afterwards."),
        )
        if actor.commissions:
            self.fields["coach"] = CoachField(actor.league)


class NamesForm(forms.Form):
    name = NameField(label=_("Team name"))

    def __init__(self, actor: Actor, team: Team, data: Any) -> None:
        super().__init__(data, initial={"name": team.name})
        if actor.commissions:
            self.fields["coach"] = CoachField(actor.league, team.coach)
            self.fields["coach"].required = False
        self.players = {f"player_{player.pk}": player for player in team.players.all()}
        for name, player in self.players.items():
            label = f"#{player.number} {say(player.position.name)}"
            self.fields[name] = NameField(label=label, initial=player.name, required=False)

    def player_names(self) -> dict[int, str]:
        return {player.pk: self.cleaned_data[name] for name, player in self.players.items() if name in self.data}


class TapForm(forms.Form):
    """`who` is a side and a player ("1:42", or "1:" for one off the roster); `by`, a cause and maybe a culprit."""

    token = TokenField()
    who = forms.CharField()
    by = forms.CharField(required=False)

    def clean_who(self) -> tuple[int, int | None]:
        found = re.fullmatch(r"([01]):([1-9][0-9]{0,17})?", self.cleaned_data["who"])
        if not found:
            raise ValidationError(_("Tap a shirt."))
        return int(found[1]), int(found[2]) if found[2] else None

    def clean_by(self) -> tuple[By | None, int | None]:
        found = re.fullmatch(rf"({'|'.join(By)})?(?::([1-9][0-9]{{0,17}})?)?", self.cleaned_data["by"])
        if not found:
            raise ValidationError(_("That is not something that can cause this event."))
        return By(found[1]) if found[1] else None, int(found[2]) if found[2] else None

    def happening(self, act: Act) -> Happening:
        (side, player), (by, culprit) = self.cleaned_data["who"], self.cleaned_data["by"]
        return Happening(act, side, player, by or (By.REFEREE if act is Act.SEND_OFF else None), culprit)


class InjuryForm(forms.Form):
    edits = forms.IntegerField(widget=forms.HiddenInput)
    given: Given | None = None

    def __init__(self, league: League, event: Event, player: Player, data: Any) -> None:
        super().__init__(data, initial={**as_typed(event.happening.injury), "edits": event.edits}, auto_id="hurt_%s")
        self.rules = (league, player.team.edition, player.victim)
        self.fields.update(injury_fields(*self.rules, misses=True))

    def clean(self) -> dict[str, Any] | None:
        self.given = clean_injury(self, *self.rules)
        return super().clean()

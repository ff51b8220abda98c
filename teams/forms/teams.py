from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues import officials
from leagues.access import Actor
from leagues.fields import CountField, NameField
from leagues.forms.league import CoachField
from leagues.models import League
from teams.forms.rules import race_choices
from teams.forms.withdrawn import race_refusal
from teams.models import Player, Team
from teams.services.rosters import HIGHEST_NUMBER


class _RaceField(forms.ChoiceField):
    def __init__(self, league: League) -> None:
        super().__init__(
            label=_("Race"),
            choices=[("", _("Choose…")), *race_choices(league.house_rules.races)],
            help_text=_("The race cannot be changed once the team has entered."),
        )
        self.league = league

    def validate(self, value: str) -> None:
        if value and not self.valid_value(value):
            raise forms.ValidationError(race_refusal(self.league, value))
        super().validate(value)


class TeamForm(forms.Form):
    name = NameField(label=_("Team name"))

    def __init__(self, actor: Actor, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["race"] = _RaceField(actor.league)
        if actor.commissions:
            self.fields["coach"] = CoachField(actor.league)


class TeamNamesForm(forms.Form):
    name = NameField(label=_("Team name"))

    def __init__(self, actor: Actor, team: Team, data: Any) -> None:
        super().__init__(data, initial={"name": team.name})
        if actor.commissions:
            self.fields["coach"] = CoachField(actor.league, team.coach)
            self.fields["coach"].required = False
            self.fields["coach"].help_text = officials.hand_over_warnings(actor.league, team)
        self.players = list(team.players.on_books()) if actor.league.house_rules.tracks_players else []
        for player in self.players:
            label = f"#{player.number} {player.position_name}"
            self.fields[f"player_{player.pk}"] = NameField(label=label, initial=player.name, required=False)
            self.fields[f"number_{player.pk}"] = CountField(
                1, HIGHEST_NUMBER, label=_("Number"), initial=player.number, required=False
            )

    @property
    def rows(self) -> list[tuple[Player, forms.BoundField, forms.BoundField]]:
        return [(player, self[f"player_{player.pk}"], self[f"number_{player.pk}"]) for player in self.players]

    def player_names(self) -> dict[int, str]:
        return {
            player.pk: self.cleaned_data[name.name] for player, name, _number in self.rows if name.name in self.data
        }

    def numbers(self) -> dict[int, int]:
        return {player.pk: typed for player, _name, number in self.rows if (typed := self.cleaned_data[number.name])}

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.fields import CountField, GoldField
from leagues.utils.formatting import say
from teams.models import HouseRules
from teams.rules.editions import EDITIONS, Deed
from teams.rules.losses import MISTAKES
from teams.rules.rosters import Roster
from teams.terms import DEEDS, PICKS

LEAST_BUDGET, MOST_BUDGET = 100_000, 10_000_000
FEWEST_PLAYERS, MOST_PLAYERS = 3, 32
MOST_SPP_A_DEED = 20


def race_choices(races: dict[str, Roster]) -> list[tuple[str, str]]:
    choices = [(key, say(roster.name)) for key, roster in races.items()]
    return sorted(choices, key=lambda race: race[1].replace("É", "E"))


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
        help_texts = {"tracks_players": _("Without this, teams have no roster to keep, and a report gives the score.")}

    def __init__(self, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["edition_key"].disabled = bool(self.instance.pk) and self.instance.league.entries.exists()


class LeagueRulesForm(forms.Form):
    """Edits the house rules that depend on the edition."""

    def __init__(self, rules: HouseRules, data: Any) -> None:
        super().__init__(data)
        self.edition = edition = rules.edition
        self.races = dict(rules.catalogue.rosters)
        self.deeds = [deed for deed in Deed if deed in edition.spp]
        self.fields |= {
            "budget": GoldField(LEAST_BUDGET, MOST_BUDGET, label=_("Starting budget (k)"), initial=rules.budget),
            "fewest_players": CountField(FEWEST_PLAYERS, 16, label=_("Fewest players"), initial=rules.fewest_players),
            "most_players": CountField(
                FEWEST_PLAYERS, MOST_PLAYERS, label=_("Most players"), initial=rules.most_players
            ),
            "races": forms.MultipleChoiceField(
                label=_("Races allowed"),
                choices=race_choices(self.races),
                initial=list(rules.races),
                widget=forms.CheckboxSelectMultiple,
                error_messages={"required": _("Allow at least one race.")},
            ),
            "mvp": forms.ChoiceField(
                label=_("How the MVP is picked"),
                choices=list(PICKS.items()),
                initial=rules.mvp,
                widget=forms.RadioSelect,
                help_text=_("If the server may not roll in this league, the coaches name him."),
            ),
            "typed_winnings": forms.BooleanField(
                label=_("Coaches type in their winnings"), initial=rules.typed_winnings, required=False
            ),
            "losses": forms.BooleanField(
                label=_("Expensive mistakes") if edition.losses == MISTAKES else _("Spiralling expenses"),
                initial=rules.losses,
                required=False,
            ),
        }
        for deed in self.deeds:
            value = rules.spp.get(deed, edition.spp[deed])
            self.fields[f"spp_{deed}"] = CountField(0, MOST_SPP_A_DEED, label=DEEDS[deed], initial=value)
        if edition.redraft:
            self.fields["redraft_cap"] = GoldField(
                LEAST_BUDGET,
                MOST_BUDGET,
                label=_("Most that a redraft may spend (k)"),
                help_text=_("Leave it empty for no cap."),
                initial=rules.redraft_cap,
                required=False,
            )
        if not (rules.tracks_players or "budget" in self.data):  # A page opened earlier still sends them all.
            for name in self.fields.keys() - {"races"}:
                self.fields[name].disabled = True  # It is not shown, and keeps its value.

    @property
    def spp_fields(self) -> list[forms.BoundField]:
        return [self[f"spp_{deed}"] for deed in self.deeds]

    def clean(self) -> dict[str, Any] | None:
        typed = self.cleaned_data
        if typed.get("most_players", MOST_PLAYERS) < typed.get("fewest_players", 0):
            self.add_error("most_players", gettext("This is less than the fewest."))
        if (typed.get("redraft_cap") or MOST_BUDGET) < typed.get("budget", 0):
            self.add_error("redraft_cap", gettext("This is less than the starting budget."))
        return super().clean()

    def values(self) -> dict[str, Any]:
        typed = self.cleaned_data
        spp = {
            deed.value: typed[f"spp_{deed}"] for deed in self.deeds if typed[f"spp_{deed}"] != self.edition.spp[deed]
        }
        return typed | {"spp": spp, "barred_races": [key for key in self.races if key not in typed["races"]]}

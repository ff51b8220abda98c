from typing import Any

from django import forms
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.fields import MomentField, RowField
from leagues.models import Competitor, Round, Stage
from leagues.services.fixtures import stages_for


class FixtureForm(forms.Form):
    def __init__(self, actor: Actor, round_: Round, data: Any) -> None:
        super().__init__(data)
        season = round_.season
        teams = list(actor.league.competitors.filter(entrants__season=season, entrants__withdrawn=False))
        own = next((team.pk for team in teams if actor.coaches(team)), None)
        stages = stages_for(actor, season)
        self.fields |= {
            "home": RowField(teams, _("Choose…"), label=_("Home team"), initial=own),
            "away": RowField(teams, _("Choose…"), label=_("Away team")),
        }
        if not actor.league.game.has_score:  # Battles and bouts have no home ground.
            self.fields["home"].label, self.fields["away"].label = _("Team"), _("Opponent")
        if actor.league.game.most_sides > 2:
            by_key = {str(team.pk): team for team in teams}
            self.fields["others"] = forms.TypedMultipleChoiceField(
                label=_("Further opponents"),
                choices=[(key, team.name) for key, team in by_key.items()],
                coerce=by_key.__getitem__,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        self.fields |= {
            "stage": forms.TypedChoiceField(
                label=_("Kind of match"),
                choices=[(stage.value, stage.label) for stage in stages],
                coerce=Stage,
                initial=stages[0] if stages else None,
                widget=forms.RadioSelect,
            ),
            "round": RowField(season.rounds.select_related("season"), label=_("Round"), initial=round_.pk),
            "when": MomentField(label=_("Match date (optional)"), required=False),
        }

    @property
    def sides(self) -> list[Competitor]:
        pair = [self.cleaned_data["home"], self.cleaned_data["away"]]
        return [*pair, *dict.fromkeys(other for other in self.cleaned_data.get("others", ()) if other not in pair)]

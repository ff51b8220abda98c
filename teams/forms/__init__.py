from teams.forms.pad import InjuryForm, TapForm
from teams.forms.rules import HouseRulesForm, edition_choices
from teams.forms.teams import NamesForm, TeamForm

__all__ = ["HouseRulesForm", "InjuryForm", "NamesForm", "TapForm", "TeamForm", "edition_choices"]

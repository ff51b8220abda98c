from typing import Any

from django import forms
from django.utils.translation import gettext as _

from leagues.fields import ReasonField
from teams.display.offers import choice_words, group_words, opening_lines
from teams.models import Team
from teams.rules.catalogue import Catalogue
from teams.rules.offers import choice_for, choices_of
from teams.rules.rosters import Roster


class AffiliationField(forms.ChoiceField):
    """A roster's leagues or gods, each on a card that says what it opens."""

    def __init__(self, catalogue: Catalogue, roster: Roster, **kwargs: Any) -> None:
        groups = choices_of(roster)
        names = {key: group_words(catalogue, group) for key, group in groups.items()}
        kwargs.setdefault("label", choice_words(catalogue, roster).name)
        kwargs.setdefault("help_text", _("You can change it until your first match. After that, it is for good."))
        super().__init__(
            choices=list(names.items()),
            widget=forms.RadioSelect,
            error_messages={"required": _("Pick one: it decides which stars and inducements the team can hire.")},
            **kwargs,
        )
        self.template_name = "teams/affiliation_field.html"
        self.cards = [(key, name, opening_lines(catalogue, roster, key)) for key, name in names.items()]


class AffiliationForm(forms.Form):
    """The keyword arguments are its field's."""

    def __init__(self, team: Team, data: Any, *, asks_why: bool = False, **kwargs: Any) -> None:
        super().__init__(data)
        initial = choice_for(team.roster, team.affiliation)
        self.fields["affiliation"] = AffiliationField(team.catalogue, team.roster, initial=initial, **kwargs)
        if asks_why:
            self.fields["reason"] = ReasonField(label=_("Reason"))

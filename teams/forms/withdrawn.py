"""What a form says when the league has withdrawn something since its page was opened."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from leagues.display.former_content import titles_ever
from leagues.models import League
from teams.forms.builder import PlanForm
from teams.rules.building import ITEMS
from teams.terms import STAFF


def race_refusal(league: League, race: str) -> str:
    if name := titles_ever(league).get(("rosters", race)):
        return _("%(name)s is no longer allowed in this league.") % {"name": name}
    return _("This race is not allowed in this league.")


def position_refusals(league: League, race: str, keys: Iterable[str]) -> list[str]:
    places = [("rosters", race, "positions", key) for key in keys]
    titles = titles_ever(league) if places else {}
    unknown = _("This roster has no such position.")
    return list(dict.fromkeys(_not_offered(titles[place]) if place in titles else unknown for place in places))


def _not_offered(name: object) -> str:
    return _("%(name)s is no longer offered in this league.") % {"name": name}


class OfferField(forms.ChoiceField):
    """Picks one of the positions that a roster offers, and names one that it no longer does."""

    def __init__(self, league: League, race: str, offered: Iterable[str]) -> None:
        super().__init__(choices=[(key, key) for key in offered], error_messages={"required": _("Pick one.")})
        self.league, self.race = league, race

    def validate(self, value: str) -> None:
        if value and not self.valid_value(value):
            raise forms.ValidationError(position_refusals(self.league, self.race, [value]))
        super().validate(value)


class BuilderForm(PlanForm):
    """Refuses a plan that asks for something which has lost its field, rather than save it without."""

    def __init__(self, league: League, *args: Any) -> None:
        super().__init__(*args)
        self.league = league
        if "captain" in self.fields:
            self.fields["captain"].error_messages["invalid_choice"] = _("Pick the captain’s position again.")

    @cached_property
    def withdrawn(self) -> list[str]:
        lost = [name for name in self.data if name not in self.fields and self.data[name].strip().strip("0")]
        keys = [name.removeprefix("hire_") for name in lost if name.startswith("hire_")]
        others = {item: STAFF[item] for item in ITEMS} | {"captain": _("Team Captain")}
        refusals = [_not_offered(label) for name, label in others.items() if name in lost]
        return position_refusals(self.league, self.brief.roster.key, keys) + refusals

    def clean(self) -> dict[str, Any] | None:
        for refusal in self.withdrawn:
            self.add_error(None, refusal)
        return super().clean()

    @property
    def summary(self) -> dict[str, Any]:
        summary = super().summary
        return summary | {"faults": self.withdrawn + summary["faults"]}

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.forms.actions import Action, Actions
from leagues.utils.formatting import say
from leagues.utils.spelling import plain
from ledger.dice import Throw
from ledger.history import history
from teams.aftermath import owes_advancement
from teams.entries import kinds
from teams.models import Player
from teams.rules.advancements import CHOSEN, RANDOM, Gain, Way, gains, questions, ways
from teams.rules.catalogue import Catalogue
from teams.services import advancements
from teams.terms import CATEGORIES, WAYS, gain_words

MOST_UNFOLDED = 5  # As many as there are characteristics.


@dataclass(frozen=True)
class AdvancementOption:
    label: object
    cost: int
    action: Action

    @property
    def taking(self) -> str:
        """Label its button. The price tells it from those of the other options."""
        return _("Take it for %(cost)s SPP") % {"cost": self.cost} if self.cost else _("Take this advancement")


@dataclass(frozen=True)
class GainChoice:
    key: str
    name: str
    value: int
    line: str = ""
    elite: bool = False


class GainPicker(forms.Widget):
    """Draws radio buttons with their lines, folded by category unless they are few."""

    template_name = "teams/gains.html"
    use_fieldset = True

    def __init__(self, groups: Mapping[str, list[GainChoice]]) -> None:
        super().__init__()
        self.groups = groups

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        groups = [
            (category, choices, len(choices) <= MOST_UNFOLDED or any(choice.key == value for choice in choices))
            for category, choices in self.groups.items()
        ]
        return super().get_context(name, value, attrs) | {"groups": groups}


def _gain_field(catalogue: Catalogue, offered: list[Gain]) -> forms.ChoiceField:
    groups: dict[str, list[GainChoice]] = defaultdict(list)
    for gain in offered:
        name = gain_words(catalogue, gain.key)
        if gain.is_stat:
            groups[_("Characteristics")].append(GainChoice(gain.key, name, gain.value))
        else:
            skill = catalogue.skills[gain.key]
            choice = GainChoice(gain.key, name, gain.value, say(skill.effect), skill.elite)
            groups[str(CATEGORIES[skill.category])].append(choice)
    for choices in groups.values():
        choices.sort(key=lambda choice: plain(choice.name))
    return forms.ChoiceField(
        label=_("He takes"),
        choices=[(choice.key, choice.name) for choices in groups.values() for choice in choices],
        widget=GainPicker(groups),
        error_messages={"required": _("Pick one."), "invalid_choice": _("He cannot take that.")},
    )


class Advancement:
    """Once he has rolled, the only option is to choose among what the dice offer."""

    def __init__(self, actions: Actions, actor: Actor, player: Player) -> None:
        self.player = player
        self.nth = player.advances + 1
        self.anchor = f"advancement-{player.pk}"  # Where a page reopens once he has rolled.
        self.is_owed = player.hired and owes_advancement(player)
        self.throws: list[Throw] = []
        self.options: list[AdvancementOption] = []
        affordable = ways(player.learner)
        pending = advancements.pending(player)
        if pending:
            self.throws = [entry for entry in history(player) if entry.kind == kinds.ROLLED][-1].throws
        for way, cost in affordable.items():
            if pending is None or way is pending[0]:
                offered = pending[1] if pending else gains(player.learner, way) if way in CHOSEN else None
                self.options.append(AdvancementOption(WAYS[way], cost, self._action(actions, actor, way, offered)))

    def _action(self, actions: Actions, actor: Actor, way: Way, offered: list[Gain] | None) -> Action:
        player = self.player
        edition = self.player.team.edition
        key = f"{player.pk}-{self.nth}-{way}"
        if offered is not None:
            take = partial(advancements.take, actor, player, self.nth, way)
            return actions.add(f"take-{key}", "advancement", take, gain=_gain_field(player.team.catalogue, offered))
        categories = [(category, CATEGORIES[category]) for category in player.learner.categories(way)]
        fields = {"category": forms.ChoiceField(label=_("Category"), choices=categories)} if way in RANDOM else {}

        def roll(**values: Any) -> None:
            advancements.roll(actor, player, self.nth, way, **values)
            if player.advances >= self.nth:  # The dice left him no choice.
                told = {"player": player.label, "skill": gain_words(player.team.catalogue, player.learnt[-1])}
                action.saying(_("%(player)s has learnt %(skill)s.") % told)

        action = actions.add(f"roll-{key}", self.anchor, roll, once=False, dice=questions(edition, way), **fields)
        return action

    @property
    def is_open(self) -> bool:
        return self.is_owed or bool(self.throws) or any(option.action.errors for option in self.options)

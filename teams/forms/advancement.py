from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.forms.actions import Action, Actions
from leagues.utils.formatting import gold
from ledger.dice import Throw
from ledger.history import history
from teams.aftermath import owes_advancement
from teams.entries import kinds
from teams.models import Player
from teams.rules.advancements import CHOSEN, RANDOM, Gain, Way, gains, questions, ways
from teams.rules.catalogue import Catalogue
from teams.services import advancements
from teams.terms import CATEGORIES, WAYS, gain_words


@dataclass(frozen=True)
class AdvancementOption:
    label: object
    cost: int
    action: Action


def _gain_field(catalogue: Catalogue, offered: list[Gain]) -> forms.ChoiceField:
    groups: dict[Any, list[tuple[str, str]]] = defaultdict(list)
    for gain in offered:
        group = _("Characteristics") if gain.is_stat else CATEGORIES[catalogue.skills[gain.key].category]
        groups[group].append((gain.key, f"{gain_words(catalogue, gain.key)} (+{gold(gain.value)})"))
    choices = [
        ("", _("Choose…")),
        *((group, sorted(options, key=lambda choice: choice[1])) for group, options in groups.items()),
    ]
    errors = {"required": _("Pick one."), "invalid_choice": _("He cannot take that.")}
    return forms.ChoiceField(label=_("He takes"), choices=choices, error_messages=errors)


class Advancement:
    """Once he has rolled, the only option is to choose among what the dice offer."""

    def __init__(self, actions: Actions, actor: Actor, player: Player) -> None:
        self.player = player
        self.nth = player.advances + 1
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
        roll = partial(advancements.roll, actor, player, self.nth, way)
        return actions.add(f"roll-{key}", "advancement", roll, once=False, dice=questions(edition, way), **fields)

    @property
    def is_open(self) -> bool:
        return self.is_owed or bool(self.throws) or any(option.action.errors for option in self.options)

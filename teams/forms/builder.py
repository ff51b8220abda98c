"""The team builder's form serves both a new team and a redraft."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from leagues.fields import CountField
from leagues.utils.formatting import say
from teams.display.skills import explaining_pro
from teams.models import Player
from teams.rules.building import ITEMS, Brief, Kept, Plan, Problem, RosterFault, Staff, cost, most, price, problems
from teams.rules.rosters import Position
from teams.terms import STAFF, problem_words

MOST_TYPED = 99


@dataclass(frozen=True)
class BuilderRow:
    field: forms.BoundField
    price: int
    fewest: int
    most: int
    position: Position | None = None


class PlanForm(forms.Form):
    """`offers` are the players who can be kept, in a redraft."""

    def __init__(self, brief: Brief, start: Plan, data: Any, offers: Mapping[Player, Kept] | None = None) -> None:
        super().__init__(data, use_required_attribute=False)
        self.brief, self.start, self.offers = brief, start, offers or {}
        self.typed: dict[str, Any] = {}  # Unlike `cleaned_data`, it keeps the figures that pass a limit.
        hires = Counter(position.key for position in start.hires)
        roster = brief.roster
        for key, position in brief.positions.items():
            self._count(f"hire_{key}", say(position.name), hires[key])
        self.items = [item for item in ITEMS if most(brief.edition, roster, item)]
        if brief.buys_fans:
            self.items.append("fans")
        for item in self.items:
            self._count(item, STAFF[item], getattr(start.staff, item))
        for player in self.offers:
            self.fields[f"keep_{player.pk}"] = forms.BooleanField(label=str(player.shirt), initial=True, required=False)
        if roster.has_captain:
            eligible = [(key, say(position.name)) for key, position in brief.positions.items() if position.may_captain]
            told = _("One player of this position gets Pro for free.")
            if self.offers:
                told += " " + _(
                    "If the team is left with no captain, you can name a kept player afterwards, on “Hire and fire”."
                )
            self.fields["captain"] = forms.ChoiceField(
                label=_("Team Captain"),
                choices=[("", _("No new captain") if self.offers else _("Nobody")), *eligible],
                help_text=explaining_pro(brief.catalogue, told),
                initial=start.captain,
                required=False,
            )

    def _count(self, name: str, label: Any, initial: int) -> None:
        self.fields[name] = CountField(0, MOST_TYPED, label=label, initial=initial, required=False)

    def _value(self, name: str) -> Any:
        return self.typed.get(name) if self.is_bound else self[name].initial

    @property
    def kept(self) -> list[Player]:
        return [player for player in self.offers if self._value(f"keep_{player.pk}")]

    @property
    def plan(self) -> Plan:
        """Return what the form says so far. A field in error counts for nothing."""
        positions = self.brief.positions
        hires = tuple(
            position for key, position in positions.items() for _one in range(self._value(f"hire_{key}") or 0)
        )
        staff = {"fans": self.start.staff.fans} | {item: self._value(item) or 0 for item in self.items}
        captain = self._value("captain") or None if "captain" in self.fields else None
        return Plan(hires, Staff(**staff), tuple(self.offers[player] for player in self.kept), captain)

    def clean(self) -> dict[str, Any] | None:
        self.typed = dict(self.cleaned_data)
        if not self.errors:
            for problem in problems(self.brief, self.plan):
                self.add_error(self._field_of(problem), problem_words(self.brief.roster, problem))
        return super().clean()

    def _field_of(self, problem: Problem) -> str | None:
        """Name the field at fault. The faults about the fans and the captain are named after theirs."""
        names = {RosterFault.POSITION: f"hire_{problem.what}", RosterFault.STAFF: problem.what}
        name = names.get(problem.fault, problem.fault.value)
        return name if name in self.fields else None

    @property
    def summary(self) -> dict[str, Any]:
        plan = self.plan
        faults = [
            f"{field.label} · {field.errors[0]}" for field in self if field.errors and field.name not in self.typed
        ]
        faults += [problem_words(self.brief.roster, problem) for problem in problems(self.brief, plan)]
        return {"left": self.brief.budget - cost(self.brief, plan), "players": len(plan.players), "faults": faults}

    @property
    def position_rows(self) -> list[BuilderRow]:
        return [
            BuilderRow(self[f"hire_{key}"], position.cost, 0, position.most, position)
            for key, position in self.brief.positions.items()
        ]

    @property
    def staff_rows(self) -> list[BuilderRow]:
        edition, roster = self.brief.edition, self.brief.roster
        return [
            BuilderRow(self[item], edition.following.price, edition.fans, edition.following.most_at_start)
            if item == "fans"
            else BuilderRow(self[item], price(roster, item), 0, most(edition, roster, item))
            for item in self.items
        ]

    @property
    def keep_rows(self) -> list[tuple[Player, Kept, forms.BoundField]]:
        return [(player, offer, self[f"keep_{player.pk}"]) for player, offer in self.offers.items()]

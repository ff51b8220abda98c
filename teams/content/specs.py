"""The fields that only Blood Bowl's content has."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from leagues.content.specs import (
    NOTHING,
    Count,
    Flag,
    Inputs,
    Keys,
    Price,
    Spec,
    Typed,
    in_both,
    listed,
    require_fields,
    said,
)
from leagues.errors import Refused
from leagues.fields import CountField, NameField
from leagues.rules.content import Row, Tables
from teams.rules.characteristics import profile
from teams.rules.editions import Edition, Stat
from teams.terms import STATS

MOST_SKILLS = 14
SKILL_VALUE_LENGTH = 40
MOST_GROUPS = 12
ANY = "any"


def stat_range(edition: Edition, stat: Stat) -> range:
    lowest, highest = sorted((edition.worst[stat], edition.best[stat]))
    return range(0 if stat is Stat.PA else lowest, highest + 1)


@dataclass(frozen=True)
class Characteristics(Spec):
    edition: Edition

    empty = ()
    template = "teams/content/characteristics.html"

    def clean(self, value: Any) -> list[int]:
        if not isinstance(value, list) or len(value) != len(self.edition.stats):
            raise Refused(_("Give a list of these, in order: %(stats)s.") % {"stats": ", ".join(self.edition.stats)})
        figures = list(map(_figure, value))
        for stat, figure in zip(self.edition.stats, figures, strict=True):
            allowed = stat_range(self.edition, stat)
            try:
                Count(stat, stat, allowed[0], allowed[-1]).clean(figure)
            except Refused as refusal:
                raise Refused(f"{STATS[stat]} · {refusal}", stat) from refusal
        return figures

    def words(self, value: Any, tables: Tables) -> str:
        figures = profile(self.edition, dict(zip(self.edition.stats, value, strict=True)), ())
        return ", ".join(f"{STATS[figure.stat]} {figure}" for figure in figures)

    def abridged(self, old: str, new: str) -> tuple[str, str]:
        pairs = [pair for pair in zip(old.split(", "), new.split(", "), strict=True) if pair[0] != pair[1]]
        return ", ".join(pair[0] for pair in pairs), ", ".join(pair[1] for pair in pairs)

    def inputs(self, row: Row, tables: Tables) -> Inputs:
        figures = dict(zip(self.edition.stats, self.of(row), strict=False))
        ranges = {stat: stat_range(self.edition, stat) for stat in self.edition.stats}
        return {
            stat.value: _FigureField(allowed[0], allowed[-1], label=STATS[stat], initial=figures.get(stat))
            for stat, allowed in ranges.items()
        }

    def read(self, typed: Typed, row: Row) -> Any:
        return [typed[stat] for stat in self.edition.stats]


def _figure(value: Any) -> Any:
    """Read a characteristic as rosters print it: "3+", or a dash for none. Anything else is left to be judged."""
    text = value.strip() if isinstance(value, str) else ""
    if text in ("-", NOTHING):
        return 0
    return int(text.removesuffix("+")) if re.fullmatch(r"[0-9]{1,2}\+?", text) else value


class _FigureField(CountField):
    def to_python(self, value: Any) -> int | None:
        return super().to_python(_figure(value))


@dataclass(frozen=True)
class StartingSkills(Keys):
    """Asked for a line at a time, each with its value, which `SkillValues` reads."""

    is_indivisible = True
    template = "teams/content/skills.html"

    def inputs(self, row: Row, tables: Tables) -> Inputs:
        assert self.source
        choices, held = [("", NOTHING), *self.source.choices(tables)], dict(enumerate(self.of(row), 1))
        inputs: Inputs = {}
        for line in range(1, self.most + 1):
            label = _("Skill %(number)s") % {"number": line}
            inputs[f"skill_{line}"] = forms.ChoiceField(
                label=label, choices=choices, initial=held.get(line), required=False
            )
            inputs[f"value_{line}"] = NameField(
                label=_("Its value"),
                initial=said(row.get("skill_values", {}).get(held.get(line), "")),
                max_length=SKILL_VALUE_LENGTH,
                required=False,
            )
        return inputs

    def read(self, typed: Typed, row: Row) -> Any:
        return list(dict.fromkeys(key for line in range(1, self.most + 1) if (key := typed[f"skill_{line}"])))


@dataclass(frozen=True)
class SkillValues(Spec):
    """What follows a skill in brackets, such as the 4+ of Loner."""

    empty = {}

    def clean(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict) or len(value) > MOST_SKILLS:
            raise Refused(_("Give a table with a text for each skill that has a value."))
        return {key: text for key, given in value.items() if (text := in_both(given, SKILL_VALUE_LENGTH))}

    def same(self, one: Any, other: Any) -> bool:
        return self.clean(one) == self.clean(other)

    def named(self, value: Any) -> list[str]:
        return list(value)

    def renamed(self, value: Any, keys: Mapping[str, str]) -> Any:
        return {keys.get(key, key): text for key, text in value.items() if keys.get(key, key)}

    def words(self, value: Any, tables: Tables) -> str:
        assert self.source
        skills = self.source.options(tables)
        return ", ".join(f"{skills.get(key, key)} ({said(value[key])})" for key in sorted(value))

    def inputs(self, row: Row, tables: Tables) -> Inputs:
        return {}

    def read(self, typed: Typed, row: Row) -> Any:
        """A value that was left alone keeps both its languages."""
        lines = ((typed[f"skill_{line}"], typed[f"value_{line}"]) for line in range(1, MOST_SKILLS + 1))
        held = self.of(row)
        return {key: held[key] if text == said(held.get(key, "")) else text for key, text in lines if key and text}


@dataclass(frozen=True)
class Groups(Keys):
    """Groups of keys, of which a team picks one. A form offers each key alone, and the groups that there are."""

    def clean(self, value: Any) -> list[Any]:
        value = list(map(listed, value)) if isinstance(value, list) else listed(value)
        if not isinstance(value, list) or not all(isinstance(group, list) and group for group in value):
            raise Refused(_("Give a list of groups, each a list of keys."))
        super().clean(self.named(value))
        if len(value) == 1:
            raise Refused(_("A choice needs two options at least."))
        return value

    def same(self, one: Any, other: Any) -> bool:
        return set(map(frozenset, one)) == set(map(frozenset, other))

    def named(self, value: Any) -> list[str]:
        return [key for group in value for key in group]

    def renamed(self, value: Any, keys: Mapping[str, str]) -> Any:
        return [renamed for group in value if (renamed := Keys.renamed(self, group, keys))]

    def words(self, value: Any, tables: Tables) -> str:
        assert self.source
        names = self.source.options(tables)
        return ", ".join(" + ".join(names.get(key, key) for key in group) for group in value)

    def inputs(self, row: Row, tables: Tables) -> Inputs:
        inputs = super().inputs({self.name: ["+".join(group) for group in self.of(row)]}, tables)
        field: Any = inputs[self.name]
        joint = [("+".join(group), self.words([group], tables)) for group in self.of(row) if len(group) > 1]
        field.choices = [*joint, *field.choices]
        return inputs

    def read(self, typed: Typed, row: Row) -> Any:
        return super().read({self.name: [group.split("+") for group in typed[self.name]]}, row)


@dataclass(frozen=True)
class Discount(Spec):
    """Another price, and maybe another cap, for some teams."""

    teams: Keys
    cost: Price
    most: Count

    empty = {}
    is_indivisible = True

    @property
    def parts(self) -> dict[str, Spec]:
        return {"for": self.teams, "cost": self.cost, "max": self.most}

    def clean(self, value: Any) -> dict[str, Any]:
        require_fields(value, self.parts)
        value = dict(value)
        for name, given in value.items():
            try:
                value[name] = self.parts[name].clean(given)
            except Refused as refusal:
                raise Refused(f"{name} · {refusal}", self.parts[name].name) from refusal
        if value and not (value.get("for") and "cost" in value):
            at_fault = self.cost if value.get("for") else self.teams
            raise Refused(_("A special price needs both its teams and its price."), at_fault.name)
        return dict(value)

    def named(self, value: Any) -> list[str]:
        return list(value.get("for", ()))

    def renamed(self, value: Any, keys: Mapping[str, str]) -> Any:
        teams = self.teams.renamed(self.named(value), keys)
        return {**value, "for": teams} if teams else {}

    def words(self, value: Any, tables: Tables) -> str:
        told = {name: spec.words(value[name], tables) for name, spec in self.parts.items() if name in value}
        if "max" in told:
            return _("%(cost)s, up to %(max)s, for %(for)s") % told
        return _("%(cost)s for %(for)s") % told if told else ""

    def inputs(self, row: Row, tables: Tables) -> Inputs:
        values = {spec.name: self.of(row).get(name) for name, spec in self.parts.items()}
        return {name: field for spec in self.parts.values() for name, field in spec.inputs(values, tables).items()}

    def read(self, typed: Typed, row: Row) -> Any:
        given = {name: typed[spec.name] for name, spec in self.parts.items() if typed[spec.name] not in (None, [])}
        if self.teams.same(self.named(given), self.named(self.of(row))) and "for" in given:
            given["for"] = self.named(self.of(row))
        return given


@dataclass(frozen=True)
class ApothecaryRule(Spec):
    """True or false: only for the rosters that may have an apothecary, or for those that may not."""

    empty = ANY

    @property
    def labels(self) -> dict[Any, str]:
        return {ANY: _("Any team"), True: _("Only teams that may have one"), False: _("Only teams that may not")}

    def clean(self, value: Any) -> Any:
        if not (isinstance(value, bool) or value == ANY):
            raise Refused(_("Give true, false or “any”."))
        return value

    def words(self, value: Any, tables: Tables) -> str:
        return self.labels[value]

    def input(self, tables: Tables, **options: Any) -> forms.Field:
        options["initial"] = str(ANY if options["initial"] is None else options["initial"])
        choices = [(str(value), label) for value, label in self.labels.items()]
        return forms.ChoiceField(choices=choices, **options)

    def read(self, typed: Typed, row: Row) -> Any:
        return {str(value): value for value in self.labels}[typed[self.name]]


@dataclass(frozen=True)
class Remark(Flag):
    """What the packaged tables say of their own sources. A file may repeat it, and no form asks for it."""

    def inputs(self, row: Row, tables: Tables) -> Inputs:
        return {}

    def read(self, typed: Typed, row: Row) -> Any:
        return self.of(row)

from dataclasses import asdict, fields
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from duels.rules.bout import FighterSheet, System
from duels.rules.martial import sheet as martial
from duels.rules.martial.tables import ARTS
from duels.rules.oeil_noir import sheet as oeil_noir
from duels.rules.oeil_noir.tables import HOUSE, TABLES
from duels.terms import sheets
from duels.terms.names import STAT_NAMES, STATS
from duels.terms.sheets import LABELS
from leagues.access import Actor
from leagues.fields import CountField, NameField, ReasonField
from leagues.utils.formatting import say


class DamageField(forms.CharField):
    def clean(self, value: Any) -> str:
        try:
            return str(oeil_noir.Damage.read(text)) if (text := super().clean(value)) else ""
        except ValueError:
            most = {"dice": oeil_noir.MOST_DICE, "plus": oeil_noir.MOST_PLUS}
            words = gettext("Write it as “1D+4”: up to %(dice)s dice, and up to %(plus)s more.")
            raise ValidationError(words % most) from None


class SheetForm(forms.Form):
    """The fields have the names of the sheet's attributes, and of the keys of its `stats`."""

    kind: ClassVar[Any]
    stats: ClassVar[dict[str, tuple[int, int]]]  # Each with its range.
    rare: ClassVar[tuple[str, ...]] = ()

    name = NameField(label=_("Name"))

    def __init__(self, data: Any, name: str = "", sheet: FighterSheet | None = None) -> None:
        super().__init__(data, initial={"name": name} | (asdict(sheet) | sheet.stats if sheet else {}))
        for key, bounds in self.stats.items():
            short = "" if key in martial.LEVELS else f" ({STATS[key]})"
            self.fields[key] = CountField(*bounds, label=f"{STAT_NAMES[key]}{short}")
        self.fields.update(self.build())

    def ask_reason(self, actor: Actor, *, has_fought: bool = False) -> None:
        """Add a field for a commissioner's reason, wherever he may go beyond what a coach can."""
        if actor.commissions and (has_fought or not actor.league.typed_results):
            needed = _("For figures that the league’s dice settings do not allow. Everyone will see it.")
            if has_fought:
                needed = _("For anything but the name and the arms.")
            self.fields["reason"] = ReasonField(label=_("Reason"), help_text=needed, required=False)

    @property
    def given_reason(self) -> str:
        return str(self.cleaned_data.get("reason", ""))

    def build(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    @property
    def stat_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.stats]

    @property
    def usual_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("name", "reason", *self.stats, *self.rare)]

    @property
    def rare_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.rare]

    @property
    def shows_rare(self) -> bool:
        return any(rare.errors or str(rare.value() or "") != str(rare.field.initial or "") for rare in self.rare_fields)

    @property
    def sheet(self) -> FighterSheet:
        data = self.cleaned_data
        given = {field.name: data[field.name] for field in fields(self.kind) if field.name in data}
        sheet: FighterSheet = self.kind({key: data[key] for key in self.stats}, **given)
        return sheet


class HeroForm(SheetForm):
    kind = oeil_noir.Hero
    stats = dict.fromkeys(oeil_noir.STATS, (1, oeil_noir.MOST))
    rare = oeil_noir.OWN_VALUES

    def build(self) -> dict[str, forms.Field]:
        weapons = [(key, f"{say(weapon.name)} · {weapon.damage}") for key, weapon in TABLES.weapons.items()]
        armours = [(key, f"{say(armour.name)} · PR {armour.protection}") for key, armour in TABLES.armours.items()]
        missiles = [(key, f"{say(missile.name)} · {missile.seconds} s") for key, missile in TABLES.missiles.items()]
        built: dict[str, forms.Field] = {
            "calling": forms.ChoiceField(choices=[(key, sheets.class_words(key)) for key in TABLES.classes]),
            "weapon": forms.ChoiceField(choices=weapons, initial="sword"),
            "armour": forms.ChoiceField(choices=armours),
            "missile": forms.ChoiceField(choices=[("", "–"), *missiles], required=False),
            "shield": forms.BooleanField(required=False),
            "left_handed": forms.BooleanField(required=False),
            "attack": CountField(1, oeil_noir.MOST, initial=oeil_noir.ATTACK),
            "parry": CountField(1, oeil_noir.MOST, initial=oeil_noir.PARRY),
            "own_life": CountField(HOUSE.out_at + 1, oeil_noir.MOST_LIFE, required=False),
            "own_damage": DamageField(required=False, max_length=20),
            "own_missile_damage": DamageField(required=False, max_length=20),
            "own_protection": CountField(0, oeil_noir.MOST_PROTECTION, required=False),
        }
        for key, field in built.items():
            field.label = LABELS[key]
        return built


class AgentForm(SheetForm):
    kind = martial.Agent
    stats = dict.fromkeys(martial.STATS, (1, martial.MOST)) | dict.fromkeys(martial.LEVELS, (0, martial.MOST_LEVEL))

    def build(self) -> dict[str, forms.Field]:
        return {
            "arts": forms.MultipleChoiceField(
                label=LABELS["arts"],
                help_text=_("Two at most. Thai boxing counts as two, and needs Speed 2 and DEX 8."),
                choices=[(key, say(art.name)) for key, art in ARTS.items()],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            ),
            "blade": forms.BooleanField(label=LABELS["blade"], help_text=_("It needs Fencing."), required=False),
        }

    def clean_arts(self) -> tuple[str, ...]:
        return tuple(key for key in ARTS if key in self.cleaned_data["arts"])


FORMS: dict[str, type[SheetForm]] = {System.OEIL_NOIR: HeroForm, System.MARTIAL: AgentForm}

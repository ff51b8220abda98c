from operator import itemgetter
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.fields import CountField, GoldField, ReasonField
from leagues.forms.stale import guard, touched
from leagues.utils.formatting import say
from teams.models import Player, Team
from teams.rules.advancements import MOST_ADVANCEMENTS
from teams.rules.casualties import MOST_NIGGLING
from teams.rules.characteristics import values
from teams.rules.editions import Stat
from teams.terms import CONDITIONS, FIGURES, STAFF, STATS, ill_words

MOST_GOLD = 10_000_000
MOST_SPP = 10_000
MOST_STAFF = 99


class RosterAdjustmentForm(forms.Form):
    def __init__(self, data: Any, fields: dict[str, forms.Field]) -> None:
        super().__init__(data)
        self.fields |= fields
        self.fields["reason"] = ReasonField(
            label=_("Reason"), help_text=_("It stays on record for good, flagged as a manual adjustment.")
        )
        self.touched = touched(self) - {"reason"}
        guard(self)

    @property
    def counts(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, CountField)]

    @property
    def others(self) -> list[forms.BoundField]:
        return [field for field in self if not isinstance(field.field, CountField)]

    def figures(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name != "reason"}

    def clean(self) -> dict[str, Any] | None:
        if not self.touched:
            raise ValidationError(_("Change at least one figure."))
        return super().clean()


class TeamAdjustmentForm(RosterAdjustmentForm):
    def __init__(self, team: Team, data: Any) -> None:
        treasury = GoldField(-MOST_GOLD, MOST_GOLD, label=_("Treasury (k)"), initial=team.treasury)
        following = team.edition.following
        limits = {"apothecary": (0, 1), "fans": (following.fewest, following.most)}
        staff = {
            item: CountField(*limits.get(item, (0, MOST_STAFF)), label=label, initial=int(getattr(team, item)))
            for item, label in STAFF.items()
        }
        super().__init__(data, {"treasury": treasury, **staff})


class PlayerAdjustmentForm(RosterAdjustmentForm):
    def __init__(self, player: Player, data: Any) -> None:
        self.player = player
        limits = {
            "spp": (-MOST_SPP, MOST_SPP),
            "advances": (0, MOST_ADVANCEMENTS),
            "niggling": (0, MOST_NIGGLING),
            "send_offs": (0, 999),
        }
        fields: dict[str, forms.Field] = {
            figure.stat.value: CountField(1, 11, label=STATS[figure.stat], initial=figure.value)
            for figure in player.characteristics
            if figure.value
        }
        if player.team.edition.advancing.gains_missing_pa and not player.position.stats[Stat.PA]:
            now = values(player.team.edition, player.position.stats, player.changes)[Stat.PA]
            fields[Stat.PA.value] = CountField(0, 6, label=_("PA (0 for none)"), initial=now)
        fields |= {
            name: CountField(*bounds, label=FIGURES[name], initial=getattr(player, name))
            for name, bounds in limits.items()
        }
        fields["added_value"] = GoldField(0, MOST_GOLD, label=_("Added value (k)"), initial=player.added_value)
        catalogue = player.team.catalogue
        names = {key: say(skill.name) for key, skill in catalogue.skills.items()}
        lacking = sorted(((key, names[key]) for key in names if key not in player.skill_keys), key=itemgetter(1))
        fields["gains"] = forms.ChoiceField(label=_("Give him a skill"), choices=[("", "–"), *lacking], required=False)
        held = [(f"learnt:{key}", names[key]) for key in player.learnt]
        held += [(f"hatreds:{keyword}", ill_words(catalogue, "hatred", keyword)) for keyword in player.hatreds]
        if held:
            fields["loses"] = forms.ChoiceField(
                label=_("Take a skill away"), choices=[("", "–"), *held], required=False
            )
        for name, label in CONDITIONS.items():
            is_set = bool(getattr(player, name)) and (name == "dead" or not player.dead)
            fields[name] = forms.BooleanField(label=label, initial=is_set, required=False)
        super().__init__(data, fields)

    def figures(self) -> dict[str, Any]:
        figures = super().figures()
        lists = {
            "learnt": [*self.player.learnt, *filter(None, [figures.pop("gains", "")])],
            "hatreds": self.player.hatreds,
        }
        where, _colon, lost = figures.pop("loses", "").partition(":")
        if lost:
            lists[where] = [key for key in lists[where] if key != lost]
        return figures | {name: held for name, held in lists.items() if held != getattr(self.player, name)}

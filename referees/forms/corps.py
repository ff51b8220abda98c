import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.fields import CountField, DieField, NameField, ReasonField, RowField, TokenField
from leagues.models import League
from leagues.utils.formatting import say
from ledger.dice import D6
from referees.models import SWITCH_KEY, CorpsRules, Referee, catalogue_of
from referees.rules.advances import THRESHOLDS, racial_options
from referees.rules.catalogue import Catalogue
from referees.services.advances import advance_dice
from referees.services.players import may_play
from referees.services.proposals import Picks
from referees.terms import AIMS, threshold_choices

LARGEST_ADJUSTMENT = 1000
MOST_PER_ROUND = 32
HEAVIEST = 10


def race_choices(catalogue: Catalogue) -> list[tuple[str, str]]:
    races = [(key, say(race.name)) for key, race in catalogue.races.items()]
    return [("", gettext("Choose…")), *sorted(races, key=lambda choice: choice[1])]


def per_round_field() -> CountField:
    label = _("Matches a referee may take in one round")
    return CountField(1, MOST_PER_ROUND, label=label, help_text=_("Leave it empty for no limit."), required=False)


class AimsForm(forms.Form):
    per_round = per_round_field()
    workload = CountField(0, HEAVIEST, label=AIMS["workload"])
    variety = CountField(0, HEAVIEST, label=AIMS["variety"])
    race = CountField(0, HEAVIEST, label=AIMS["race"])
    seniority = CountField(0, HEAVIEST, label=AIMS["seniority"])


class CorpsRulesForm(forms.ModelForm[CorpsRules]):
    title = _("Referees")
    switch = SWITCH_KEY
    thresholds = forms.ChoiceField(label=_("XP for each advance"), choices=threshold_choices)
    per_round = per_round_field()
    players_advance = forms.BooleanField(
        label=_("A referee’s player picks his advances"),
        help_text=_("The commissioners always can."),
        required=False,
    )

    class Meta:
        model = CorpsRules
        fields = ["thresholds", "per_round", "players_advance"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.pk:
            self.initial["per_round"] = 1


class RenameForm(forms.Form):
    name = NameField(label=_("Name"))


class RaceForm(forms.Form):
    def __init__(self, league: League, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["race"] = forms.ChoiceField(label=_("Race"), choices=race_choices(catalogue_of(league)))


class RefereeForm(RaceForm, RenameForm):
    """Takes a name, then a race."""


class AssignmentForm(forms.Form):
    def __init__(self, league: League, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        corps = league.referees.all()
        self.fields["referee"] = RowField(corps, gettext("No referee"), label=_("Referee"), required=False)


class PlayerForm(forms.Form):
    def __init__(self, referee: Referee, data: Any) -> None:
        super().__init__(data, initial={"player": referee.player_id})
        self.fields["player"] = RowField(
            may_play(referee.league),
            gettext("Nobody"),
            label=_("Played by"),
            help_text=_("Any member who has an account, but not an auditor. Invite him as a coach: he needs no team."),
            required=False,
        )


class XpAdjustmentForm(forms.Form):
    token = TokenField()
    amount = CountField(
        -LARGEST_ADJUSTMENT, LARGEST_ADJUSTMENT, label=_("XP to add"), help_text=_("A negative number takes XP away.")
    )
    reason = ReasonField(
        label=_("Reason"), help_text=_("It stays in his career for good, flagged as a manual adjustment.")
    )


class TransferForm(RenameForm):
    def __init__(self, leagues: QuerySet[League], data: Any, **kwargs: Any) -> None:
        super().__init__(data, auto_id="move_%s", **kwargs)
        self.fields["league"] = forms.ModelChoiceField(leagues, label=_("League"), empty_label=None)
        self.order_fields(["league"])


class AdvanceDiceForm(forms.Form):
    """Takes the dice of an advance, as rolled at the table. Empty fields are left to the server."""

    nth = forms.IntegerField(min_value=1, max_value=max(map(len, THRESHOLDS.values())), widget=forms.HiddenInput)

    def __init__(self, referee: Referee, data: Any) -> None:
        super().__init__(data, initial={"nth": referee.advances + 1})
        if not referee.league.typed_dice:
            return
        self.fields["advance"] = DieField(D6, label=_("First D6"))
        self.fields["advance_again"] = DieField(D6, label=_("Second D6"))
        options = racial_options(referee.race, referee.skill_keys, referee.advances + 1)
        self.racial_stands = advance_dice(referee, {}, may_roll=False).has_rolls
        if len(options) > 1 and not self.racial_stands:
            blank = _("Roll for us") if referee.league.server_dice else _("Choose…")
            skills = referee.catalogue.skills_of(options)
            faces = [(face, f"{face} · {say(skill.name)}") for face, skill in enumerate(skills, 1)]
            self.fields["racial"] = forms.TypedChoiceField(
                label=gettext("Racial skill (D%(sides)s)") % {"sides": len(options)},
                choices=[("", blank), *faces],
                coerce=int,
                empty_value=None,
                required=False,
            )

    def clean(self) -> dict[str, Any] | None:
        empty = [name for name in ("advance", "advance_again") if self.cleaned_data.get(name, 0) is None]
        if len(empty) == 1 or (empty and "typed" in self.data):
            self.add_error(empty[0], _("Type in this die."))
        return super().clean()

    @property
    def typed(self) -> dict[str, int]:
        return {name: value for name, value in self.cleaned_data.items() if name != "nth" and value is not None}


def read_picks(data: Mapping[str, Any]) -> tuple[Picks, Picks]:
    """Read the picks of a proposal's page: all of them, then those that its user changed."""
    chosen, own = {}, {}
    for name in data:
        if field := re.fullmatch(r"pick-([0-9]{1,18})", name):
            if not re.fullmatch(r"[0-9]{0,18}", data[name]):
                raise BadRequest
            fixture = int(field[1])
            chosen[fixture] = int(data[name]) if data[name] else None
            if data[name] != data.get(f"proposed-{fixture}"):
                own[fixture] = chosen[fixture]
    return chosen, own


class BoardForm(forms.Form):
    """`do` is a verb, then any ids: "assign:7", "swap:7:12"."""

    fixture = forms.IntegerField(min_value=1, max_value=10**18)
    seen = forms.IntegerField(min_value=0, max_value=10**18, required=False)
    do = forms.RegexField(r"^(clear|pin|unpin|mark|unmark|assign:[0-9]{1,18}|swap(:[0-9]{1,18}){2})\Z")

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from leagues import limits
from leagues.fields import CountField, DayField, MomentField, NameField, RowsField
from leagues.forms.stale import guard
from leagues.models import Competitor, Format, League, Round
from leagues.plugins import settlement_of
from leagues.rules.schedule import share_out
from leagues.seasons.table import Table
from leagues.services.seasons import Shape

FORMATS = {
    Format.ROUND_ROBIN: _("Everyone meets everyone once."),
    Format.DOUBLE: _("Everyone meets everyone twice, at home and away."),
    Format.SWISS: _("Each round pairs neighbours in the table, with no rematch."),
    Format.KNOCK_OUT: _("A seeded bracket. The best seeds get the byes."),
    Format.OPEN: _("Coaches arrange their own fixtures."),
}


def third_place_field() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Play a match for third place"), help_text=_("In each bracket of four or more."), required=False
    )


class DrawForm(forms.Form):
    name = NameField(label=_("Name of the season"))
    format = forms.ChoiceField(choices=Format.choices, initial=Format.ROUND_ROBIN, required=False)
    rounds = CountField(
        1,
        limits.ROUNDS,
        label=_("Number of rounds"),
        help_text=_("For Swiss rounds and open play. Leave it empty for the usual number; you can add more later."),
        required=False,
    )
    third_place = third_place_field()
    divisions = NameField(
        label=_("Divisions (optional)"),
        help_text=_("Their names, with commas between them. You place the teams next."),
        max_length=limits.DIVISIONS * (limits.NAME_LENGTH + 2),
        required=False,
    )
    first_deadline = DayField(label=_("Deadline of round 1"))
    days_per_round = CountField(
        0, 90, label=_("Days between deadlines"), help_text=_("You can move any deadline later on."), initial=14
    )

    def __init__(self, league: League, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        gone = list(settlement_of(league).why_gone(list(league.competitors.all())))
        competitors = league.competitors.exclude(pk__in=gone)
        # One that is known only from old imported seasons is offered, but not ticked.
        recent = Q(entrants__season__past_since=None) | Q(entrants__season=league.seasons.first())
        self.fields["competitors"] = RowsField(
            competitors,
            label=_("Teams"),
            initial=competitors.filter(recent).distinct(),
            widget=forms.CheckboxSelectMultiple,
        )

    @property
    def formats(self) -> list[tuple[Format, Any, bool]]:
        chosen = self["format"].value() or Format.ROUND_ROBIN
        return [(format_, summary, format_ == chosen) for format_, summary in FORMATS.items()]

    def clean_format(self) -> Format:
        return Format(self.cleaned_data["format"] or Format.ROUND_ROBIN)

    def clean_divisions(self) -> list[str]:
        names = [NameField(required=False).to_python(name) for name in self.cleaned_data["divisions"].split(",")]
        if any(len(name) > limits.NAME_LENGTH for name in names):
            raise ValidationError(_("A name has %(most)s characters at most.") % {"most": limits.NAME_LENGTH})
        return list(filter(None, names))

    @property
    def needs_placing(self) -> bool:
        return bool(self.cleaned_data["divisions"]) or self.cleaned_data["format"] == Format.KNOCK_OUT

    def shape(self, placing: "PlacingForm | None") -> Shape:
        data = self.cleaned_data
        placed, seeds = (placing.values("division"), placing.values("seed")) if placing else ({}, {})
        return Shape(data["format"], data["divisions"], placed, seeds, data["rounds"], data["third_place"])


class SeedsForm(forms.Form):
    """Fields named after a row's id, as in "seed-7"."""

    def add_seed(self, pk: int, initial: int | None) -> None:
        self.fields[f"seed-{pk}"] = CountField(1, limits.ENTRANTS, label=_("Seed"), initial=initial, required=False)

    def values(self, stem: str) -> dict[int, int]:
        named = ((name.split("-"), value) for name, value in self.cleaned_data.items() if value is not None)
        return {int(name[1]): value for name, value in named if name[0] == stem}


class PlacingForm(SeedsForm):
    """Each team's seed and division. They start from the last season's table."""

    def __init__(self, league: League, draw: Mapping[str, Any], data: Any) -> None:
        super().__init__(data)
        previous = league.seasons.first()
        rows = Table(league, previous).rows if previous else []
        places = {row.entrant.competitor_id: row.place for row in rows if row.form}
        former = {row.entrant.competitor_id: str(row.entrant.division or "") for row in rows}
        self.teams: list[Competitor] = sorted(
            draw["competitors"], key=lambda competitor: places.get(competitor.pk, limits.ENTRANTS)
        )
        names: Sequence[str] = draw["divisions"]
        dealt = {
            competitor: index
            for index, group in enumerate(share_out(self.teams, len(names) or 1))
            for competitor in group
        }
        for seed, team in enumerate(self.teams, 1):
            if draw["format"] == Format.KNOCK_OUT:
                self.add_seed(team.pk, seed if team.pk in places else None)
            if names:
                self.fields[f"division-{team.pk}"] = forms.TypedChoiceField(
                    label=_("Division"),
                    choices=list(enumerate(names)),
                    coerce=int,
                    initial=names.index(former[team.pk]) if former.get(team.pk) in names else dealt[team],
                )

    @property
    def lines(self) -> Iterable[tuple[Competitor, list[forms.BoundField]]]:
        for team in self.teams:
            yield team, [self[name] for name in (f"division-{team.pk}", f"seed-{team.pk}") if name in self.fields]


class PlayOffsForm(SeedsForm):
    first_deadline = DayField(label=_("Deadline of their first round"))
    third_place = third_place_field()
    anyway = forms.BooleanField(label=_("Draw them without waiting for those results"), required=False)

    def __init__(self, table: Table, seeds: Mapping[int, int], data: Any) -> None:
        season, begun = table.season, table.season.rounds.filter(fixtures__isnull=False).last()
        start = max(begun.deadline, table.league.today()) if begun else table.league.today()
        super().__init__(data, initial={"first_deadline": start + timedelta(days=season.days_per_round)})
        self.table = table
        for row in table.rows:
            if not row.entrant.withdrawn:
                self.add_seed(row.entrant.pk, seeds.get(row.entrant.pk))

    @property
    def groups(self) -> Iterable[tuple[Any, list[tuple[Any, forms.BoundField]]]]:
        for group in self.table.groups:
            rows = (row for row in group.rows if not row.entrant.withdrawn)
            yield group.division, [(row, self[f"seed-{row.entrant.pk}"]) for row in rows]


class DeadlineForm(forms.Form):
    deadline = DayField(label=_("Deadline"))

    def __init__(self, round_: Round, data: Any = None) -> None:
        super().__init__(data, initial={"deadline": round_.deadline})
        guard(self)


class ScheduleForm(forms.Form):
    scheduled_at = MomentField(label=_("Match date"), required=False)

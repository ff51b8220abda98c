from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues import limits
from leagues.fields import PointsField
from leagues.models import Format, League, Season
from leagues.rules.scoring import Bonus, Scoring, Terms, Test
from leagues.seasons.table import tie_breaks_of
from leagues.seasons.terms import TESTS, figure_labels

RESULTS = {
    "win": _("Win"),
    "draw": _("Draw"),
    "loss": _("Loss"),
    "forfeit": _("Not turning up"),
    "bye": _("Swiss bye"),
}
BONUS_PARTS = ("figure", "test", "threshold", "points")
TERMS = ("forbidden", "win", "loss")


class ScoringForm(forms.Form):
    """A bonus with no points is none, so the game's usual ones can be offered ready to fill in."""

    def __init__(self, league: League, season: Season, data: Any) -> None:
        super().__init__(data, use_required_attribute=False)
        self.scoring, game = season.scoring, league.game
        for name, label in RESULTS.items():
            if name != "bye" or season.format == Format.SWISS:
                self.fields[name] = PointsField(label=label, initial=getattr(self.scoring, name))
        self.offered = game.showdowns
        for key, showdown in self.offered.items():
            terms = self.scoring.terms(key)
            self.fields |= {
                f"{key}-forbidden": forms.BooleanField(label=showdown.forbid, initial=terms.forbidden, required=False),
                f"{key}-win": PointsField(label=RESULTS["win"], initial=terms.win, required=False),
                f"{key}-loss": PointsField(label=RESULTS["loss"], initial=terms.loss, required=False),
            }
        chosen = [asdict(bonus) for bonus in self.scoring.bonuses]
        usual = [bonus for bonus in game.usual_bonuses if all(bonus.figure != one["figure"] for one in chosen)]
        offered: list[dict[str, Any]] = [*chosen, *(asdict(bonus) | {"points": None} for bonus in usual), {}]
        sent = sum(f"points-{index}" in self.data for index in range(limits.BONUSES))
        offered += [{}] * (sent - len(offered))  # A page opened earlier may have more lines.
        self.bonus_count = min(len(offered), limits.BONUSES)
        figures = [(column.key, capfirst(str(column.label))) for column in game.columns]
        for index, bonus in enumerate(offered[: self.bonus_count]):
            fields = {
                "figure": forms.ChoiceField(label=_("In one match"), choices=[("", _("Choose…")), *figures]),
                "test": forms.ChoiceField(label=_("Test"), choices=list(TESTS.items())),
                "threshold": PointsField(label=_("Threshold")),
                "points": PointsField(label=_("Points")),
            }
            for part, field in fields.items():
                field.required, field.initial = False, bonus.get(part)
                self.fields[f"{part}-{index}"] = field
        labels, order = figure_labels(game), tie_breaks_of(league, season)
        self.tie_break_count = len(labels)
        for index in range(self.tie_break_count):
            self.fields[f"tie_break-{index}"] = forms.ChoiceField(
                label=gettext("Tie-break %(number)s") % {"number": index + 1},
                choices=[("", "–"), *((key, capfirst(label)) for key, label in labels.items())],
                initial=order[index] if index < len(order) else "",
                required=False,
            )

    @property
    def results(self) -> list[forms.BoundField]:
        return [self[name] for name in RESULTS if name in self.fields]

    @property
    def showdowns(self) -> list[tuple[object, ...]]:
        return [(showdown.label, *(self[f"{key}-{part}"] for part in TERMS)) for key, showdown in self.offered.items()]

    @property
    def bonuses(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}-{index}"] for part in BONUS_PARTS] for index in range(self.bonus_count)]

    @property
    def tie_breaks(self) -> list[forms.BoundField]:
        return [self[f"tie_break-{index}"] for index in range(self.tie_break_count)]

    @property
    def groups(self) -> list[list[str]]:
        """Fields whose meaning depends on each other's: a bonus's line, and the order of the tie-breaks."""
        return [[field.name for field in fields] for fields in (*self.bonuses, self.tie_breaks)]

    def clean(self) -> dict[str, Any] | None:
        data, seen = self.cleaned_data, set()
        for *condition, points in self.bonuses:
            for field in condition if data.get(points.name) else ():
                if data.get(field.name, 0) in ("", None):
                    self.add_error(field.name, _("Fill this in, or empty the line’s points."))
        for field in self.tie_breaks:
            if (key := data.get(field.name)) and key in seen:
                self.add_error(field.name, _("This tie-break is already in the list."))
            seen.add(key)
        return super().clean()

    def chosen(self) -> Scoring:
        data = self.cleaned_data
        bonuses = ([data[field.name] for field in fields] for fields in self.bonuses)
        terms = (Terms(key, *(data[f"{key}-{part}"] for part in TERMS)) for key in self.offered)
        switched_off = (term for term in self.scoring.showdowns if term.key not in self.offered)
        return Scoring(
            showdowns=tuple(term for term in (*terms, *switched_off) if term != Terms(term.key)),
            **{name: data.get(name, getattr(self.scoring, name)) for name in RESULTS},
            bonuses=tuple(Bonus(figure, Test(test), number, pts) for figure, test, number, pts in bonuses if pts),
            tie_breaks=tuple(filter(None, (data[field.name] for field in self.tie_breaks))),
        )

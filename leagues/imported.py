"""A result that came from a file, as the one section of its report."""

from dataclasses import asdict, replace

from django import forms
from django.template.loader import render_to_string
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues import limits
from leagues.forms.base import CountField
from leagues.models import Fixture, Stage
from leagues.models.reports import DECIDER, IMPORTED, WINNER
from leagues.rules.standings import Outcome
from leagues.sections import Section
from leagues.sheets import Imported, Sheet


def _count(label: str, initial: int) -> CountField:
    return CountField(0, limits.SCORE, label=label, initial=str(initial))


class ImportedResult(Section):
    """Drafted only to be corrected."""

    title = gettext_lazy("Imported result")

    def build(self) -> dict[str, forms.Field]:
        game, sides = self.draft.league.game, list(enumerate(self.draft.fixture.competitors))
        self.filed = filed = self.draft.corrects or Sheet(self.draft.played_at)
        self.imported = filed.imported or Imported([])
        fields: dict[str, forms.Field] = {
            f"score_{side}": _count(f"{_('Score')} · {each}", filed.score[side])
            for side, each in sides
            if game.has_score
        }
        if not game.has_score or self.draft.fixture.stage != Stage.KNOCK_OUT:
            winner = next((side for side, _each in sides if filed.outcome(side) is Outcome.WIN), None)
            winner = filed.winner if game.has_score else winner
            fields["won_by"] = forms.ChoiceField(
                label=_("Who won the decider?") if game.has_score else _("Who won?"),
                choices=[("", _("Nobody")), *((str(side), each.name) for side, each in sides)],
                initial="" if winner is None else str(winner),
                required=False,
            )
        for column in game.tallies:
            for side, each in sides:
                label, count = f"{capfirst(column.label)} · {each}", self.imported.tallies[side].get(column.key, 0)
                fields[f"{column.key}_{side}"] = _count(label, count)
        return fields

    def score(self) -> list[int]:
        sides = range(len(self.filed.score))
        if self.draft.league.game.has_score:
            return [self.cleaned_data.get(f"score_{side}") or 0 for side in sides]
        return [int(self.data["won_by"] == str(side)) for side in sides]

    def write(self, sheet: Sheet) -> None:
        typed, columns = self.cleaned_data, self.draft.league.game.tallies
        tallies = [{each.key: typed[f"{each.key}_{side}"] for each in columns} for side in range(len(sheet.score))]
        undated = self.imported.undated and sheet.played_at == self.filed.played_at
        sheet.parts[IMPORTED] = asdict(replace(self.imported, tallies=tallies, undated=undated))
        if typed.get("won_by") and self.draft.is_level:
            sheet.parts[WINNER] = int(typed["won_by"])
        if self.filed.decider and (WINNER in sheet.parts or self.draft.winner is not None):
            sheet.parts[DECIDER] = self.filed.decider

    @classmethod
    def facts(cls, fixture: Fixture, sheet: Sheet) -> list[str]:
        tallies = sheet.imported.tallies if sheet.imported else []
        counts = ((each, [its.get(each.key, 0) for its in tallies]) for each in fixture.league.game.tallies)
        return [f"{capfirst(column.label)} · {'–'.join(map(str, its))}" for column, its in counts if any(its)]

    @classmethod
    def show(cls, fixture: Fixture, sheet: Sheet) -> str:
        return render_to_string("leagues/imported.html", {"sheet": sheet, "facts": cls.facts(fixture, sheet)})

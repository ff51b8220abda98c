"""The sections that belong to no game: the decider of a knock-out, and a result that came from a file."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from django import forms
from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues import limits
from leagues.fields import CountField
from leagues.models import Fixture, Stage
from leagues.models.reports import DECIDER, IMPORTED, WINNER
from leagues.reports.sheets import Imported, Sheet
from leagues.reports.state import DraftError, Section
from leagues.rules.standings import Outcome


def _count(label: str, initial: int) -> CountField:
    return CountField(0, limits.SCORE, label=label, initial=str(initial))


class ImportedResult(Section):
    """Drafted only to be corrected."""

    title = gettext_lazy("Imported result")

    @property
    def filed(self) -> Sheet:
        return self.draft.corrects or Sheet(self.draft.played_at)

    @property
    def imported(self) -> Imported:
        return self.filed.imported or Imported([])

    @cached_property
    def fields(self) -> dict[str, forms.Field]:
        game, sides = self.draft.league.game, list(enumerate(self.draft.fixture.competitors))
        filed = self.filed
        fields: dict[str, forms.Field] = {
            f"score_{side}": _count(f"{_('Score')} · {competitor}", filed.score[side])
            for side, competitor in sides
            if game.has_score
        }
        if not game.has_score or self.draft.fixture.stage != Stage.KNOCK_OUT:
            winner = next((side for side, _competitor in sides if filed.outcome(side) is Outcome.WIN), None)
            winner = filed.winner if game.has_score else winner
            fields["won_by"] = forms.ChoiceField(
                label=_("Who won the decider?") if game.has_score else _("Who won?"),
                choices=[("", _("Nobody")), *((str(side), competitor.name) for side, competitor in sides)],
                initial="" if winner is None else str(winner),
                required=False,
            )
        for column in game.tallies:
            for side, competitor in sides:
                label, count = (
                    f"{capfirst(column.label)} · {competitor}",
                    self.imported.tallies[side].get(column.key, 0),
                )
                fields[f"{column.key}_{side}"] = _count(label, count)
        return fields

    def score(self) -> list[int]:
        sides = range(len(self.filed.score))
        if self.draft.league.game.has_score:
            return [self.values.get(f"score_{side}") or 0 for side in sides]
        return [int(self.typed["won_by"] == str(side)) for side in sides]

    def write(self, sheet: Sheet) -> None:
        typed, columns = self.values, self.draft.league.game.tallies
        tallies = [
            {column.key: typed[f"{column.key}_{side}"] for column in columns} for side in range(len(sheet.score))
        ]
        undated = self.imported.undated and sheet.played_at == self.filed.played_at
        sheet.parts[IMPORTED] = asdict(replace(self.imported, tallies=tallies, undated=undated))
        if typed.get("won_by") and self.draft.is_level:
            sheet.parts[WINNER] = int(typed["won_by"])
        if self.filed.decider and (WINNER in sheet.parts or self.draft.winner is not None):
            sheet.parts[DECIDER] = self.filed.decider

    @classmethod
    def facts(cls, fixture: Fixture, sheet: Sheet) -> list[str]:
        tallies = sheet.imported.tallies if sheet.imported else []
        counts = ((column, [own.get(column.key, 0) for own in tallies]) for column in fixture.league.game.tallies)
        return [
            f"{capfirst(column.label)} · {'–'.join(map(str, figures))}" for column, figures in counts if any(figures)
        ]

    @classmethod
    def show(cls, fixture: Fixture, sheet: Sheet) -> str:
        return render_to_string("leagues/imported.html", {"sheet": sheet, "facts": cls.facts(fixture, sheet)})


class Decider(Section):
    """A knock-out match cannot end level, though its score can."""

    @property
    def title(self) -> str:
        return _("If the score is level") if self.draft.league.game.has_score else _("If nobody wins")

    @cached_property
    def fields(self) -> dict[str, forms.Field]:
        fixture = self.draft.fixture
        if fixture.stage != Stage.KNOCK_OUT or self.draft.deciding:
            return {}
        if not (has_score := self.draft.league.game.has_score):
            earlier = self.draft.sections[: self.draft.sections.index(self)]
            if not self.draft.is_level or any(section.problems for section in earlier):
                return {}  # It has a winner, or no result yet.
        winner = forms.ChoiceField(
            label=_("Who won the decider?"),
            help_text=_("This is a knock-out match. The winner is stored apart from the score.") if has_score else "",
            choices=[
                ("", _("No decider")),
                *((str(side), competitor.name) for side, competitor in enumerate(fixture.competitors)),
            ],
            required=False,
        )
        return {WINNER: winner}

    def find_problems(self) -> Iterator[DraftError]:
        yield from self.mistyped
        if self.fields and self.draft.is_level and self.draft.winner is None:
            level = _("The score is level, and a knock-out match needs a winner. Say who won the decider.")
            unwon = _("A knock-out match needs a winner. Say who won the decider.")
            yield DraftError(level if self.draft.league.game.has_score else unwon)

    def write(self, sheet: Sheet) -> None:
        if self.draft.winner is not None:
            sheet.parts[WINNER] = self.draft.winner
            if self.draft.deciding:
                sheet.parts[DECIDER] = self.draft.deciding.showdown

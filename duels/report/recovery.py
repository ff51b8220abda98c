"""The dice that follow a bout of L'Œil Noir, for players who roll their own."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from duels.report.bout import BoutSection
from duels.report.fields import NightsField
from duels.report.filed import read_bout, write_bout
from duels.report.paper import PaperSection
from duels.rules.bout import System
from duels.rules.oeil_noir import aftermath
from duels.rules.oeil_noir.aftermath import FEVER, FEVER_DAYS, NIGHT
from duels.rules.oeil_noir.criticals import D20
from duels.rules.oeil_noir.sheet import Hero
from duels.rules.outcome import BoutToll
from leagues.fields import DieField
from leagues.reports.sheets import Sheet
from leagues.reports.state import DraftError, Section
from ledger.dice import D6, NotRolled, TypedDice, stem_of

_FIELDS = {FEVER: "fever", FEVER_DAYS: "fever_days", NIGHT: "nights"}


class RecoverySection(Section):
    title = gettext_lazy("Dice after the bout")
    fields_template = "duels/report/recovery.html"

    @property
    def folds(self) -> bool:
        return self.draft.ways.server_dice

    @cached_property
    def fields(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        bout = BoutSection.of(self.draft)
        if self.draft.ways.may_type and bout.setup.system is System.OEIL_NOIR and not bout.why_no_bout:
            for side, name in enumerate({"name": name} for name in bout.names):
                fields |= {
                    f"fever_{side}": DieField(D20, label=_("Fever (D20): %(name)s") % name),
                    f"fever_days_{side}": DieField(D6, label=_("Its days (D6): %(name)s") % name),
                    f"nights_{side}": NightsField(label=_("Nights (a D6 each): %(name)s") % name, required=False),
                }
        return fields

    def _typed(self, side: int) -> dict[str, int]:
        data = self.values
        typed = {question: data.get(f"{_FIELDS[question]}_{side}") for question in (FEVER, FEVER_DAYS)}
        typed |= {f"{NIGHT}-{nth}": face for nth, face in enumerate(data.get(f"nights_{side}", ()), 1)}
        return {question: face for question, face in typed.items() if face}

    def _require_dice(self, side: int, toll: BoutToll) -> Iterator[DraftError]:
        came = BoutSection.of(self.draft).setup.contenders[side]
        dice = TypedDice(self._typed(side))
        after = aftermath.BoutAftermath(cast(Hero, came.sheet).life, came.condition.lost, toll)
        try:
            if after.fever:
                aftermath.fever(dice, after.fever)
            aftermath.nights(dice, after.to_heal)
        except NotRolled as missing:
            stem = stem_of(missing.question)
            nights = _("Roll a D6 for each night, until they add up to %(points)s.") % {"points": after.to_heal}
            yield DraftError(nights if stem == NIGHT else _("Type in this die."), f"{_FIELDS[stem]}_{side}")

    def find_problems(self) -> Iterator[DraftError]:
        yield from self.mistyped
        outcome = (BoutSection.of(self.draft).bout or PaperSection.of(self.draft)).outcome
        if outcome and self.fields and not (self.mistyped or self.draft.ways.server_dice):
            for side, toll in enumerate(outcome.tolls):
                yield from self._require_dice(side, toll)

    def write(self, sheet: Sheet) -> None:
        write_bout(sheet, replace(read_bout(sheet), recovery=[self._typed(side) for side in (0, 1)]))

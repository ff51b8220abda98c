"""This section of the report takes the dice behind the winnings and the fans, from coaches who roll their own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.fields import DieField, GoldField, dice_fields
from leagues.models import Fixture
from leagues.reports.sheets import Sheet
from leagues.reports.state import DraftError, Section
from leagues.utils.formatting import gold
from ledger.dice import D6, Asking, Die
from ledger.registry import question_words
from teams.entries.closings import roll_is_owed
from teams.models import Player
from teams.report import sheet as part
from teams.report.match import MatchSection
from teams.report.sheet import GateSheet, Takings
from teams.report.squads import Squad
from teams.rules.concessions import is_penalised, is_veteran
from teams.rules.gate import GATES, Stand, crowd, fans_change, winnings

SIDES = ("home", "away")
MOST_WINNINGS = 1_000_000


@dataclass(frozen=True)
class GateSide:
    squad: Squad
    fields: list[str]
    dice: list[str]


class GateSection(Section):
    title = gettext_lazy("Winnings and fans")
    fields_template = "teams/report/gate.html"

    @property
    def match(self) -> MatchSection:
        return MatchSection.of(self.draft)

    @property
    def folds(self) -> bool:
        return self.draft.ways.server_dice and not self.match.rules.typed_winnings

    @property
    def squads(self) -> list[Squad]:
        """There are none in a match that brings neither money nor fans."""
        has_gate = part.read_gate(self.draft.corrects) if self.draft.corrects else self.match.terms.leaves_mark
        return self.match.squads if has_gate else []

    @cached_property
    def fields(self) -> dict[str, forms.Field]:
        return {
            f"{SIDES[squad.side]}_{name}": field for squad in self.squads for name, field in self._ask(squad).items()
        }

    def _questions(self, side: int) -> dict[str, Die]:
        gate = GATES[self.match.rules.edition.gate]
        asked = {} if self.match.rules.typed_winnings else {**gate.crowd_dice, **gate.winnings_dice}
        return asked | dict(gate.concession_dice if is_penalised(self.match.concession, side) else gate.fans_dice)

    def _veterans(self, squad: Squad) -> list[Player]:
        if not is_penalised(self.match.concession, squad.side):
            return []
        return [player for player in squad.regulars if is_veteran(squad.team.edition, player.spp, player.advances)]

    def _ask(self, squad: Squad) -> dict[str, forms.Field]:
        rules = self.match.rules
        fields = dict[str, forms.Field]()
        if rules.typed_winnings:
            fields["takings"] = GoldField(0, MOST_WINNINGS, label=_("Winnings (k)"))
        elif rules.edition.stalling_bonus:
            fields["stalled"] = forms.BooleanField(label=_("One of its players stalled"), required=False)
        fields |= dice_fields(self.draft.ways, self._questions(squad.side))
        for player in self._veterans(squad) if self.draft.ways.typed_dice else ():
            fields[f"loyalty_{player.pk}"] = DieField(D6, label=f"{_('Loyalty')} (D6), {player.shirt}")
        return fields

    @property
    def sides(self) -> list[GateSide]:
        sides = []
        for squad in self.squads:
            own = [name for name in self.fields if name.startswith(SIDES[squad.side])]
            dice = [name for name in own if isinstance(self.fields[name], DieField)]
            sides.append(GateSide(squad, [name for name in own if name not in dice], dice))
        return sides

    def _takings(self, squad: Squad) -> Takings:
        def typed(name: str) -> Any:
            return self.values.get(f"{SIDES[squad.side]}_{name}")

        return Takings(
            dice={question: typed(question) for question in self._questions(squad.side) if typed(question)},
            stalled=bool(typed("stalled")),
            winnings=typed("takings"),
            loyalty={player.pk: die for player in self._veterans(squad) if (die := typed(f"loyalty_{player.pk}"))},
        )

    def find_problems(self) -> Iterator[DraftError]:
        yield from self.mistyped
        if self.squads and not self.draft.ways.server_dice:
            for name in self._missing() - {problem.field for problem in self.mistyped}:
                yield DraftError(_("Type in this die."), name)
            for squad in () if self.draft.corrects else self.squads:
                if roll_is_owed(squad.team, squad.team.treasury - squad.paid):
                    owed = _("%(team)s has yet to roll for expensive mistakes, on the page of its last match.")
                    yield DraftError(owed % {"team": squad.team})

    def _missing(self) -> set[str]:
        edition = self.match.rules.edition
        score = self.match.score()
        dice = [Asking(self._takings(squad).dice) for squad in self.squads]
        stands = [
            Stand(squad.team.fans, score[side], self.draft.outcome(side), dice[side])
            for side, squad in enumerate(self.squads)
        ]
        stands = [
            replace(stand, conceded=is_penalised(self.match.concession, side)) for side, stand in enumerate(stands)
        ]
        for side, stand in enumerate(stands):
            fans_change(edition, stand)
            if not self.match.rules.typed_winnings:
                crowd(edition, stand.fans, stand.dice)
                winnings(edition, stand, stands[1 - side])
        missing = {f"{SIDES[side]}_{question}" for side, asked in enumerate(dice) for question in asked.missing}
        return missing | {name for name in self.fields if "loyalty" in name and not self.values.get(name)}

    def write(self, sheet: Sheet) -> None:
        if self.squads:
            sides = tuple(map(self._takings, self.squads))
            part.write_gate(sheet, GateSheet(sides, self.match.rules.typed_winnings, self.match.rules.losses))

    @classmethod
    def facts(cls, fixture: Fixture, sheet: Sheet) -> list[str]:
        gate = part.read_gate(sheet)
        facts = []
        for team, takings in zip(fixture.competitors, gate.sides if gate else (), strict=False):
            lines = [f"{question_words(question)} = {value}" for question, value in sorted(takings.dice.items())]
            lines += [f"{_('Loyalty')} = {value}" for value in takings.loyalty.values()]
            lines += [_("One of its players stalled")] if takings.stalled else []
            lines += [] if takings.winnings is None else [f"{_('Winnings')} = {gold(takings.winnings)}"]
            facts += [f"{team} · {line}" for line in lines]
        return facts

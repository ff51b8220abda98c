"""A bout fought on paper, as a section of the report: its result, and its wounds."""

from collections.abc import Iterator
from typing import Any, cast

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from duels.report.bout import BoutSection, score_of
from duels.report.fields import CriticalField
from duels.report.filed import FiledBout, write_bout
from duels.rules.bout import System
from duels.rules.martial.tables import Wound
from duels.rules.oeil_noir.criticals import Critical
from duels.rules.oeil_noir.duellist import Duellist
from duels.rules.oeil_noir.sheet import Hero
from duels.rules.outcome import BoutOutcome, Ending
from duels.terms.names import ENDINGS, WOUNDS
from leagues.fields import CountField, NameField
from leagues.reports.sheets import Sheet
from leagues.reports.state import DraftError, Section

DRAW = "draw"
MOST_CRITICALS = 3
REASON = "paper_reason"
REASON_LENGTH = 90  # Less than a draft keeps of a field, so that one too long is refused rather than cut.
_FOREIGN = {System.OEIL_NOIR: (Ending.KNOCK_OUT, Ending.EDGE), System.MARTIAL: (Ending.UNHORSED,)}


class PaperSection(Section):
    title = gettext_lazy("A bout fought on paper")
    fields_template = "duels/report/paper.html"

    @property
    def sheet(self) -> BoutSection:
        return BoutSection.of(self.draft)

    @cached_property
    def fields(self) -> dict[str, forms.Field]:
        if self.sheet.taps or self.sheet.why_no_bout:
            return {}
        choose = ("", _("Choose…"))
        endings = [choice for choice in ENDINGS.items() if choice[0] not in _FOREIGN[self.sheet.setup.system]]
        winners = [choose, *zip("01", self.sheet.names, strict=True), (DRAW, _("No winner"))]
        fields: dict[str, forms.Field] = {
            "won_by": forms.ChoiceField(label=_("Who won?"), choices=winners, required=False),
            "ending": forms.ChoiceField(label=_("How did it end?"), choices=[choose, *endings], required=False),
        }
        for side in (0, 1):
            fields |= self._wound_fields(side)
        has_dice = any(isinstance(field, CriticalField) for field in fields.values())
        if self.why_closed or (has_dice and not self.draft.ways.may_type):
            fields[REASON] = NameField(
                label=_("The commissioner’s reason"),
                help_text=_("Everyone who can read the match will see it."),
                max_length=REASON_LENGTH,
                required=False,
            )
        return fields

    @property
    def why_closed(self) -> str:
        """Say why no coach can file this bout from paper, if that is so."""
        if not self.draft.ways.typed_results:
            return _("This league takes no result from paper. Fight the bout on the bout sheet.")
        if self.sheet.server_rolls:
            return _("The server has already rolled for this bout. Fight it to its end on the bout sheet.")
        return ""

    @property
    def commissioner_only(self) -> str:
        if not self.fields:
            return ""
        has_typed_dice = self.has_criticals and not self.draft.ways.may_type
        why = self.why_closed or (_("In this league the server rolls the dice.") if has_typed_dice else "")
        return why and f"{why} {_('Only a commissioner can file it from paper, with a reason.')}"

    def _wound_fields(self, side: int) -> dict[str, forms.Field]:
        setup = self.sheet.setup
        name = {"name": self.sheet.names[side]}
        who = setup.contenders[side].steps_in(side)
        if not isinstance(who, Duellist):
            levels = [(str(level), WOUNDS[Wound(level or Wound.NONE)]) for level in range(who.lost, Wound.KILLED + 1)]
            label = _("Wound at the end: %(name)s") % name
            wound = forms.TypedChoiceField(label=label, choices=levels, coerce=int, initial=str(who.lost))
            return {f"wound_{side}": wound}
        life = CountField(0, who.life, label=_("EV at the end: %(name)s") % name, initial=str(who.life))
        fields: dict[str, forms.Field] = {f"life_{side}": life}
        for nth in range(1, MOST_CRITICALS + 1):
            label = _("Dice of critical hit %(number)s on %(name)s") % {**name, "number": nth}
            fields[f"critical_{side}_{nth}"] = CriticalField(label, detailed=setup.detailed_criticals)
        return fields

    @property
    def usual_fields(self) -> list[str]:
        return [name for name in self.fields if name not in (*self.critical_fields, REASON)]

    @property
    def critical_fields(self) -> list[str]:
        return [name for name, field in self.fields.items() if isinstance(field, CriticalField)]

    @property
    def criticals_by_side(self) -> list[list[str]]:
        return [self.critical_fields[:MOST_CRITICALS], self.critical_fields[MOST_CRITICALS:]]

    @property
    def has_criticals(self) -> bool:
        return any(self.typed[name] for name in self.critical_fields)

    @property
    def winner(self) -> int | None:
        return {"0": 0, "1": 1}.get(self.typed.get("won_by", ""))

    def _left(self, side: int) -> Any:
        """Return the fighter with the wounds that were typed in."""
        who, data = self.sheet.setup.contenders[side].steps_in(side), self.values
        if isinstance(who, Duellist):
            who.lost = who.sheet.life - data[f"life_{side}"]
            criticals: list[Critical | None] = [data[f"critical_{side}_{nth + 1}"] for nth in range(MOST_CRITICALS)]
            who.struck = [(0, critical) for critical in criticals if critical]
        else:
            who.lost = data[f"wound_{side}"]
        return who

    def _check_life(self, who: Duellist) -> Iterator[DraftError]:
        """Check that he has lost at least the lowest damage of the critical hits that he took."""
        damage = cast(Hero, self.sheet.setup.contenders[1 - who.side].sheet).damage
        least = damage.dice + damage.plus - who.sheet.protection
        cost = sum(max(0, least + critical.row.bonus) for _since, critical in who.struck)
        if not who.is_dead and who.lost - who.came.lost < cost:
            words = _("The critical hits alone leave %(most)s EV at most.")
            yield DraftError(words % {"most": max(0, who.sheet.life - who.came.lost - cost)}, f"life_{who.side}")

    def _why_impossible(self, ending: Ending, out: list[Ending | None]) -> str:
        names, winner = self.sheet.names, self.winner
        losers = [side for side in (0, 1) if side != winner]
        if winner is not None and out[winner]:
            return _("With these wounds %(name)s is out of the bout, and cannot have won it.") % {"name": names[winner]}
        if winner is None and out.count(None) == 1:
            survivor = names[out.index(None)]
            return _("With these wounds only %(name)s can still fight, and so has won.") % {"name": survivor}
        if Ending.DEATH in out and ending is not Ending.DEATH:
            dead = names[out.index(Ending.DEATH)]
            return _("These wounds kill %(name)s, so the bout ended by death.") % {"name": dead}
        if ending is Ending.DEATH and Ending.DEATH not in out:
            return _("The bout ended by death, but these wounds kill nobody. Give the loser’s wounds.")
        if winner is None and ending not in (Ending.DEATH, Ending.INCAPACITY, Ending.YIELD):
            return _("A bout that ends this way has a winner.")
        if ending not in (Ending.DEATH, Ending.INCAPACITY) and Ending.INCAPACITY in out:
            said = {"name": names[out.index(Ending.INCAPACITY)]}
            return _("These wounds put %(name)s out, so the bout ended by incapacity.") % said
        if ending is Ending.INCAPACITY and (fit := next((names[side] for side in losers if not out[side]), None)):
            words = _("With these wounds %(name)s could still fight. Give worse wounds, or another ending.")
            return words % {"name": fit}
        return ""

    def find_problems(self) -> Iterator[DraftError]:
        yield from self.mistyped
        if not self.fields:
            return
        if not (self.typed["won_by"] and self.typed["ending"]):
            yield DraftError(self.why_closed or _("Fight the bout on the bout sheet, or say who won and how it ended."))
        elif self.commissioner_only and not (self.typed[REASON].strip() or self.draft.corrects):  # That has its own.
            yield DraftError(self.commissioner_only)
            yield DraftError(_("Give a reason."), REASON)
        elif not self.mistyped:
            fighters = [self._left(side) for side in (0, 1)]
            ending = Ending(self.values["ending"])
            for who in (fighter for fighter in fighters if isinstance(fighter, Duellist)):
                yield from self._check_life(who)
            if reason := self._why_impossible(ending, [fighter.out for fighter in fighters]):
                yield DraftError(reason)

    @property
    def outcome(self) -> BoutOutcome | None:
        if not self.fields or self.problems:
            return None
        return BoutOutcome(self.winner, Ending(self.values["ending"]), tuple(self._left(side).toll for side in (0, 1)))

    def score(self) -> list[int]:
        return score_of(self.winner)

    def write(self, sheet: Sheet) -> None:
        if self.outcome:
            reason = self.values[REASON] if self.commissioner_only else ""
            write_bout(sheet, FiledBout(self.sheet.setup, self.outcome, undone=self.sheet.undone, paper_reason=reason))

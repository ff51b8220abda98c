"""The referee's match, as a section of the report."""

from datetime import datetime
from functools import cached_property
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.forms.base import CountField
from leagues.games import Link
from leagues.models import Fixture, Status
from leagues.rules.errors import Impossible
from leagues.sections import Section
from leagues.sheets import Sheet, Ways
from ledger.history import rewind_to
from referees import sheet as part
from referees.companion.log import SCREEN, Logged, read_log
from referees.discrepancies import cut_short, discrepancies
from referees.forms import USUAL_TURNS, DutyFields, too_many_turns
from referees.loading import assigned_to, corps_of
from referees.models import Referee
from referees.reasons import cautions
from referees.rules.duty import MOST_CALLS, Duty
from referees.wording import duty_words
from teams import sheet as match_part
from teams.injuries import clean_injury, injury_fields
from teams.rules.casualties import Victim
from teams.rules.editions import EDITIONS
from teams.rules.events import Act, By, Given
from teams.section import MatchSection

COMPANION = Link("companion", gettext_lazy("Referee"))


def _absence(referee: Referee, played_at: datetime) -> str:
    """Why he cannot have refereed then, if he cannot."""
    if referee.moved:
        return _("%(name)s has moved to another league, which closed his record here.")
    if referee.had_left(played_at):
        return (
            _("%(name)s died before this match.") if referee.dead else _("%(name)s was struck off before this match.")
        )
    if referee.came_from and referee.came_from.left_at and played_at < referee.came_from.left_at:
        return _("%(name)s was still in his former league on that date.")
    return ""


def _referee_field(corps: tuple[tuple[str, str, bool], ...], assigned: int | None) -> forms.Field:
    choices: list[tuple[str, Any]] = [("", _("No referee"))]
    choices += [(key, name) for key, name, is_active in corps if is_active]
    if gone := [(key, name) for key, name, is_active in corps if not is_active]:
        choices.append((_("No longer in the corps"), gone))
    return forms.ChoiceField(label=_("Referee"), choices=choices, initial=assigned, required=False)


def _his_fields(ways: Ways, edition: str, tracks_players: bool, victim: Victim) -> dict[str, forms.Field]:
    fields = DutyFields().fields
    if not tracks_players:
        fields["send_offs"] = CountField(0, MOST_CALLS, label=_("Players he sent off"), initial="0")
        fields["casualties"] = CountField(0, MOST_CALLS, label=_("Casualties he caused"), initial="0")
    fields |= injury_fields(ways, EDITIONS[edition], victim, misses=False)
    offered = [("", _("No")), *fields["injury"].choices]  # type: ignore[attr-defined]
    return fields | {"injury": forms.ChoiceField(label=_("Was he injured?"), choices=offered, required=False)}


class RefereeSection(Section):
    title = gettext_lazy("The referee’s match")
    fields_template = "referees/report/fields.html"
    note_template = "referees/report/note.html"
    anchors = ("referee",)  # Or a new assignment would hand these turns to someone else.
    before_play = ("referee",)
    note_id = "referee-note"

    duty: Duty | None = None
    given: Given | None = None

    @cached_property
    def corps(self) -> dict[str, Referee]:
        referees = corps_of(self.draft.league)
        rewind_to(referees, self.draft.place)
        return {str(referee.pk): referee for referee in referees}

    def build(self) -> dict[str, forms.Field]:
        rules = MatchSection.of(self.draft).rules
        assigned = assigned_to([self.draft.fixture]).get(self.draft.fixture.pk)
        self.assigned = self.corps.get(str(assigned))
        self.official = self.corps.get(self.draft.typed.get("referee", str(assigned)))
        corps = tuple((key, referee.name, referee.is_active) for key, referee in self.corps.items())
        fields = {"referee": _referee_field(corps, assigned)}
        if self.official is None:
            return fields
        return fields | _his_fields(self.draft.ways, rules.edition_key, rules.tracks_players, self.official.victim)

    @property
    def screen(self) -> Link | None:
        return COMPANION if self.official and not self.draft.corrects else None

    @cached_property
    def calls(self) -> list[Logged]:
        return read_log(self.draft.report)

    @property
    def discrepancies(self) -> list[str]:
        return discrepancies(self.draft.fixture, self.calls, self.official, is_hurt=bool(self.data.get("injury")))

    @property
    def cautions(self) -> list[str]:
        if self.official is None:
            return self.discrepancies
        found = cautions(self.official, self.draft.fixture, self.draft.played_at)
        return [*found, *self.discrepancies, *cut_short(self.calls, self.official, self.duty)]

    def clean(self) -> dict[str, Any] | None:
        if self.official is None:
            return super().clean()
        edition, typed = MatchSection.of(self.draft).rules.edition, self.cleaned_data
        if absence := _absence(self.official, self.draft.played_at):
            self.add_error("referee", absence % {"name": self.official})
        self.given = clean_injury(self, self.draft.ways, edition, self.official.victim)
        if "turns" in typed and "turns_near" in typed:
            try:
                self.duty = Duty(typed["turns"], typed["turns_near"], typed["shaken"])
            except Impossible:
                self.add_error("turns_near", too_many_turns(typed["turns"]))
        return super().clean()

    def write(self, sheet: Sheet) -> None:
        if self.official is None or self.duty is None:
            return
        match, typed = match_part.read(sheet), self.cleaned_data
        duty = Duty(
            self.duty.turns,
            self.duty.turns_near,
            self.duty.shaken,
            send_offs=typed.get("send_offs", len(match.of(Act.SEND_OFF, By.REFEREE))),
            casualties=typed.get("casualties", len(match.of(Act.CASUALTY, By.REFEREE))),
        )
        settled = part.read(self.draft.corrects) if self.draft.corrects else None
        thresholds = settled.thresholds if settled else self.draft.league.corps_rules.thresholds
        part.write(sheet, part.RefereeSheet(self.official.pk, thresholds, duty, self.given))

    @classmethod
    def restore(cls, fixture: Fixture, sheet: Sheet | None) -> None:
        if sheet is None:
            fixture.report.taps.filter(screen=SCREEN).update(undone=True)

    @classmethod
    def show(cls, fixture: Fixture, sheet: Sheet) -> str:
        filed = part.read(sheet)
        corps = {each.pk: each for each in corps_of(fixture.league)}
        assigned = corps.get(assigned_to([fixture]).get(fixture.pk, 0))
        referee = corps[filed.referee] if filed else None
        log = read_log(fixture.report) if fixture.report.filed else []
        found = discrepancies(fixture, log, referee, is_hurt=bool(filed and filed.injury))
        if filed and referee:
            advice = [] if fixture.report.status == Status.SETTLED else cut_short(log, referee, filed.duty)
            found = [*cautions(referee, fixture, sheet.played_at), *found, *advice]
        context = {
            "filed": filed,
            "referee": referee,
            "assigned": assigned if assigned != referee else None,
            "cautions": found,
        }
        return render_to_string("referees/report/filed.html", context)

    @classmethod
    def facts(cls, fixture: Fixture, sheet: Sheet) -> list[str]:
        filed = part.read(sheet)
        if filed is None:
            return [_("No referee")]
        lines = [fixture.league.referees.get(pk=filed.referee).name, duty_words(filed.duty)]
        if not match_part.read(sheet).lineups:
            lines.append(f"{_('Players he sent off')} = {filed.duty.send_offs}")
            lines.append(f"{_('Casualties he caused')} = {filed.duty.casualties}")
        lines += [f"{_('Injury')} · {match_part.given_words(filed.injury, misses=False)}"] if filed.injury else []
        return [f"{_('Referee')} · {line}" for line in lines]

    @classmethod
    def on_paper(cls, fixture: Fixture) -> str:
        referee = Referee.objects.filter(assignments__fixture=fixture).first()
        if revision := fixture.report.filed:
            filed = part.read(Sheet.of(revision))
            referee = fixture.league.referees.get(pk=filed.referee) if filed else None
        return render_to_string("referees/report/paper.html", {"referee": referee, "turns": range(USUAL_TURNS)})

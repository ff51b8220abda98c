"""The parts that a draft report is made of, and those that every game has."""

from dataclasses import asdict
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from leagues.dates import date_words
from leagues.forms.base import MomentField
from leagues.games import Link
from leagues.models import Fixture, Stage
from leagues.models.reports import DECIDER, WINNER
from leagues.notices import switched_dice_words
from leagues.replays import has_switched_dice, replay_number
from leagues.services.writing import Refused
from leagues.sheets import REPLAY, Sheet

if TYPE_CHECKING:
    from leagues.drafts import Draft

CLOCK_SLACK = timedelta(hours=1)


class Section(forms.Form):
    """One app's part of a report. Field names are unique across sections; a field's `initial` is its default."""

    title: Any = ""
    folds: bool = False  # Whether its fields are seldom needed, and so start out of sight.
    after_play: ClassVar[bool] = False  # Whether no screen used during play needs it.
    pad_template: ClassVar[str] = ""  # Its buttons, above the fields.
    log_template: ClassVar[str] = ""  # What has been tapped so far.
    fields_template: str = "forms/fields.html"
    note_template: ClassVar[str] = ""  # Follows its fields as they are typed.
    anchors: ClassVar[tuple[str, ...]] = ()  # Fields whose default must stop moving once another is typed.
    before_play: ClassVar[tuple[str, ...]] = ()  # Fields that can be set without starting the match.
    note_id: ClassVar[str] = ""  # The element that holds the note.

    def __init__(self, draft: "Draft") -> None:
        super().__init__(data={}, use_required_attribute=False)
        self.draft = draft
        self.fields.update(self.build())
        self.defaults = {name: str(each.initial or "") for name, each in self.fields.items()}
        self.data = {name: draft.typed.get(name, default) for name, default in self.defaults.items()}

    @classmethod
    def of(cls, draft: "Draft") -> Self:
        for section in draft.sections:
            if isinstance(section, cls):
                return section
        raise Refused(str(_("An imported result has nothing but its score.")))

    @cached_property
    def cleaned_data(self) -> dict[str, Any]:  # type: ignore[override]
        """A live draft leaves its sections unchecked until their values are wanted."""
        self.full_clean()  # It sets this attribute.
        return self.cleaned_data

    def build(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    @property
    def is_touched(self) -> bool:
        return self.data != self.defaults or bool(self.errors.keys() & self.fields.keys())

    @classmethod
    def recorded_date(cls, fixture: Fixture) -> datetime | None:
        """When the match was played, if what this section has recorded shows it. Otherwise it is played now."""
        return None

    @property
    def commissioner_only(self) -> str:
        """Why a coach may not file the report as it stands, if that is so."""
        return ""

    def prepare(self) -> None:
        """Store whatever its facts will point to. Called under the league's lock, just before `write`."""

    def write(self, sheet: Sheet) -> None:
        """Add this section's facts. Called only when every section is valid."""

    @classmethod
    def restore(cls, fixture: Fixture, sheet: Sheet | None) -> None:
        """Make what it keeps outside the report's fields match this sheet, or a report not begun."""

    @property
    def relabelled(self) -> list[Model]:
        """Rows that its preview must name as they are here, since `prepare` has yet to store that."""
        return []

    def stamp(self) -> str:
        """Changes whenever its log does."""
        return ""

    def score(self) -> list[int] | None:
        """The score so far, from the one section that knows it."""
        return None

    @property
    def screen(self) -> Link | None:
        """Its own page for use during play, if it has one now. The route takes the fixture."""
        return None

    @property
    def showdown(self) -> str:
        """The key of the showdown by which it will decide this match, should the score be level."""
        return ""

    def victor(self) -> int | None:
        """The side that has won that showdown."""
        return None

    @classmethod
    def show(cls, fixture: Fixture, sheet: Sheet) -> str:
        """This section of a filed report, as HTML."""
        return ""

    @classmethod
    def facts(cls, fixture: Fixture, sheet: Sheet) -> list[str]:
        """This section of a filed report, a line for each fact, so that two revisions can be compared."""
        return []

    @classmethod
    def on_paper(cls, fixture: Fixture) -> str:
        """Its part of a sheet to fill in by hand, as HTML."""
        return ""


class When(Section):
    title = _("When")
    fields_template = "leagues/when_fields.html"
    note_template = "leagues/when_note.html"
    note_id = "when-note"

    def build(self) -> dict[str, forms.Field]:
        sections = self.draft.league.game.sections if self.draft.is_undated else []
        recorded = (section.recorded_date(self.draft.fixture) for section in sections)
        default = next(filter(None, recorded), timezone.now())
        played_at = MomentField(
            label=_("Played on"),
            help_text=_("Matches count in the order they were played."),
            initial=timezone.localtime(default).strftime(MomentField.FORMAT),
        )
        return {"played_at": played_at}

    def clean_played_at(self) -> datetime:
        played_at: datetime = self.cleaned_data["played_at"]
        if played_at > timezone.now() + CLOCK_SLACK:
            raise ValidationError(_("This is in the future. A report is for a match that has been played."))
        return played_at

    @property
    def commissioner_only(self) -> str:
        return switched_dice_words() if has_switched_dice(self.draft.fixture) else ""

    def write(self, sheet: Sheet) -> None:
        sheet.parts["ways"] = asdict(self.draft.ways)
        if replay := replay_number(self.draft.fixture):
            sheet.parts[REPLAY] = replay

    @classmethod
    def facts(cls, fixture: Fixture, sheet: Sheet) -> list[str]:
        when = date_words(timezone.localtime(sheet.played_at, fixture.league.zone), "j F Y, H:i")
        return [_("Played on %(date)s") % {"date": when}]


class Decider(Section):
    """A knock-out match cannot end level, though its score can."""

    title = _("If the score is level")

    def build(self) -> dict[str, forms.Field]:
        fixture = self.draft.fixture
        if fixture.stage != Stage.KNOCK_OUT or self.draft.deciding:
            return {}
        if not (has_score := self.draft.league.game.has_score):
            if not (self.draft.is_level and all(each.is_valid() for each in self.draft.sections)):
                return {}  # It has a winner, or no result yet.
            self.title = _("If nobody wins")
        winner = forms.ChoiceField(
            label=_("Who won the decider?"),
            help_text=_("This is a knock-out match. The winner is stored apart from the score.") if has_score else "",
            choices=[("", _("No decider")), *((str(side), each.name) for side, each in enumerate(fixture.competitors))],
            required=False,
        )
        return {WINNER: winner}

    def clean(self) -> dict[str, Any] | None:
        if self.fields and self.draft.is_level and self.draft.winner is None:
            level = _("The score is level, and a knock-out match needs a winner. Say who won the decider.")
            unwon = _("A knock-out match needs a winner. Say who won the decider.")
            self.add_error(None, level if self.draft.league.game.has_score else unwon)
        return super().clean()

    def write(self, sheet: Sheet) -> None:
        if self.draft.winner is not None:
            sheet.parts[WINNER] = self.draft.winner
            if self.draft.deciding:
                sheet.parts[DECIDER] = self.draft.deciding.showdown

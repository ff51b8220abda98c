"""A report in the making: its sections' fields, bound to whatever has been typed so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leagues.forms.base import MomentField
from leagues.models import Fixture, Revision
from leagues.models.reports import UNSETTLED

CLOCK_SLACK = timedelta(hours=1)


@dataclass
class Sheet:
    """The facts of a report, as a revision stores them."""

    played_at: datetime
    score: list[int] = field(default_factory=list)
    parts: dict[str, Any] = field(default_factory=dict)
    involves: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, revision: Revision) -> "Sheet":
        return cls(revision.played_at, revision.score, revision.parts, revision.involves)


def unsettled_before(fixture: Fixture, played_at: datetime) -> list[Fixture]:
    """Its competitors' earlier matches that are filed, but whose effects are not on the rosters yet."""
    earlier = fixture.league.fixtures.filter(
        sides__competitor__in=fixture.competitors,
        report__status__in=UNSETTLED,
        report__revision__played_at__lte=played_at,
    )
    return list(earlier.exclude(pk=fixture.pk).distinct().with_details())


class Section(forms.Form):
    """One app's part of a report. Field names are unique across sections; a field's `initial` is its default."""

    title: ClassVar[Any] = ""
    pad_template: ClassVar[str] = ""  # Its buttons, above the fields.
    log_template: ClassVar[str] = ""  # What has been tapped so far.
    fields_template: ClassVar[str] = "forms/fields.html"
    note_template: ClassVar[str] = ""  # Follows its fields as they are typed.
    anchors: ClassVar[tuple[str, ...]] = ()  # Fields whose default must stop moving once another is typed.
    note_id: ClassVar[str] = ""  # The element that holds the note.

    def __init__(self, draft: "Draft") -> None:
        super().__init__(data={}, use_required_attribute=False)
        self.draft = draft
        self.fields.update(self.build())
        self.defaults = {name: str(each.initial or "") for name, each in self.fields.items()}
        self.data = {name: draft.typed.get(name, default) for name, default in self.defaults.items()}

    def build(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def write(self, sheet: Sheet) -> None:
        """Add this section's facts. Called only when every section is valid."""

    def stamp(self) -> str:
        """Changes whenever its log does."""
        return ""

    def score(self) -> list[int] | None:
        """The score so far, from the one section that knows it."""
        return None

    @classmethod
    def show(cls, fixture: Fixture, sheet: Sheet) -> str:
        """This section of a filed report, as HTML."""
        return ""


class When(Section):
    title = _("When")

    def build(self) -> dict[str, forms.Field]:
        begun = self.draft.report.started_at or timezone.now()
        default = min(self.draft.fixture.scheduled_at or begun, begun)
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


class Draft:
    """Built afresh for each reading. `unsaved` lays text over what is stored."""

    def __init__(self, fixture: Fixture, unsaved: Mapping[str, str] | None = None) -> None:
        self.fixture = fixture
        self.league = fixture.league
        self.report = fixture.report
        self.typed: dict[str, str] = {**self.report.values, **(unsaved or {})}
        with timezone.override(self.league.zone):
            when = When(self)
            self.played_at: datetime = when.cleaned_data["played_at"] if when.is_valid() else timezone.now()
            self.sections = [*(section(self) for section in self.league.game.sections), when]
            self.is_valid = all([section.is_valid() for section in self.sections])  # noqa: C419 - cleans them all

    @cached_property
    def unsettled(self) -> list[Fixture]:
        return unsettled_before(self.fixture, self.played_at)

    @property
    def values(self) -> dict[str, str]:
        return {name: text for section in self.sections for name, text in section.data.items()}

    @property
    def defaults(self) -> dict[str, str]:
        return {name: text for section in self.sections for name, text in section.defaults.items()}

    @property
    def score(self) -> list[int]:
        return next(score for section in self.sections if (score := section.score()) is not None)

    @property
    def stamp(self) -> str:
        return "".join(section.stamp() for section in self.sections)

    @property
    def problems(self) -> list[str]:
        """What stops the filing, apart from the errors shown beside fields."""
        return [str(error) for section in self.sections for error in section.non_field_errors()]

    def field(self, name: str) -> forms.BoundField:
        return next(section[name] for section in self.sections if name in section.fields)

    def sheet(self) -> Sheet:
        sheet = Sheet(self.played_at, self.score)
        for section in self.sections:
            section.write(sheet)
        return sheet

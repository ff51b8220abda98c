"""A report in the making: its sections' fields, bound to whatever has been typed so far."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, ClassVar, Self

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from leagues.forms.base import MomentField
from leagues.games import Link, showdown
from leagues.models import Fixture, League, Revision, Settlement, Stage
from leagues.models.reports import DECIDER, FORFEIT, SCORELESS, UNSETTLED, WINNER
from leagues.rules.standings import Outcome, outcome

CLOCK_SLACK = timedelta(hours=1)


@dataclass(frozen=True)
class Forfeit:
    absent: list[int]  # Sides.
    reason: str
    rewarded: bool = False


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

    @property
    def forfeit(self) -> Forfeit | None:
        return Forfeit(**self.parts[FORFEIT]) if FORFEIT in self.parts else None

    @property
    def winner(self) -> int | None:
        """The side that won a level match."""
        return self.parts.get(WINNER)

    @property
    def decider(self) -> str:
        """The key of the game's showdown that gave it its winner, if one did."""
        return str(self.parts.get(DECIDER, ""))

    @property
    def is_scoreless(self) -> bool:
        return SCORELESS in self.parts

    def outcome(self, side: int) -> Outcome:
        """Against the best of the other sides."""
        if self.forfeit:
            return Outcome.LOSS if side in self.forfeit.absent else Outcome.WIN
        if self.winner is not None:
            return Outcome.WIN if side == self.winner else Outcome.LOSS
        return outcome(self.score[side], max(self.score[:side] + self.score[side + 1 :]))


@dataclass(frozen=True)
class Ways:
    """How an outcome may reach a report."""

    server_dice: bool = True
    typed_dice: bool = True
    typed_results: bool = True

    @classmethod
    def of(cls, league: League) -> "Ways":
        return cls(league.server_dice, league.typed_dice, league.typed_results)


def last_voided(fixture: Fixture) -> Settlement | None:
    report = fixture.report
    if report.revision is None or (report.filed and report.revision.number == 1):
        return None
    voided = Settlement.objects.filter(revision__fixture=fixture, state=Settlement.State.VOIDED, place__isnull=False)
    return voided.played().select_related("revision").order_by("pk").last()


def former_place(fixture: Fixture, played_at: datetime) -> int | None:
    """A voided match that is reported again, rather than played again, goes back to its place in the ledger."""
    voided = last_voided(fixture)
    return voided.place if voided and voided.settled_at and played_at <= voided.settled_at else None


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

    title: Any = ""
    folds: bool = False  # Whether its fields are seldom needed, and so start out of sight.
    pad_template: ClassVar[str] = ""  # Its buttons, above the fields.
    log_template: ClassVar[str] = ""  # What has been tapped so far.
    fields_template: str = "forms/fields.html"
    note_template: ClassVar[str] = ""  # Follows its fields as they are typed.
    anchors: ClassVar[tuple[str, ...]] = ()  # Fields whose default must stop moving once another is typed.
    note_id: ClassVar[str] = ""  # The element that holds the note.

    def __init__(self, draft: "Draft") -> None:
        super().__init__(data={}, use_required_attribute=False)
        self.draft = draft
        self.fields.update(self.build())
        self.defaults = {name: str(each.initial or "") for name, each in self.fields.items()}
        self.data = {name: draft.typed.get(name, default) for name, default in self.defaults.items()}

    @classmethod
    def of(cls, draft: "Draft") -> Self:
        return next(section for section in draft.sections if isinstance(section, cls))

    def build(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    @property
    def is_touched(self) -> bool:
        return self.data != self.defaults or bool(self.errors.keys() & self.fields.keys())

    def prepare(self) -> None:
        """Store whatever its facts will point to. Called under the league's lock, just before `write`."""

    def write(self, sheet: Sheet) -> None:
        """Add this section's facts. Called only when every section is valid."""

    @classmethod
    def restore(cls, fixture: Fixture, sheet: Sheet | None) -> None:
        """Make what it keeps outside the report's fields match this sheet, or a report not begun."""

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

    def write(self, sheet: Sheet) -> None:
        sheet.parts["ways"] = asdict(self.draft.ways)

    @classmethod
    def facts(cls, fixture: Fixture, sheet: Sheet) -> list[str]:
        when = date_format(timezone.localtime(sheet.played_at, fixture.league.zone), "j F Y, H:i")
        return [_("Played on %(date)s") % {"date": when}]


class Decider(Section):
    """A knock-out match cannot end level, though its score can."""

    title = _("If the score is level")

    def build(self) -> dict[str, forms.Field]:
        fixture = self.draft.fixture
        if fixture.stage != Stage.KNOCK_OUT or self.draft.deciding:
            return {}
        winner = forms.ChoiceField(
            label=_("Who won the decider?"),
            help_text=_("This is a knock-out match. The winner is stored apart from the score."),
            choices=[("", _("No decider")), *((str(side), each.name) for side, each in enumerate(fixture.competitors))],
            required=False,
        )
        return {WINNER: winner}

    def clean(self) -> dict[str, Any] | None:
        if self.fields and self.draft.is_level and self.draft.winner is None:
            self.add_error(
                None, _("The score is level, and a knock-out match needs a winner. Say who won the decider.")
            )
        return super().clean()

    def write(self, sheet: Sheet) -> None:
        if self.draft.winner is not None:
            sheet.parts[WINNER] = self.draft.winner
            if self.draft.deciding:
                sheet.parts[DECIDER] = self.draft.deciding.showdown


class Draft:
    """Built afresh for each reading. `unsaved` lays text over what is stored.

    The draft of a correction has `corrects`, whose rules it keeps, and sees the league as it was at `place`.
    """

    def __init__(self, fixture: Fixture, unsaved: Mapping[str, str] | None = None) -> None:
        self.fixture = fixture
        self.league = fixture.league
        self.report = fixture.report
        self.typed: dict[str, str] = {**self.report.values, **(unsaved or {})}
        settled = self.report.revision if self.report.correcting else None
        self.corrects = Sheet.of(settled) if settled else None
        self.ways = Ways(**self.corrects.parts.get("ways", {})) if self.corrects else Ways.of(self.league)
        with timezone.override(self.league.zone):
            when = When(self)
            self.played_at: datetime = when.cleaned_data["played_at"] if when.is_valid() else timezone.now()
            self.place = settled.settlement.place if settled else former_place(fixture, self.played_at)
            self.sections: list[Section] = []
            for section in self.league.game.sections:  # Each may read those before it.
                self.sections.append(section(self))
            self.sections += [Decider(self), when]
            self.is_valid = all([section.is_valid() for section in self.sections])  # noqa: C419 - cleans them all

    @cached_property
    def unsettled(self) -> list[Fixture]:
        return [] if self.corrects else unsettled_before(self.fixture, self.played_at)

    @property
    def voided(self) -> Settlement | None:
        """An earlier report, for as long as nobody has dated this one."""
        return None if "played_at" in self.typed else last_voided(self.fixture)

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
    def is_level(self) -> bool:
        return self.score.count(max(self.score)) > 1

    @property
    def screens(self) -> list[Link]:
        return [link for section in self.sections if (link := section.screen)]

    @property
    def deciding(self) -> Section | None:
        return next((section for section in self.sections if section.showdown), None)

    @property
    def winner(self) -> int | None:
        """One that is named counts only while the score is level."""
        if self.deciding and self.is_level:
            return self.deciding.victor()
        if self.fixture.stage != Stage.KNOCK_OUT or not self.is_level:
            return None
        return next((side for side in range(len(self.score)) if str(side) == self.typed.get(WINNER)), None)

    def outcome(self, side: int) -> Outcome:
        return Sheet(self.played_at, self.score, {WINNER: self.winner}).outcome(side)

    @property
    def stamp(self) -> str:
        return "".join(section.stamp() for section in self.sections)

    @property
    def problems(self) -> list[str]:
        """What stops the filing, apart from the errors shown beside fields."""
        return [str(error) for section in self.sections for error in section.non_field_errors()]

    def field(self, name: str) -> forms.BoundField:
        return next(section[name] for section in self.sections if name in section.fields)

    @property
    def score_words(self) -> str:
        return score_words(self.fixture, blank_sheet(self.league, self.played_at, self.score))

    def sheet(self) -> Sheet:
        sheet = blank_sheet(self.league, self.played_at, self.score)
        for section in self.sections:
            section.write(sheet)
        return sheet


def blank_sheet(league: League, played_at: datetime, score: list[int]) -> Sheet:
    return Sheet(played_at, score, {} if league.game.has_score else {SCORELESS: True})


def score_words(fixture: Fixture, sheet: Sheet) -> str:
    if not sheet.is_scoreless:
        return "–".join(map(str, sheet.score))
    winners = [each for side, each in enumerate(fixture.competitors) if sheet.outcome(side) is Outcome.WIN]
    return _("Winner: %(team)s") % {"team": winners[0]} if winners else str(_("No winner"))


def ruling(fixture: Fixture, sheet: Sheet) -> str:
    """What decided the match, if its score did not."""
    if forfeit := sheet.forfeit:
        absent = [fixture.competitors[side] for side in forfeit.absent]
        words = _("%(team)s forfeited: %(reason)s") if len(absent) == 1 else _("Nobody came: %(reason)s")
        return words % {"team": absent[0], "reason": forfeit.reason}
    if sheet.winner is not None:
        won = showdown(sheet.decider).ruling if sheet.decider else _("%(team)s won the decider.")
        return won % {"team": fixture.competitors[sheet.winner]}
    return ""


def facts(fixture: Fixture, sheet: Sheet) -> list[str]:
    score = score_words(fixture, sheet)
    score = score if sheet.is_scoreless else _("Score: %(score)s") % {"score": score}
    sections: list[type[Section]] = [] if sheet.forfeit else [When, *fixture.league.game.sections]
    found = [score, ruling(fixture, sheet), *(fact for each in sections for fact in each.facts(fixture, sheet))]
    return list(filter(None, found))


def shown(fixture: Fixture, sheet: Sheet) -> list[str]:
    """A filed report's sections, as HTML."""
    return [] if sheet.forfeit else [section.show(fixture, sheet) for section in fixture.league.game.sections]

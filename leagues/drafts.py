"""A report in the making: its sections' fields, bound to whatever has been typed so far."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cached_property

from django import forms
from django.db.models import Exists, F, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leagues.forms.base import choices_of
from leagues.games import Link, showdown
from leagues.imported import ImportedResult
from leagues.loading import in_full
from leagues.models import Fixture, League, Revision, Settlement, Side, Stage
from leagues.models.reports import UNSETTLED, WINNER
from leagues.notices import Notice, draft_notices
from leagues.replays import is_reported_again, voidings
from leagues.rules.standings import Outcome
from leagues.sections import CLOCK_SLACK as CLOCK_SLACK
from leagues.sections import Decider as Decider
from leagues.sections import Section as Section
from leagues.sections import When as When
from leagues.sheets import Forfeit as Forfeit
from leagues.sheets import Sheet as Sheet
from leagues.sheets import Ways as Ways
from leagues.sheets import blank_sheet as blank_sheet
from leagues.stamps import stamp_of

NEVER = datetime(9999, 1, 1, tzinfo=UTC)


def state_of(fixture: Fixture) -> str:
    """Moves whenever a page of its draft may be out of date: with the draft, and with the rest of the league."""
    return f"{fixture.report.edits}.{fixture.league.version}"


def sections_of(league: League, sheet: Sheet | None) -> list[type[Section]]:
    """Those of a filed report, or of a new one."""
    if sheet and sheet.forfeit:
        return []
    return [ImportedResult] if sheet and sheet.imported else league.game.sections


def last_voided(fixture: Fixture) -> Settlement | None:
    return voidings(fixture).filter(place__isnull=False).last()


def former_place(fixture: Fixture, played_at: datetime) -> int | None:
    """A voided match that is reported again, rather than played again, goes back to its place in the ledger."""
    voided = last_voided(fixture)
    if voided and voided.settled_at and played_at <= voided.settled_at and is_reported_again(fixture, voided):
        return voided.place
    return None


def _unsettled(competitors: list[int]) -> list[Fixture]:
    sides = Side.objects.filter(fixture=OuterRef("pk"), competitor__in=competitors)
    return list(Fixture.objects.filter(Exists(sides), report__status__in=UNSETTLED).with_reports())


def unsettled_before(fixture: Fixture, played_at: datetime) -> list[Fixture]:
    """Its competitors' earlier matches that are filed, but whose effects are not on the rosters yet."""
    others = (each for each in _unsettled([each.pk for each in fixture.competitors]) if each != fixture)
    earlier = (each for each in others if each.report.revision and each.report.revision.played_at <= played_at)
    return in_full(fixture.league, earlier)


def _settled_since(competitors: list[int], moment: datetime) -> list[Settlement]:
    sides = Side.objects.filter(fixture=OuterRef("revision__fixture"), competitor__in=competitors)
    since = Revision.objects.filter(played_at__range=(moment, NEVER))  # PostgreSQL takes an open range to be wide.
    done = Settlement.objects.filter(Exists(sides), revision__in=since, state=Settlement.State.DONE)
    return list(done.annotate(fixture=F("revision__fixture"))[:2])


def has_been_followed(fixture: Fixture, played_at: datetime) -> bool:
    """Whether one of its competitors has another settled match, played then or later."""
    since = _settled_since([each.pk for each in fixture.competitors], played_at)
    return any(vars(each)["fixture"] != fixture.pk for each in since)


class Draft:
    """Built afresh for each reading. `unsaved` lays text over what is stored.

    The draft of a correction has `corrects`, whose rules it keeps, and sees the league as it was at `place`.
    One that is `live` serves a tap, and cannot be filed: it lacks what comes `after_play`, and checks nothing unasked.
    An `opening` is a live one with the first section alone.
    One that comes `after` a tap has the draft that judged it, whose line-ups still hold.
    """

    def __init__(
        self,
        fixture: Fixture,
        unsaved: Mapping[str, str] | None = None,
        *,
        live: bool = False,
        opening: bool = False,
        after: "Draft | None" = None,
    ) -> None:
        self.after = after
        self.fixture = fixture
        self.league = fixture.league
        self.report = fixture.report
        self.typed: dict[str, str] = {**self.report.values, **(unsaved or {})}
        settled = self.report.revision if self.report.correcting else None
        self.corrects = Sheet.of(settled) if settled else None
        self.ways = Ways(**self.corrects.parts.get("ways", {})) if self.corrects else Ways.of(self.league)
        with timezone.override(self.league.zone):
            self.when = when = When(self)
            self.played_at: datetime = when.cleaned_data["played_at"] if when.is_valid() else timezone.now()
            self.place = settled.settlement.place if settled else former_place(fixture, self.played_at)
            self.sections: list[Section] = []
            for section in sections_of(self.league, self.corrects)[: 1 if opening else None]:
                if not (live and section.after_play):
                    self.sections.append(section(self))  # Each may read those before it.
            self.sections += [] if opening else [Decider(self), when]
            self.is_valid = not (live or opening) and all([each.is_valid() for each in self.sections])  # noqa: C419 - cleans all

    @cached_property
    def unsettled(self) -> list[Fixture]:
        return [] if self.corrects else unsettled_before(self.fixture, self.played_at)

    @property
    def state(self) -> str:
        return state_of(self.fixture)

    @property
    def is_undated(self) -> bool:
        return "played_at" not in self.typed

    @cached_property
    def notices(self) -> list[Notice]:
        return draft_notices(self)

    @property
    def values(self) -> dict[str, str]:
        return {name: text for section in self.sections for name, text in section.data.items()}

    @property
    def steady_values(self) -> dict[str, str]:
        """Without a date that only follows the clock: a page that shows an older one has missed nothing."""
        return {name: text for name, text in self.values.items() if name != "played_at" or not self.is_undated}

    @property
    def defaults(self) -> dict[str, str]:
        return {name: text for section in self.sections for name, text in section.defaults.items()}

    @property
    def unanchored(self) -> dict[str, str]:
        """The fields that still follow a default set elsewhere, with their text."""
        anchors = ((name, section) for section in self.sections for name in section.anchors)
        return {name: section.defaults[name] for name, section in anchors if name not in self.report.values}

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

    @cached_property
    def shape(self) -> str:
        """Changes when a field comes or goes or offers something else, and with its default date's day and zone."""
        fields = (each for section in self.sections for each in section.fields.items())
        day = self.when.defaults["played_at"].partition("T")[0]
        return stamp_of(self.league.time_zone, day, [(name, each.label, choices_of(each)) for name, each in fields])

    def is_reshaped(self, shown: str) -> bool:
        return bool(shown) and shown != self.shape

    def previewed(self, sheet: Sheet) -> str:
        """What has been entered, then what that comes to under the league's rules and rosters."""
        return f"{stamp_of(self.stamp, self.steady_values)}.{stamp_of(sheet.parts)}"

    def has_outgrown(self, previewed: str) -> bool:
        """Whether the same events and fields now come to something else. Asked only of a valid draft."""
        then, now = previewed.partition("."), self.previewed(self.sheet()).partition(".")
        return then[0] == now[0] and then != now

    @property
    def problems(self) -> list[str]:
        """What stops the filing, apart from the errors shown beside fields."""
        return [str(error) for section in self.sections for error in section.non_field_errors()]

    def field(self, name: str) -> forms.BoundField:
        return next(section[name] for section in self.sections if name in section.fields)

    def in_words(self, name: str, text: str) -> str:
        """A field's text as its reader would see it."""
        choices = dict(choices_of(self.field(name).field))
        return str(choices.get(text) or {"": _("nothing"), "on": _("yes")}.get(text, text.replace("T", " ")))

    @property
    def score_words(self) -> str:
        return score_words(self.fixture, blank_sheet(self.league, self.played_at, self.score))

    def sheet(self) -> Sheet:
        sheet = blank_sheet(self.league, self.played_at, self.score)
        for section in self.sections:
            section.write(sheet)
        return sheet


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
    sections: list[type[Section]] = [] if sheet.forfeit else [When, *sections_of(fixture.league, sheet)]
    found = [score, ruling(fixture, sheet), *(fact for each in sections for fact in each.facts(fixture, sheet))]
    return list(filter(None, found))


def shown(fixture: Fixture, sheet: Sheet) -> list[str]:
    """A filed report's sections, as HTML."""
    return [section.show(fixture, sheet) for section in sections_of(fixture.league, sheet)]

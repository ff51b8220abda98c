"""The match itself, as a section of the report: tapped events, or a bare score."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.drafts import Draft, Section, Sheet
from leagues.forms.base import CountField
from leagues.models import Competitor, Fixture
from leagues.services.writing import Refused
from teams import sheet as part
from teams.injuries import is_allowed
from teams.models import Event, HouseRules, Player
from teams.rules.casualties import Harm, Result
from teams.rules.events import (
    CAUSES,
    MOST_TOUCHDOWNS,
    REGENERATED,
    Act,
    By,
    Given,
    Happening,
    Lineup,
    MatchSheet,
    touchdowns,
)
from teams.wording import ACTS, harm_words

SCORE_FIELDS = ("home_score", "away_score")


@dataclass(frozen=True)
class Logged:
    pk: int
    told: part.Told
    injury: str  # Empty unless the event has an injury to settle.
    problem: str


class MatchSection(Section):
    title = gettext_lazy("Score")
    pad_template = "teams/report/pad.html"
    log_template = "teams/report/log.html"
    fields_template = "forms/pair.html"
    acts = list(ACTS.items())

    @classmethod
    def of(cls, draft: Draft) -> "MatchSection":
        return next(section for section in draft.sections if isinstance(section, cls))

    @property
    def rules(self) -> HouseRules:
        return self.draft.league.house_rules

    @cached_property
    def players(self) -> dict[int, Player]:
        return part.players_of(self.draft.fixture)

    @cached_property
    def lineups(self) -> list[tuple[Competitor, Lineup]]:
        if not self.rules.tracks_players:
            return []
        return list(zip(self.draft.fixture.competitors, part.lineups(self.draft, self.players), strict=True))

    @cached_property
    def events(self) -> list[Event]:
        return list(self.draft.report.events.filter(removed=False)) if self.rules.tracks_players else []

    @cached_property
    def happenings(self) -> list[Happening]:
        return [event.happening for event in self.events]

    @property
    def without_mvp(self) -> list[Competitor]:
        named = {event.side for event in self.happenings if event.act is Act.MVP}
        return [team for side, (team, _lineup) in enumerate(self.lineups) if side not in named]

    @cached_property
    def log(self) -> list[Logged]:
        shirts = {pk: player.shirt for pk, player in self.players.items()}
        return [
            Logged(
                row.pk,
                part.tell(event, self.draft.fixture, shirts),
                given_words(event.injury) if event.act is Act.CASUALTY and event.player else "",
                self._problem(event, self.happenings[:index]),
            )
            for index, (row, event) in enumerate(zip(self.events, self.happenings, strict=True))
        ]

    def build(self) -> dict[str, forms.Field]:
        if self.rules.tracks_players:
            return {}
        return {
            name: CountField(0, MOST_TOUCHDOWNS, label=team.name, initial="0")
            for name, team in zip(SCORE_FIELDS, self.draft.fixture.competitors, strict=True)
        }

    def check(self, event: Happening, earlier: Sequence[Happening]) -> None:
        """Refuse an event that cannot have happened."""
        if event.by not in CAUSES.get(event.act, (None,)) or (event.culprit and event.by is not By.BLOCK):
            raise Refused(_("That is not something that can cause this event."), "by")
        self._check_playing(event.player, event.side, "who")
        self._check_playing(event.culprit, 1 - event.side, "by")
        alike = [other for other in earlier if (other.act, other.side) == (event.act, event.side)]
        if event.act is Act.MVP and alike:
            team = self.lineups[event.side][0]
            raise Refused(_("%(team)s already has an MVP. Remove that one first.") % {"team": team}, "who")
        if event.act is Act.SEND_OFF and event.player and any(other.player == event.player for other in alike):
            shirt = self.players[event.player].shirt
            raise Refused(_("%(player)s has already been sent off in this match.") % {"player": shirt}, "who")
        if event.act is Act.CASUALTY and any(
            other.player == event.player and other.injury.result == Result.DEAD for other in alike
        ):
            raise Refused(_("This player has already died in this match."), "who")

    def _check_playing(self, player: int | None, side: int, field: str) -> None:
        team, lineup = self.lineups[side]
        if player is None:
            return
        if player not in self.players or self.players[player].team_id != team.pk:
            raise Refused(_("That player is not one of %(team)s.") % {"team": team}, field)
        if self.players[player].shirt not in lineup.playing:
            raise Refused(_("%(player)s is out of this match.") % {"player": self.players[player].shirt}, field)

    def _problem(self, event: Happening, earlier: Sequence[Happening]) -> str:
        """Rosters and settings may have changed since the event was tapped."""
        try:
            self.check(event, earlier)
        except Refused as refusal:
            return str(refusal)
        if event.act is Act.CASUALTY and event.player:
            victim = self.players[event.player].victim
            if not is_allowed(self.draft.league, self.rules.edition, victim, event.injury):
                return _("Enter this injury’s dice or result, as the league allows.")
        return ""

    def clean(self) -> dict[str, Any] | None:
        for logged in self.log:
            if logged.problem:
                self.add_error(None, f"{logged.told.label}, {logged.told.who}. {logged.problem}")
        return super().clean()

    def stamp(self) -> str:
        if not self.rules.tracks_players:
            return ""
        return " ".join(f"{event.pk}.{event.edits}" for event in self.events) or "none"

    def score(self) -> list[int]:
        if self.rules.tracks_players:
            return touchdowns(self.happenings)
        return [self.cleaned_data.get(name) or 0 for name in SCORE_FIELDS]

    def write(self, sheet: Sheet) -> None:
        lineups = tuple(lineup for _team, lineup in self.lineups)
        part.write(sheet, MatchSheet(self.rules.edition_key, self.rules.ban_after, lineups, tuple(self.happenings)))

    @classmethod
    def show(cls, fixture: Fixture, sheet: Sheet) -> str:
        filed = part.read(sheet)
        if not filed.lineups:
            return ""
        shirts = {shirt.player: shirt for lineup in filed.lineups for shirt in lineup.playing}
        context = {
            "events": [part.tell(event, fixture, shirts) for event in filed.events],
            "lineups": list(zip(fixture.competitors, filed.lineups, strict=True)),
        }
        return render_to_string("teams/report/filed.html", context)


def given_words(given: Given) -> str:
    if given.result == REGENERATED:
        return _("Regenerated")
    if given.result:
        return harm_words(Harm.from_key(given.result), misses=True)
    if given.dice:
        return _("Dice: %(values)s") % {"values": ", ".join(map(str, given.dice.values()))}
    return _("To be rolled")

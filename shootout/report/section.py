from collections.abc import Iterator

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.games import Link, showdown
from leagues.models import Fixture, Tap
from leagues.models.league import new_token
from leagues.queries import taps_on
from leagues.reports.sheets import Sheet
from leagues.reports.state import DraftError, Section
from shootout.report import filed
from shootout.report import sheet as part
from shootout.report.sheet import MOVES, PART
from shootout.rules.card import CardStage, Move, ShootoutCard, moves_of
from shootout.terms import move_words
from teams.report.fitness import put_out
from teams.report.match import MatchSection
from teams.rules.events import Act

AGREED, WINNER = "shootout_agreed", "shootout_winner"
NUMBERS = range(1, 17)  # Stand in for the players where a league tracks none.
SCREEN = Link("shootout", gettext_lazy("Shootout"))


def is_forbidden(fixture: Fixture) -> bool:
    return fixture.round.season.scoring.terms(PART).forbidden


class ShootoutSection(Section):
    title = gettext_lazy("Shootout")
    log_template = "shootout/report_log.html"
    fields_template = "shootout/report_fields.html"
    folds = True
    switch = PART
    left_out = (AGREED,)

    @classmethod
    def is_arranged(cls, fixture: Fixture) -> bool:
        return bool(fixture.report.values.get(AGREED))

    @classmethod
    def has_facts(cls, fixture: Fixture, sheet: Sheet | None) -> bool:
        if sheet:
            return PART in sheet.parts
        report = fixture.report
        moves = report.taps.filter(screen=PART, undone=False)
        return bool(report.values.get(WINNER) or (report.started_at and moves.exists()))

    @property
    def match(self) -> MatchSection:
        return MatchSection.of(self.draft)

    @property
    def is_allowed(self) -> bool:
        return not is_forbidden(self.draft.fixture) or bool(self.draft.corrects and PART in self.draft.corrects.parts)

    @cached_property
    def fields(self) -> dict[str, forms.Field]:
        if not self.is_allowed:
            return {}
        fields: dict[str, forms.Field] = {
            AGREED: forms.BooleanField(
                label=_("We both agreed before kick-off"),
                help_text=_("A shootout then settles a level match. Confirming the report attests it."),
                required=False,
            )
        }
        if not (self.match.rules.tracks_players or self.moves):
            teams = [(str(side), team.name) for side, team in enumerate(self.draft.fixture.competitors)]
            fields[WINNER] = forms.ChoiceField(
                label=_("Who won the shootout?"), choices=[("", _("No shootout")), *teams], required=False
            )
        return fields

    @cached_property
    def taps(self) -> list[Tap]:
        return taps_on(self.draft.report, PART)

    @cached_property
    def moves(self) -> list[tuple[Tap, Move]]:
        return [(tap, MOVES.validate_python(tap.data)) for tap in self.taps if not tap.undone]

    @cached_property
    def card(self) -> ShootoutCard:
        card = ShootoutCard()
        for _tap, move in self.moves:
            card.play(move)
        return card

    @property
    def is_agreed(self) -> bool:
        return bool(self.values.get(AGREED))

    @property
    def is_begun(self) -> bool:
        return bool(self.moves) or self.victor() is not None

    @property
    def screen(self) -> Link | None:
        return SCREEN if self.is_agreed or self.moves else None

    @property
    def showdown(self) -> str:
        return PART if self.is_agreed else ""

    def victor(self) -> int | None:
        if self.card.stage is CardStage.OVER and self.card.shootout and (verdict := self.card.shootout.verdict):
            return verdict.winner
        return {"0": 0, "1": 1}.get(self.typed.get(WINNER, ""))

    @property
    def result(self) -> str:
        victor = self.victor()
        return "" if victor is None else showdown(PART).ruling % {"team": self.draft.fixture.competitors[victor]}

    def name(self, player: int) -> str:
        if not self.match.rules.tracks_players:
            return f"#{player}"
        return self.match.players[player].label if player in self.match.players else _("Another player")

    def words(self, move: Move) -> str:
        return move_words(move, self.name, self.draft.fixture.competitors)

    @cached_property
    def _out(self) -> dict[int, Act]:
        return put_out(self.match)

    def able(self, side: int) -> list[int]:
        """List those who ended the match able to play, as far as the report knows: it does not count knock-outs."""
        if not self.match.rules.tracks_players:
            return list(NUMBERS)
        return [player.pk for player in self.match.squads[side].playing if player.pk not in self._out]

    def why_unable(self, side: int, player: int) -> str:
        if player in self.able(side):
            return ""
        words = {
            Act.CASUALTY: _("%(player)s was injured in the match, so he cannot take part in the shootout."),
            Act.SEND_OFF: _("%(player)s was sent off in the match, so he cannot take part in the shootout."),
            None: _("%(player)s is not in this team’s line-up, so he cannot take part in the shootout."),
        }
        return words[self._out.get(player)] % {"player": self.name(player)}

    @property
    def obstacle(self) -> str:
        """Say why this match can have no shootout, if it cannot."""
        if not self.is_allowed:
            return _("This season forbids shootouts.")
        if not self.is_agreed:
            return _("There is no shootout unless both coaches agreed to it before kick-off.")
        if not self.draft.is_level:
            score = {"score": "–".join(map(str, self.draft.score))}
            return _("A shootout settles only a level match, and the score is %(score)s.") % score
        return ""

    @property
    def contradictions(self) -> list[str]:
        """Say where the report contradicts the shootout entered so far, since the report may have changed."""
        if not self.is_begun:
            return []
        return [self.obstacle] if self.obstacle else [self.why_unable(*pick) for pick in self.unable]

    @property
    def unable(self) -> list[tuple[int, int]]:
        """List those on the sheet who cannot take part, each with his side."""
        settled = self.draft.corrects and part.read(self.draft.corrects)
        # A correction may take one of them out of the line-up. What he did then stands, as another player's.
        stays = {player for team in settled.teams for player in team.players} - self._out.keys() if settled else ()
        named = (
            (side, player) for side, picks in enumerate(self.card.picks) for player in picks if player not in stays
        )
        return [pick for pick in named if self.why_unable(*pick)]

    def find_problems(self) -> Iterator[DraftError]:
        yield from self.mistyped
        for problem in self.contradictions:
            yield DraftError(problem)
        if not self.obstacle and self.victor() is None:
            yield DraftError(
                _("The score is level, and you agreed to a shootout. Finish it, or untick the box if there was none.")
            )

    def fingerprint(self) -> str:
        return f" shootout:{self.moves[-1][0].pk}.{len(self.moves)}" if self.moves else ""

    def write(self, sheet: Sheet) -> None:
        if self.is_begun:
            part.write(sheet, self.card.record)

    @classmethod
    def restore(cls, fixture: Fixture, sheet: Sheet | None) -> None:
        report = fixture.report
        report.taps.filter(screen=PART).delete()
        if sheet is None:
            fixture.agreements.all().delete()
        elif record := part.read(sheet):
            moves = (MOVES.dump_python(move, mode="json") for move in moves_of(record))
            Tap.objects.bulk_create(Tap(report=report, screen=PART, key=new_token(), data=data) for data in moves)

    show = staticmethod(filed.show)
    facts = staticmethod(filed.facts)

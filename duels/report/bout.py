from collections.abc import Iterator
from datetime import datetime, timedelta

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from duels.models import Fighter, on_clock
from duels.report.filed import FiledBout, read_bout, write_bout
from duels.report.taps import SCREEN, TAP_DATA, BoutTapData, rolled_and_undone, rolls_in, server_rolls
from duels.rules.bout import Bout, Ground, Setup, replay
from duels.rules.script import BoutStep
from duels.terms import story
from duels.terms.ailments import condition_words, toll_words
from duels.terms.names import ending_words
from leagues.games import Link
from leagues.models import Fixture, Tap
from leagues.models.league import new_token
from leagues.reports.order_of_play import settled_since
from leagues.reports.sheets import Sheet
from leagues.reports.state import DraftError, Section
from ledger.history import rewind_to

SITTING = timedelta(hours=6)  # A bout that goes on for longer was begun early.


def score_of(winner: int | None) -> list[int]:
    return [int(winner == side) for side in (0, 1)]


class BoutSection(Section):
    """This section gives the result of a bout begun on the bout sheet. `PaperSection` gives that of any other."""

    log_template = "duels/report/log.html"

    @property
    def names(self) -> list[str]:
        return [fighter.name for fighter in self.draft.fixture.competitors]

    @cached_property
    def _log(self) -> list[tuple[Tap, BoutTapData]]:
        """Read every tap, including those that were undone."""
        return [(tap, TAP_DATA.validate_python(tap.data)) for tap in self.draft.report.taps.filter(screen=SCREEN)]

    @property
    def taps(self) -> list[tuple[Tap, BoutTapData]]:
        return [(tap, tapped) for tap, tapped in self._log if not tap.undone]

    @cached_property
    def server_rolls(self) -> set[int]:
        return server_rolls(self.draft.fixture) if self._log else set()

    @property
    def undone(self) -> tuple[tuple[BoutStep, ...], ...]:
        """Return the moves that were taken back after the server had rolled for them."""
        moves = rolled_and_undone(tapped for tap, tapped in self._log if tap.undone)
        return tuple(steps for steps in moves if rolls_in(steps) & self.server_rolls)

    @classmethod
    def recorded_date(cls, fixture: Fixture) -> datetime | None:
        """A bout is dated by its first tap, if it is fought at one sitting and with no other bout in between."""
        taps = list(fixture.report.taps.filter(screen=SCREEN, undone=False))
        log = [TAP_DATA.validate_python(tap.data) for tap in taps]
        if not log or log[0].setup is None:
            return None
        is_over = replay(log[0].setup, [step for tapped in log for step in tapped.steps]).outcome
        begun, ended = taps[0].made_at, taps[-1].made_at if is_over else timezone.now()
        between = settled_since(fixture, begun).filter(report__revision__played_at__lte=ended)
        return begun if ended - begun <= SITTING and not between.exists() else None

    @cached_property
    def fresh(self) -> Setup:
        """Set up a new bout, with the fighters as they are on the report's date."""
        draft = self.draft
        ids = [competitor.pk for competitor in draft.fixture.competitors]
        fighters = sorted(Fighter.objects.filter(pk__in=ids), key=lambda fighter: ids.index(fighter.pk))
        rewind_to(fighters, draft.place)
        home, away = (fighter.contender(on_clock(draft.league, draft.played_at)) for fighter in fighters)
        rules = read_bout(draft.corrects).setup if draft.corrects else draft.league.duel_rules
        return Setup((home, away), Ground(), rules.detailed_criticals, rules.stun_until_passed)

    @property
    def setup(self) -> Setup:
        return (self.taps[0][1].setup if self.taps else None) or self.fresh

    @property
    def steps(self) -> list[BoutStep]:
        return [step for _tap, tapped in self.taps for step in tapped.steps]

    @cached_property
    def bout(self) -> Bout | None:
        return replay(self.setup, self.steps) if self.taps else None

    @property
    def last_tap(self) -> int:
        return self.taps[-1][0].pk if self.taps else 0

    @property
    def taken_back(self) -> list[story.ToldLine]:
        return story.taken_back(self.undone, self.names)

    @property
    def result(self) -> str:
        outcome = self.bout and self.bout.outcome
        return ending_words(outcome, self.names) if outcome else ""

    @property
    def why_no_bout(self) -> str:
        for name, contender in zip(self.names, self.fresh.contenders, strict=True):
            if contender.condition.dead:
                return _("%(name)s is dead. A commissioner can record a forfeit.") % {"name": name}
        return ""

    @property
    def entering(self) -> list[tuple[str, str, bool]]:
        """List the fighters who are hurt, with their condition and whether it puts them out of the bout."""
        sides = zip(self.names, map(condition_words, self.setup.contenders), self.setup.contenders, strict=True)
        return [(name, words, bool(contender.steps_in(0).out)) for name, words, contender in sides if words]

    @property
    def outdated(self) -> list[str]:
        """Name the fighters who began in another condition than the report's date now gives them."""
        pairs = zip(self.names, self.setup.contenders, self.fresh.contenders, strict=True)
        return [name for name, then, now in pairs if then.condition != now.condition]

    @property
    def why_restart(self) -> str:
        """Say why the bout cannot go on, or be filed, from the taps that it has."""
        if not self.taps or self.draft.corrects:
            return ""
        if rolls_in(self.steps) - self.server_rolls:
            return _(
                "This date makes it another bout than the one that the server rolled for. "
                "Start it again, or put the date back."
            )
        if self.draft.is_undated and self.outdated and not self.recorded_date(self.draft.fixture):
            words = _(
                "The condition of %(name)s has changed since this bout was begun. "
                "Start it again, or give the date on which it was fought."
            )
            return words % {"name": self.outdated[0]}
        return ""

    @property
    def screen(self) -> Link:
        return Link("bout", gettext_lazy("The bout"))

    def find_problems(self) -> Iterator[DraftError]:
        yield from self.mistyped
        if reason := self.why_no_bout or self.why_restart:
            yield DraftError(reason)
        elif self.bout and not self.bout.outcome:
            yield DraftError(_("The bout is not over. Finish it on the bout sheet."))

    def fingerprint(self) -> str:
        return f"{self.last_tap}/{len(self.taps)}"

    def score(self) -> list[int] | None:
        if self.bout is None:
            return None
        return score_of(self.bout.outcome.winner if self.bout.outcome else None)

    def write(self, sheet: Sheet) -> None:
        if self.bout and self.bout.outcome:
            taps = tuple(tapped.steps for _tap, tapped in self.taps)
            write_bout(sheet, FiledBout(self.setup, self.bout.outcome, taps, self.undone))

    @classmethod
    def restore(cls, fixture: Fixture, sheet: Sheet | None) -> None:
        """A voided bout's taps are kept as undone, since the server's dice for them stand."""
        report = fixture.report
        if sheet is None:
            report.taps.filter(screen=SCREEN).update(undone=True)
            return
        report.taps.filter(screen=SCREEN).delete()
        filed = read_bout(sheet)
        taps = [(BoutTapData(steps, filed.setup), True) for steps in filed.undone]
        taps += [(BoutTapData(steps, None if nth else filed.setup), False) for nth, steps in enumerate(filed.taps)]
        Tap.objects.bulk_create(
            Tap(report=report, screen=SCREEN, key=new_token(), data=tapped.data, undone=undone)
            for tapped, undone in taps
        )

    @classmethod
    def show(cls, fixture: Fixture, sheet: Sheet) -> str:
        filed = read_bout(sheet)
        names = [competitor.name for competitor in fixture.competitors]
        context = {
            "result": ending_words(filed.outcome, names),
            "tolls": _tolls(filed, names),
            "rounds": story.rounds(replay(filed.setup, filed.steps), names) if filed.taps else [],
            "taken_back": story.taken_back(filed.undone, names),
            "paper_reason": filed.paper_reason,
        }
        return render_to_string("duels/report/filed.html", context)

    @classmethod
    def facts(cls, fixture: Fixture, sheet: Sheet) -> list[str]:
        filed = read_bout(sheet)
        names = [competitor.name for competitor in fixture.competitors]
        rounds = story.rounds(replay(filed.setup, filed.steps), names) if filed.taps else []
        typed = (
            " ".join(str(faces[key]) for key in sorted(faces, key=lambda question: (len(question), question)))
            for faces in filed.recovery
        )
        return [
            ending_words(filed.outcome, names),
            *([f"{_('Allowed on paper by a commissioner')} · {filed.paper_reason}"] if filed.paper_reason else []),
            *(f"{name} · {after}" for name, _before, after in _tolls(filed, names)),
            *(f"{name} · {_('Dice after the bout')} · {dice}" for name, dice in zip(names, typed, strict=True) if dice),
            *(" ".join([round_.title, "·", *(line.text for line in round_.lines)]) for round_ in rounds),
        ]


def _tolls(filed: FiledBout, names: list[str]) -> list[tuple[str, str, str]]:
    """List each fighter's name, his condition on arrival if he was hurt, and his condition at the end."""
    sides = zip(names, filed.setup.contenders, filed.outcome.tolls, strict=True)
    return [(name, condition_words(contender), toll_words(contender.sheet, toll)) for name, contender, toll in sides]

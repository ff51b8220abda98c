"""Roll again for expensive mistakes, with the same dice, on the gold that a change to the past has left a team."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from leagues.models import Fixture
from leagues.reports.later import Interval
from leagues.reports.match import Difference, occasion
from ledger.dice import Dice, NotRolled, Rerolled, TypedDice
from ledger.models import Entry
from ledger.past import Past, Pasts
from ledger.posting import effect
from ledger.rolls import LeagueDice
from teams.entries import kinds
from teams.entries.closings import is_forgotten_roll, risks_mistakes
from teams.models import Team
from teams.report import sheet as part
from teams.rules.losses import MISTAKES, MISTAKES_FROM, Mistake, expensive_mistake


@dataclass(frozen=True)
class _Stake:
    """What a roll is made on. Without `winnings`, its match is void."""

    treasury: int
    winnings: int | None


def between(interval: Interval, pasts: Pasts) -> Iterator[tuple[int, Difference]]:
    """Each difference is in the later past before the next is worked out."""
    subject = "team", interval.competitor.pk
    if not pasts.differ(subject):
        return
    team = pasts.once(subject, lambda: Team.objects.get(pk=subject[1]))
    if team.edition.losses != MISTAKES:
        return
    rolls = _Rolls(interval, pasts, team)
    for entry in pasts.after.entries(subject):
        if entry.kind == kinds.CLOSED and interval.holds(entry.position) and (effects := rolls.again(entry)):
            yield kinds.CLOSED.read(entry).fixture, effects
    yield from rolls.now_owed()


@dataclass(frozen=True)
class _Rolls:
    interval: Interval
    pasts: Pasts
    team: Team

    def _history(self, past: Past, position: int) -> list[Entry]:
        return list(takewhile(lambda entry: entry.position < position, past.entries(("team", self.team.pk))))

    @property
    def _induced(self) -> int:
        """A roll that the server makes at the next match leaves out what the team has paid for that one."""
        if (until := self.interval.until) is None or not (lineups := part.lineups_of(until.sheet)):
            return 0
        return lineups[until.fixture.competitors.index(self.interval.competitor)].paid

    def _stakes(self, fixture: int, position: int, *, forgotten: bool) -> list[_Stake]:
        stakes = []
        for history in (self._history(past, position) for past in (self.pasts.before, self.pasts.after)):
            won = [entry.amount for entry in history if entry.kind == kinds.WINNINGS and _match_of(entry) == fixture]
            treasury = sum(entry.amount for entry in history) - forgotten * self._induced
            stakes.append(_Stake(treasury, sum(won) if won else None))
        return stakes

    def again(self, old: Entry) -> Difference | None:
        closing, forgotten = kinds.CLOSED.read(old), is_forgotten_roll(old)
        if closing.treasury is None:
            return None
        before, after = self._stakes(closing.fixture, old.position, forgotten=forgotten)
        if before == after:
            return None
        new = self._closing(closing.fixture, after, old, forgotten=forgotten)
        new.place, new.happened_at = old.position, old.happened_at
        # While no match has followed, undoing a purchase reads the treasury that the roll was made on.
        is_same = new.kind == old.kind and (new.amount, kinds.CLOSED.read(new).mishap) == (old.amount, closing.mishap)
        return None if is_same and (self.interval.until or new.data == old.data) else Difference([old], [new])

    def now_owed(self) -> Iterator[tuple[int, Difference]]:
        """A team that played on with too little gold to roll may now have had enough. The server rolls for it."""
        until = self.interval.until
        if not (until and until.place and self.interval.league.server_dice and part.lineups_of(until.sheet)):
            return
        history = [
            entry for entry in self._history(self.pasts.after, until.place) if self.interval.holds(entry.position)
        ]
        played = [entry for entry in history if entry.kind == kinds.WINNINGS and not _is_walkover(entry)]
        if not played:
            return
        fixture = _match_of(played[-1])
        if any(entry.kind == kinds.CLOSED and _match_of(entry) == fixture for entry in history):
            return
        before, after = self._stakes(fixture, until.place, forgotten=True)
        if after.treasury < MISTAKES_FROM or (before.treasury >= MISTAKES_FROM and before.winnings is not None):
            return
        revision = self._fixture(fixture).report.revision
        if revision and risks_mistakes(self.team, revision.settlement):
            new = self._closing(fixture, after, None, forgotten=True)
            new.place, new.happened_at = until.place - 1, until.sheet.played_at
            yield fixture, Difference([], [new])

    def _closing(self, fixture: int, stake: _Stake, old: Entry | None, *, forgotten: bool) -> Entry:
        said = {"fixture": fixture, "treasury": stake.treasury, **({"forgotten": True} if forgotten else {})}
        if stake.winnings is None:
            return effect(self.team, kinds.CLOSED, 0, kinds.SequenceClosing.model_validate(said))
        try:
            mistake, dice = self._roll(fixture, stake.treasury, old)
        except NotRolled:
            return effect(self.team, kinds.TO_BE_ROLLED, 0, kinds.PendingRoll(question="mistake"))
        closing = kinds.SequenceClosing.model_validate(said | {"mishap": mistake.mishap, "winnings": stake.winnings})
        return effect(self.team, kinds.CLOSED, -mistake.loss, closing, throws=dice.throws)

    def _roll(self, fixture: int, treasury: int, old: Entry | None) -> tuple[Mistake, Dice]:
        """Use the entry's own dice if they are enough; else any that this roll has ever had, and then the server's."""
        with suppress(NotRolled):
            dice = Rerolled(TypedDice({}), old.throws if old else (), "")
            return expensive_mistake(self.team.edition, treasury, dice), dice
        match = self._fixture(fixture)
        ever = Entry.objects.filter(subject_type="team", subject_id=self.team.pk, kind=kinds.CLOSED)
        place = match.report.revision.settlement.place if match.report.revision else 0
        earlier = (entry for entry in ever if _match_of(entry) == fixture and entry.position >= (place or 0))
        asked = occasion(match, self.team, "mistakes")
        server = LeagueDice(match.league_id, asked, {}, may_roll=self.interval.may_roll, fixture_id=fixture)
        dice = Rerolled(server, [throw for entry in earlier for throw in entry.throws], "")
        return expensive_mistake(self.team.edition, treasury, dice), dice

    def _fixture(self, pk: int) -> Fixture:
        return self.interval.league.fixtures.with_reports().get(pk=pk)


def _match_of(entry: Entry) -> int:
    return kinds.REROLLED.read(entry).fixture


def _is_walkover(entry: Entry) -> bool:
    return kinds.WINNINGS.read(entry).how == "walkover"

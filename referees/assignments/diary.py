"""Gathers the coming matches of some referees, with their players' answers, in a few queries."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date

from django.db.models import Q
from django.utils.functional import cached_property

from leagues.models import Fixture, League, Side
from leagues.models.reports import EDITABLE
from referees.journal import Why
from referees.models import Absence, Commitment, Referee
from referees.queries import Posting, coming_reports

State = Commitment.State


@dataclass(frozen=True)
class Outing:
    """Ties a referee to a fixture that he has, or no longer has. `holder` has it now."""

    fixture: Fixture
    referee: Referee
    holder: Referee | None
    commitment: Commitment | None

    @property
    def is_under_way(self) -> bool:
        return self.fixture.report.started_at is not None

    @property
    def is_vacant(self) -> bool:
        """Whether the fixture waits for a commissioner to give it a referee."""
        report = self.fixture.report
        return self.holder is None and report.is_editable and not Posting.of(report, None).is_fixed

    @property
    def was_accepted(self) -> bool:
        return self.commitment is not None and self.commitment.state == State.ACCEPTED

    @property
    def is_accepted(self) -> bool:
        return self.commitment is not None and self.commitment.accepts(self.fixture.scheduled_at)

    @property
    def awaits_answer(self) -> bool:
        return not (self.is_accepted or self.is_under_way)


@dataclass
class Diary:
    """With `for_staff`, it also has every open fixture that a player has freed. `extra` fixtures are loaded too."""

    league: League
    corps: Mapping[int, Referee]
    referees: Collection[int]
    for_staff: bool = False
    extra: Collection[int] = ()

    @cached_property
    def _commitments(self) -> dict[tuple[int, int], Commitment]:
        is_open = Q(fixture__report__status__in=EDITABLE)
        wanted = Q(referee__in=self.referees) & (is_open | Q(state=State.RELIEVED, is_noted=False))
        if self.for_staff:
            wanted |= Q(referee__in=self.corps) & is_open & (Q(state=State.DECLINED) | Q(why=Why.OWN_TEAM))
        return {(row.fixture_id, row.referee_id): row for row in Commitment.objects.filter(wanted)}

    @cached_property
    def fixtures(self) -> dict[int, Fixture]:
        """Load the fixtures through their sides, the soonest first."""
        wanted = Q(fixture__in={*self.extra, *(fixture for fixture, _referee in self._commitments)})
        if self.referees:
            wanted |= Q(fixture__in=coming_reports(*self.referees).values("fixture"))
        joined = ("competitor", "fixture__round__season", "fixture__report__revision", "fixture__assignment")
        found: dict[int, Fixture] = {}
        for side in Side.objects.filter(wanted).select_related(*joined, "fixture__tie"):
            if side.fixture_id not in found:
                found[side.fixture_id] = side.fixture
                side.fixture.league, side.fixture.seats = self.league, []
            found[side.fixture_id].seats.append(side)
        return dict(sorted(found.items(), key=lambda pair: (self._day(pair[1]), pair[0])))

    def _day(self, fixture: Fixture) -> date:
        return (
            fixture.scheduled_at.astimezone(self.league.zone).date() if fixture.scheduled_at else fixture.round.deadline
        )

    @cached_property
    def _absences(self) -> list[Absence]:
        return list(Absence.objects.filter(referee__in=self.referees, last__gte=self.league.today()))

    def day_away(self, outing: Outing) -> date | None:
        """Give the day of a match, if its referee is away then."""
        day = self._day(outing.fixture)
        day = day if outing.fixture.scheduled_at else max(day, self.league.today())
        own = (absence for absence in self._absences if absence.referee_id == outing.referee.pk)
        return day if any(absence.first <= day <= absence.last for absence in own) else None

    def _holder(self, fixture: Fixture) -> Referee | None:
        assigned = fixture.assignment.referee_id if hasattr(fixture, "assignment") else None
        return Posting.of(fixture.report, assigned).referee(self.corps)

    def coming(self, referee: Referee) -> list[Outing]:
        return [
            Outing(fixture, referee, referee, self._commitments.get((pk, referee.pk)))
            for pk, fixture in self.fixtures.items()
            if fixture.report.is_editable and self._holder(fixture) == referee
        ]

    @cached_property
    def _former(self) -> list[tuple[Commitment, Outing]]:
        found = []
        for (pk, referee), commitment in self._commitments.items():
            if commitment.state != State.ACCEPTED and (fixture := self.fixtures.get(pk)):
                found.append((commitment, Outing(fixture, self.corps[referee], self._holder(fixture), commitment)))
        return sorted(found, key=lambda pair: self._day(pair[1].fixture))

    @property
    def declined(self) -> list[Outing]:
        return [outing for commitment, outing in self._former if commitment.state == State.DECLINED]

    @property
    def recused(self) -> list[Outing]:
        """List the matches that were lost because the referee's player coaches one of the teams, as he still does."""
        lost = (outing for commitment, outing in self._former if commitment.why == Why.OWN_TEAM)
        return [row for row in lost if any(team.coach_id == row.referee.player_id for team in row.fixture.competitors)]

    def lost(self, referee: Referee) -> list[Outing]:
        """List the matches taken from him that his player has not noted yet."""
        unread = (outing for row, outing in self._former if row.state == State.RELIEVED and not row.is_noted)
        return [outing for outing in unread if outing.referee == referee]

"""Reads a season's fixtures and the league's referees into the terms of `rules.board`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.functional import cached_property

from leagues.models import Fixture, League, Report, Round, Season, Side, Stage, Status
from leagues.models.fixtures import FixtureQuerySet
from leagues.models.reports import FORFEIT
from leagues.queries import in_full
from leagues.rules.knockout import FINAL, Slot
from leagues.seasons.table import Table
from referees.assignments.limits import officials
from referees.models import CorpsRules, Referee, catalogue_of
from referees.queries import POSTING_COLUMNS, Posting
from referees.rules.board import Bar, BoardSituation, Engagement, Stakes
from teams.models import Team

TOP_SHARE = 4  # The top of a table is its first quarter, and at least two teams.
COLUMNS = (
    *("pk", "stage", "scheduled_at", "round__number", "round__deadline", "tie__to_final", "tie__index"),
    *("assignment__pinned", "key_match"),
)


class SeasonBoard:
    """Holds a season's assignments. `only` reads just those rounds: enough for the hard limits, not the soft aims."""

    def __init__(
        self,
        league: League,
        season: Season,
        only: list[Round] | None = None,
        rules: CorpsRules | None = None,
        corps: Mapping[int, Referee] | None = None,
    ) -> None:
        self.league, self.season, self.only, self.rules = league, season, only, rules
        self.referees = league.referees.in_bulk() if corps is None else corps
        self._shown: dict[int, Fixture] = {}
        self._today = league.today()

    def show(self, fixtures: Iterable[Fixture]) -> None:
        """Take fixtures that are loaded already, so that `fixture` need not load them."""
        self._shown |= {fixture.pk: fixture for fixture in fixtures}

    def fixture(self, pk: int) -> Fixture:
        """Return a fixture for display. It is loaded with the rest of its round."""
        if pk not in self._shown:
            number = self.engagements[pk].round
            self.show(in_full(self.league, self._fixtures.filter(round__number=number).with_reports()))
        return self._shown[pk]

    @property
    def _fixtures(self) -> FixtureQuerySet:
        """Select the fixtures that need a referee: all but the cancelled and the forfeited."""
        fixtures = Fixture.objects.filter(round__season=self.season).uncancelled()
        forfeits = Report.objects.filter(status=Status.SETTLED, revision__outline__has_key=FORFEIT)
        fixtures = fixtures.exclude(Exists(forfeits.filter(fixture=OuterRef("pk"))))
        return fixtures.filter(round__in=self.only) if self.only else fixtures

    @cached_property
    def _rows(self) -> dict[int, Mapping[str, Any]]:
        """Read columns, not models: a season may have thousands of fixtures."""
        sides = Side.objects.filter(fixture=OuterRef("pk")).order_by().values("competitor")
        home, away = (Subquery(sides.filter(position=side)) for side in (0, 1))
        rows: QuerySet[Fixture, Any] = self._fixtures.values(*COLUMNS, home=home, away=away, **POSTING_COLUMNS)
        return {row["pk"]: row for row in rows}

    @cached_property
    def postings(self) -> dict[int, Posting]:
        return {pk: Posting.of_row(row) for pk, row in self._rows.items()}

    @cached_property
    def pinned(self) -> set[int]:
        return {pk for pk, row in self._rows.items() if row["assignment__pinned"]}

    @cached_property
    def marked(self) -> set[int]:
        return {pk for pk, row in self._rows.items() if row["key_match"]}

    @cached_property
    def _leaders(self) -> set[int]:
        groups = [] if self.only else Table(self.league, self.season).groups
        tops = (row for group in groups for row in group.rows if row.place <= max(len(group.rows) // TOP_SHARE, 2))
        return {row.entrant.competitor_id for row in tops if row.points > 0}

    @cached_property
    def _races(self) -> dict[int, str]:
        kin = {roster: race.key for race in catalogue_of(self.league).races.values() for roster in race.teams}
        return {pk: kin.get(race, "") for pk, race in Team.objects.filter(league=self.league).values_list("pk", "race")}

    def _stakes(self, row: Mapping[str, Any], teams: Sequence[int]) -> Stakes:
        if row["pk"] in self.marked or Slot(row["tie__to_final"], row["tie__index"]) == FINAL:
            return Stakes.GREAT
        if row["stage"] == Stage.KNOCK_OUT:
            return Stakes.KNOCK_OUT
        is_top = row["stage"] == Stage.LEAGUE and self._leaders.issuperset(teams)
        return Stakes.TOP_OF_THE_TABLE if is_top else Stakes.ORDINARY

    def _engagement(self, row: Mapping[str, Any]) -> Engagement:
        """A match that is under way, or whose draft names a referee, keeps him as if he were pinned."""
        posting, teams = self.postings[row["pk"]], (row["home"], row["away"])
        referee = posting.referee(self.referees)
        when = row["scheduled_at"]
        return Engagement(
            row["pk"],
            row["round__number"],
            timezone.localdate(when, self.league.zone) if when else max(row["round__deadline"], self._today),
            teams,
            () if self.only else tuple(self._races[team] for team in teams),
            self._stakes(row, teams),
            referee.pk if referee else None,
            pinned=row["pk"] in self.pinned or posting.is_started or posting.drafted is not None,
            fixed=posting.is_fixed,
        )

    @cached_property
    def engagements(self) -> dict[int, Engagement]:
        return {pk: self._engagement(row) for pk, row in self._rows.items()}

    @cached_property
    def situation(self) -> BoardSituation:
        corps = officials(self.league, self.referees)
        rules = self.rules or CorpsRules.objects.get(league=self.league)
        return BoardSituation(corps, tuple(self.engagements.values()), rules.weights, rules.per_round)

    def bar(self, referee: int, fixture: int, *leaving: int) -> Bar | None:
        """Say what keeps a referee from this fixture, once he has left those others."""
        others = self.situation.workload(*(self.engagements[pk] for pk in (fixture, *leaving)))
        return self.situation.bar(self.situation.officials[referee], self.engagements[fixture], others)

    @cached_property
    def clashes(self) -> dict[int, Bar]:
        """Find the assignments that a later change has put past a hard limit, by fixture."""
        workload = self.situation.workload()
        found = {}
        for engagement in self.situation.fixtures:
            if engagement.referee is not None and not engagement.fixed:
                workload.add(engagement, engagement.referee, -1)
                if bar := self.situation.bar(self.situation.officials[engagement.referee], engagement, workload):
                    found[engagement.key] = bar
                workload.add(engagement, engagement.referee)
        return found

"""A season's fixtures and the league's referees, read into the terms of `rules.board`."""

import hashlib
from collections import defaultdict
from functools import cached_property

from leagues.drafts import Sheet
from leagues.models import Fixture, League, Round, Season, Stage, Status
from leagues.table import Table
from referees import sheet
from referees.models import Absence, Assignment, CorpsRules, Interest, KeyMatch, Referee
from referees.rules.board import Bar, Engagement, Official, Situation, Stakes
from referees.rules.catalogue import RACES
from teams.models import Team

TOP_SHARE = 4  # The top of a table is its first quarter, and at least two teams.
KIN = {roster: race.key for race in RACES.values() for roster in race.teams}


def _gone(referee: Referee) -> Bar | None:
    if referee.is_active:
        return None
    return Bar.DEAD if referee.dead else Bar.STRUCK_OFF


class Board:
    """With `only`, it reads those rounds alone: enough for the hard limits, and not for the soft aims."""

    def __init__(self, league: League, season: Season, only: list[Round] | None = None) -> None:
        self.league, self.season, self.only = league, season, only

    @cached_property
    def referees(self) -> dict[int, Referee]:
        return {each.pk: each for each in self.league.referees.all()}

    @cached_property
    def fixtures(self) -> dict[int, Fixture]:
        """Without those that nobody will referee: the cancelled and the forfeited."""
        fixtures = self.league.fixtures.filter(round__season=self.season).uncancelled()
        fixtures = fixtures.filter(round__in=self.only) if self.only else fixtures
        found = fixtures.with_details()
        return {each.pk: each for each in found if not (each.report.filed and each.report.filed.is_forfeit)}

    @cached_property
    def assignments(self) -> dict[int, Assignment]:
        return {each.fixture_id: each for each in Assignment.objects.filter(fixture__round__season=self.season)}

    @cached_property
    def marked(self) -> set[int]:
        return set(KeyMatch.objects.filter(fixture__round__season=self.season).values_list("fixture", flat=True))

    @cached_property
    def _leaders(self) -> set[int]:
        groups = [] if self.only else Table(self.league, self.season).groups
        tops = (row for each in groups for row in each.rows if row.place <= max(len(each.rows) // TOP_SHARE, 2))
        return {row.entrant.competitor_id for row in tops if row.points > 0}

    @cached_property
    def _races(self) -> dict[int, str]:
        return {pk: KIN.get(race, "") for pk, race in Team.objects.filter(league=self.league).values_list("pk", "race")}

    def _stakes(self, fixture: Fixture) -> Stakes:
        if fixture.pk in self.marked or (hasattr(fixture, "tie") and fixture.tie.is_final):
            return Stakes.GREAT
        if fixture.stage == Stage.KNOCK_OUT:
            return Stakes.KNOCK_OUT
        is_top = fixture.stage == Stage.LEAGUE and all(each.pk in self._leaders for each in fixture.competitors)
        return Stakes.TOP_OF_THE_TABLE if is_top else Stakes.ORDINARY

    def _engagement(self, fixture: Fixture) -> Engagement:
        """A match under way keeps its referee, as if he were pinned."""
        report, assignment = fixture.report, self.assignments.get(fixture.pk)
        referee = assignment.referee_id if assignment else None
        if report.filed:
            filed = sheet.read(Sheet.of(report.filed))
            referee = filed.referee if filed else None
        teams = tuple(each.pk for each in fixture.competitors)
        return Engagement(
            fixture.pk,
            fixture.round.number,
            fixture.day,
            teams,
            tuple(self._races[each] for each in teams),
            self._stakes(fixture),
            referee,
            pinned=bool(assignment and (assignment.pinned or (report.status == Status.DRAFT and report.started_at))),
            fixed=bool(report.filed),
        )

    @cached_property
    def engagements(self) -> dict[int, Engagement]:
        return {pk: self._engagement(fixture) for pk, fixture in self.fixtures.items()}

    @cached_property
    def situation(self) -> Situation:
        away, interests = defaultdict(list), defaultdict(set)
        for pk, first, last in Absence.objects.filter(referee__league=self.league).values_list(
            "referee", "first", "last"
        ):
            away[pk].append((first, last))
        for pk, team in Interest.objects.filter(referee__league=self.league).values_list("referee", "competitor"):
            interests[pk].add(team)
        officials = {
            pk: Official(pk, each.race_key, each.level, _gone(each), tuple(away[pk]), frozenset(interests[pk]))
            for pk, each in sorted(self.referees.items())
        }
        rules = CorpsRules.objects.get(league=self.league)
        return Situation(officials, tuple(self.engagements.values()), rules.weights, rules.per_round)

    def bar(self, referee: int, fixture: int, *leaving: int) -> Bar | None:
        """What keeps him from this fixture, once he has left those others."""
        situation, engagements = self.situation, self.engagements
        others = situation.workload(*(engagements[each] for each in (fixture, *leaving)))
        return situation.bar(situation.officials[referee], engagements[fixture], others)

    @cached_property
    def clashes(self) -> dict[int, Bar]:
        """The assignments that a later change has put past a hard limit, by fixture."""
        situation, workload, found = self.situation, self.situation.workload(), {}
        for each in situation.fixtures:
            if each.referee is not None and not each.fixed:
                workload.add(each, each.referee, -1)
                if bar := situation.bar(situation.officials[each.referee], each, workload):
                    found[each.key] = bar
                workload.add(each, each.referee)
        return found


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]

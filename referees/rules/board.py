"""Says who may referee a fixture (the hard limits), and what speaks for or against each who may (the soft aims)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum, StrEnum


class Bar(StrEnum):
    DEAD = "dead"
    STRUCK_OFF = "struck-off"
    OWN_TEAM = "own-team"
    DECLINED = "declined"
    AWAY = "away"
    INTEREST = "interest"
    BUSY = "busy"


class Stakes(IntEnum):
    ORDINARY = 0
    TOP_OF_THE_TABLE = 1
    KNOCK_OUT = 2
    GREAT = 3  # A final, or a match that the commissioner has marked.


@dataclass(frozen=True)
class Official:
    key: int
    race: str = ""
    level: int = 0
    gone: Bar | None = None
    away: tuple[tuple[date, date], ...] = ()  # First and last days.
    interests: frozenset[int] = frozenset()  # The teams with which he has declared a conflict.
    own_teams: frozenset[int] = frozenset()  # Those that his player coaches.
    declined: frozenset[int] = frozenset()  # Fixtures.

    def bar(self, fixture: "Engagement") -> Bar | None:
        """Return what keeps him from this fixture, whatever other matches he has."""
        if self.gone:
            return self.gone
        if not self.own_teams.isdisjoint(fixture.teams):
            return Bar.OWN_TEAM
        if fixture.key in self.declined:
            return Bar.DECLINED
        if any(first <= fixture.day <= last for first, last in self.away):
            return Bar.AWAY
        return None if self.interests.isdisjoint(fixture.teams) else Bar.INTEREST


@dataclass(frozen=True)
class Engagement:
    """Stands for a fixture to referee. One that is `fixed` has that referee, or none, by its report."""

    key: int
    round: int
    day: date  # Until it has a date, its round's deadline, or today if that has passed.
    teams: tuple[int, ...]
    races: tuple[str, ...] = ()  # The referees' races of which its teams are.
    stakes: Stakes = Stakes.ORDINARY
    referee: int | None = None
    pinned: bool = False
    fixed: bool = False


@dataclass(frozen=True)
class Weights:
    """Weighs each soft aim: per match that he has, time he has had a team, team of his race, or level."""

    workload: int = 5
    variety: int = 5
    race: int = 5
    seniority: int = 5


# At equal weights, having had a team counts as one more match, own race as two, and in a final a level as 1.5 less.
PER_MATCH, PER_REPEAT, PER_KIN, PER_LEVEL = 2, 2, 4, 1


@dataclass
class Workload:
    matches: Counter[int] = field(default_factory=Counter)
    in_round: Counter[tuple[int, int]] = field(default_factory=Counter)  # By round and referee.
    with_team: dict[int, Counter[int]] = field(default_factory=dict)  # By team, then referee.

    def add(self, fixture: Engagement, referee: int | None, times: int = 1) -> None:
        if referee is not None:
            self.matches[referee] += times
            self.in_round[fixture.round, referee] += times
            for team in fixture.teams:
                self.with_team.setdefault(team, Counter())[referee] += times

    def times(self, referee: int, team: int) -> int:
        return self.with_team.get(team, Counter())[referee]


@dataclass(frozen=True)
class BoardSituation:
    """Holds all that a proposal depends on. If `per_round` is None, a referee may take any number of matches."""

    officials: Mapping[int, Official]
    fixtures: tuple[Engagement, ...]
    weights: Weights = Weights()
    per_round: int | None = 1

    def workload(self, *without: Engagement) -> Workload:
        workload = Workload()
        left_out = {fixture.key for fixture in without}
        for fixture in self.fixtures:
            if fixture.key not in left_out:
                workload.add(fixture, fixture.referee)
        return workload

    def bar(self, official: Official, fixture: Engagement, others: Workload) -> Bar | None:
        """Return the hard limit that keeps him from this fixture, if any. `others` is the workload without it."""
        if bar := official.bar(fixture):
            return bar
        if self.per_round is not None and others.in_round[fixture.round, official.key] >= self.per_round:
            return Bar.BUSY
        return None


@dataclass(frozen=True)
class Merits:
    matches: int
    times: tuple[int, ...]  # With each team.
    kin: int
    level: int
    stakes: Stakes

    @classmethod
    def of(cls, official: Official, fixture: Engagement, others: Workload) -> "Merits":
        times = tuple(others.times(official.key, team) for team in fixture.teams)
        kin = fixture.races.count(official.race)
        return cls(others.matches[official.key], times, kin, official.level, fixture.stakes)

    def cost(self, weights: Weights) -> int:
        """Price this pick. Stakes only lower the price, so that lesser matches go without if referees are few."""
        return (
            weights.workload * PER_MATCH * self.matches
            + weights.variety * PER_REPEAT * sum(self.times)
            + weights.race * PER_KIN * self.kin
            - weights.seniority * PER_LEVEL * self.stakes * (self.level + 1)
        )

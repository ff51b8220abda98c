"""A referee's matches and sendings-off, team by team."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from leagues.models import Competitor
from ledger.models import Entry
from referees import records
from referees.models import Referee
from teams.models import Player

FEW_MATCHES = 10  # Below this, a difference between two teams says little.


@dataclass(frozen=True)
class WithTeam:
    team: Competitor
    matches: int
    send_offs: int
    opponents_sent_off: int
    unattributed: int  # In its matches: they may have been on either side.
    is_declared: bool

    @property
    def rate(self) -> float | None:
        return None if self.unattributed else self.send_offs / self.matches


@dataclass(frozen=True)
class Fairness:
    """A sending-off in a bare score, or of a player who is not on the roster, is `unattributed`."""

    teams: list[WithTeam]
    matches: int
    send_offs: int
    unattributed: int

    @property
    def rate(self) -> float:
        """For one team in one match."""
        return self.send_offs / sum(each.matches for each in self.teams)

    @property
    def is_thin(self) -> bool:
        return any(each.matches < FEW_MATCHES for each in self.teams)


def fairness(referee: Referee, entries: Sequence[Entry]) -> Fairness:
    """From his standing entries, loaded with their fixtures."""
    fixtures = [each.revision.fixture for each in entries if each.kind == records.OFFICIATED and each.revision]
    calls = [
        (each.revision.fixture_id, each.data) for each in entries if each.kind == records.SEND_OFF and each.revision
    ]
    named = [(fixture, data["mentions"][1]) for fixture, data in calls if "mentions" in data]
    team_of = dict(Player.objects.filter(pk__in={player for _fixture, player in named}).values_list("pk", "team"))
    against, in_match = Counter(team_of[player] for _fixture, player in named), Counter(each for each, _player in named)
    every, declared = (
        Counter(each for each, _data in calls),
        set(referee.interests.values_list("competitor", flat=True)),
    )
    matches, seen, unknown = Counter[Competitor](), Counter[Competitor](), Counter[Competitor]()
    for fixture in fixtures:
        matches.update(fixture.competitors)
        seen.update(dict.fromkeys(fixture.competitors, in_match[fixture.pk]))
        unknown.update(dict.fromkeys(fixture.competitors, every[fixture.pk] - in_match[fixture.pk]))
    teams = [
        WithTeam(team, count, against[team.pk], seen[team] - against[team.pk], unknown[team], team.pk in declared)
        for team, count in matches.items()
    ]
    teams.sort(key=lambda each: (-each.matches, each.team.name))
    return Fairness(teams, len(fixtures), len(calls), len(calls) - len(named))

"""A referee's matches and sendings-off, team by team."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from leagues.models import Competitor
from ledger.models import Entry
from referees import records
from teams.models import Player

FEW_MATCHES = 10  # Below this, a difference between two teams says little.


@dataclass(frozen=True)
class WithTeam:
    team: Competitor
    matches: int
    send_offs: int
    opponents_sent_off: int

    @property
    def rate(self) -> float:
        return self.send_offs / self.matches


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
        return (self.send_offs - self.unattributed) / sum(each.matches for each in self.teams)

    @property
    def is_thin(self) -> bool:
        return any(each.matches < FEW_MATCHES for each in self.teams)


def fairness(entries: Sequence[Entry]) -> Fairness:
    """From his standing entries, loaded with their fixtures."""
    fixtures = [each.revision.fixture for each in entries if each.kind == records.OFFICIATED and each.revision]
    calls = [
        (each.revision.fixture_id, each.data) for each in entries if each.kind == records.SEND_OFF and each.revision
    ]
    named = [(fixture, data["mentions"][1]) for fixture, data in calls if "mentions" in data]
    team_of = dict(Player.objects.filter(pk__in={player for _fixture, player in named}).values_list("pk", "team"))
    against, in_match = Counter(team_of[player] for _fixture, player in named), Counter(each for each, _player in named)
    matches, seen = Counter[Competitor](), Counter[Competitor]()
    for fixture in fixtures:
        matches.update(fixture.competitors)
        seen.update(dict.fromkeys(fixture.competitors, in_match[fixture.pk]))
    teams = [WithTeam(team, count, against[team.pk], seen[team] - against[team.pk]) for team, count in matches.items()]
    teams.sort(key=lambda each: (-each.matches, each.team.name))
    return Fairness(teams, len(fixtures), len(calls), len(calls) - len(named))

"""Counts a referee's matches and sendings-off, team by team."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from leagues.models import Competitor, League
from referees.display.career import Deed, matches
from referees.entries import kinds
from referees.models import Referee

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
        """Return his average sendings-off for one team in one match."""
        return self.send_offs / sum(row.matches for row in self.teams)

    @property
    def is_thin(self) -> bool:
        return any(row.matches < FEW_MATCHES for row in self.teams)


def fairness(
    league: League, referee: Referee, deeds: Sequence[Deed], teams: Mapping[int, Competitor] | None = None
) -> Fairness:
    officiated = matches(deeds)
    teams = teams or league.competitors.in_bulk()
    calls = [deed for deed in deeds if deed.kind == kinds.SEND_OFF and deed.match]
    named = [call for call in calls if call.team]
    against, in_match = Counter(call.team for call in named), Counter(call.match for call in named)
    every = Counter(call.match for call in calls)
    declared = set(referee.interests.values_list("competitor", flat=True))
    played, seen, unknown = Counter[int](), Counter[int](), Counter[int]()
    for deed in officiated:
        for team in (deed.home, deed.away):
            played[team] += 1
            seen[team] += in_match[deed.match]
            unknown[team] += every[deed.match] - in_match[deed.match]
    rows = [
        WithTeam(teams[pk], count, against[pk], seen[pk] - against[pk], unknown[pk], pk in declared)
        for pk, count in played.items()
    ]
    rows.sort(key=lambda row: (-row.matches, row.team.name))
    return Fairness(rows, len(officiated), len(calls), len(calls) - len(named))

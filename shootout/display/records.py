"""A league's shootouts, with its best Attackers and Sweepers."""

from collections import Counter
from dataclasses import dataclass

from leagues.models import Competitor, Fixture, League, Season, Status
from leagues.models.reports import DECIDER, WINNER
from shootout.entries import ATTACKED, SWEPT, TOUCHDOWN, Tally, tallies
from shootout.report.sheet import PART
from teams.display.careers import BOARD_LENGTH
from teams.models import Player


@dataclass(frozen=True)
class Boards:
    fixtures: list[Fixture]  # The latest first.
    teams: list[tuple[Competitor, int, int]]  # Won, lost.
    attackers: list[tuple[Player, Tally]]
    sweepers: list[tuple[Player, Tally]]


def boards(league: League, season: Season | None) -> Boards:
    decided = league.fixtures.filter(report__status=Status.SETTLED, **{f"report__revision__outline__{DECIDER}": PART})
    decided = decided.filter(round__season=season) if season else decided
    fixtures = list(decided.with_details().order_by("-report__revision__played_at"))
    results = Counter(
        (team, side == fixture.report.revision.parts[WINNER])
        for fixture in fixtures
        for side, team in enumerate(fixture.competitors)
        if fixture.report.revision
    )
    teams = [(team, results[team, True], results[team, False]) for team in {team for team, _won in results}]
    entries = league.entries.standing().filter(kind__in=[TOUCHDOWN, ATTACKED, SWEPT], revision__fixture__in=decided)
    best = [
        sorted(by_player.items(), key=lambda row: (-row[1].won, -row[1].touchdowns, row[1].attempts, row[0]))[
            :BOARD_LENGTH
        ]
        for by_player in tallies(entries).values()
    ]
    players = Player.objects.select_related("team").in_bulk([pk for rows in best for pk, _tally in rows])
    attackers, sweepers = ([(players[pk], tally) for pk, tally in rows] for rows in best)
    return Boards(fixtures, sorted(teams, key=lambda row: (-row[1], row[2], row[0].name)), attackers, sweepers)

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from leagues.models import Competitor, Fixture, League, Season, Status
from leagues.models.reports import DECIDER, WINNER
from ledger.kinds import Kind, Payload
from ledger.models import Entry
from shootout.report.sheet import PART
from teams.models import Player

BOARD_LENGTH = 10


class AttemptsWon(Payload):
    won: int
    attempts: int


TOUCHDOWN = "shootout.touchdown"  # Its data is written by `teams.settlement.players.earn`.
ATTACKED = Kind("shootout.attacked", AttemptsWon)
SWEPT = Kind("shootout.swept", AttemptsWon)


@dataclass
class Tally:
    won: int = 0
    attempts: int = 0
    touchdowns: int = 0

    def __str__(self) -> str:
        return f"{self.won}/{self.attempts}"


def tallies(entries: Iterable[Entry]) -> dict[str, dict[int, Tally]]:
    """Add up the entries by kind (as Attacker, as Sweeper), then by player."""
    found: dict[str, dict[int, Tally]] = {ATTACKED: defaultdict(Tally), SWEPT: defaultdict(Tally)}
    for entry in entries:
        if entry.kind == TOUCHDOWN:
            found[ATTACKED][entry.subject_id].touchdowns += 1
        elif entry.kind in found:
            tally = found[entry.kind][entry.subject_id]
            played = ATTACKED.read(entry)
            tally.won += played.won
            tally.attempts += played.attempts
    return found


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

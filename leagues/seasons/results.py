"""The entries behind a season's table and honours."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from leagues.models import Entrant, Stage
from leagues.reports.match import Match
from leagues.reports.sheets import Sheet
from leagues.rules.scoring import Bonus, Scoring
from leagues.rules.standings import FORFEITS, WON, Outcome
from ledger.kinds import Kind, Payload
from ledger.models import Entry
from ledger.posting import effect

TABLE_STEP = "table"  # Every game's settlement has this one.


class MatchResult(Payload):
    """One side's result, measured against the best of the other sides."""

    outcome: Outcome
    scored: int
    conceded: int
    tallies: dict[str, int]  # The game's own columns.
    stage: str = Stage.LEAGUE
    forfeit: bool = False
    decider: str = ""  # The key of the showdown that decided a level match.
    scoreless: bool = False
    bonuses: tuple[Bonus, ...] = ()

    @property
    def counts(self) -> bool:
        """Whether it belongs in the table."""
        return self.stage == Stage.LEAGUE

    @property
    def is_absence(self) -> bool:
        return self.forfeit and self.outcome is Outcome.LOSS

    @property
    def figures(self) -> dict[str, int]:
        """What tie-breaks and bonuses look at."""
        score = {"scored": self.scored, "conceded": self.conceded, "difference": self.scored - self.conceded}
        return {**self.tallies, **score, WON: self.outcome is Outcome.WIN, FORFEITS: self.is_absence}


class InRound(Payload):
    round: int


class Award(Payload):
    honour: str  # A place on the podium, `terms.TOP`, or the key of a column.
    division: str = ""


RESULT = Kind("table.result", MatchResult)
BYE = Kind("table.bye", InRound)
ADJUSTED = Kind("table.adjusted", InRound)
HONOUR = Kind("table.honour", Award)


@dataclass
class EntrantTotals:
    points: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0
    tallies: dict[str, int] = field(default_factory=dict)


def tally(entries: Sequence[Entry]) -> EntrantTotals:
    results = [result for entry in entries if entry.kind == RESULT and (result := RESULT.read(entry)).counts]
    outcomes = Counter(result.outcome for result in results)
    return EntrantTotals(
        points=sum(entry.amount for entry in entries),
        won=outcomes[Outcome.WIN],
        drawn=outcomes[Outcome.DRAW],
        lost=outcomes[Outcome.LOSS],
        scored=sum(result.scored for result in results),
        conceded=sum(result.conceded for result in results),
        tallies=dict(sum((Counter(result.tallies) for result in results), Counter[str]())),
    )


def worth(scoring: Scoring, result: MatchResult) -> tuple[int, MatchResult]:
    """Give a result its points, and the bonuses among them. A forfeit earns no bonus."""
    result = MatchResult(**result.model_dump(exclude_unset=True, exclude={"bonuses"}))
    if not result.counts:
        return 0, result
    if result.forfeit:
        return scoring.forfeit if result.is_absence else scoring.win, result
    if bonuses := tuple(scoring.earned(result.figures)):
        result = result.model_copy(update={"bonuses": bonuses})
    return scoring.for_outcome(result.outcome, result.decider) + sum(bonus.points for bonus in bonuses), result


def results(match: Match, tallies: Sequence[Mapping[str, int]]) -> Iterator[Entry]:
    fixture = match.fixture
    entered = fixture.round.season.entrants.filter(competitor__in=fixture.competitors).select_related("competitor")
    entrants = {entrant.competitor_id: entrant for entrant in entered}
    return results_of(
        match.sheet, fixture.stage, [entrants[competitor.pk] for competitor in fixture.competitors], tallies
    )


def results_of(
    sheet: Sheet, stage: str, entrants: Sequence[Entrant], tallies: Sequence[Mapping[str, int]]
) -> Iterator[Entry]:
    score = sheet.score
    unusual = {
        "stage": stage != Stage.LEAGUE and str(stage),
        "forfeit": bool(sheet.forfeit),
        "decider": sheet.decider,
        "scoreless": sheet.is_scoreless,
    }
    given: dict[str, Any] = {name: value for name, value in unusual.items() if value}
    for side, entrant in enumerate(entrants):
        conceded = max(score[:side] + score[side + 1 :])
        result = MatchResult(
            outcome=sheet.outcome(side), scored=score[side], conceded=conceded, tallies=dict(tallies[side]), **given
        )
        yield effect(entrant, RESULT, *worth(entrant.season.scoring, result))

"""The entries behind a season's table and honours."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from leagues.models import Entrant, Stage
from leagues.reports.match import Match
from leagues.reports.sheets import Sheet
from leagues.rules.scoring import Scoring
from leagues.rules.standings import FORFEITS, WON, Outcome
from ledger.models import Entry
from ledger.posting import effect

TABLE_STEP = "table"  # Every game's settlement has this one.
RESULT, BYE, ADJUSTED, HONOUR = "table.result", "table.bye", "table.adjusted", "table.honour"


@dataclass
class Record:
    points: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0
    tallies: dict[str, int] = field(default_factory=dict)


def counts(result: Mapping[str, Any]) -> bool:
    """Whether a result belongs in the table. Only those that do not have a stage."""
    return "stage" not in result


def tally(entries: Sequence[Entry]) -> Record:
    results = [entry.data for entry in entries if entry.kind == RESULT and counts(entry.data)]
    outcomes = Counter(result["outcome"] for result in results)
    tallies = sum((Counter(result["tallies"]) for result in results), Counter[str]())
    return Record(
        points=sum(entry.amount for entry in entries),
        won=outcomes[Outcome.WIN],
        drawn=outcomes[Outcome.DRAW],
        lost=outcomes[Outcome.LOSS],
        scored=sum(result["scored"] for result in results),
        conceded=sum(result["conceded"] for result in results),
        tallies=dict(tallies),
    )


def is_absence(result: Mapping[str, Any]) -> bool:
    return "forfeit" in result and result["outcome"] == Outcome.LOSS


def figures_of(result: Mapping[str, Any]) -> dict[str, int]:
    scored, conceded = result["scored"], result["conceded"]
    own = {"scored": scored, "conceded": conceded, "difference": scored - conceded}
    return {**result["tallies"], **own, WON: result["outcome"] == Outcome.WIN, FORFEITS: is_absence(result)}


def worth(scoring: Scoring, result: Mapping[str, Any]) -> tuple[int, dict[str, Any]]:
    """A result's points, and its data with the bonuses among them. A forfeit earns no bonus."""
    data = {key: value for key, value in result.items() if key != "bonuses"}
    if not counts(result):
        return 0, data
    if "forfeit" in result:
        return scoring.forfeit if is_absence(result) else scoring.win, data
    if bonuses := scoring.earned(figures_of(result)):
        data["bonuses"] = [asdict(each) | {"test": each.test.value} for each in bonuses]
    points = scoring.for_outcome(Outcome(result["outcome"]), result.get("decider", ""))
    return points + sum(each.points for each in bonuses), data


def _entered(season: int, competitors: list[int]) -> list[Entrant]:
    return list(
        Entrant.objects.filter(season=season, competitor__in=competitors).select_related("season", "competitor")
    )


def results(match: Match, tallies: Sequence[Mapping[str, int]]) -> Iterator[Entry]:
    fixture = match.fixture
    entered = _entered(fixture.round.season_id, [each.pk for each in fixture.competitors])
    entrants = {each.competitor_id: each for each in entered}
    return results_of(match.sheet, fixture.stage, [entrants[each.pk] for each in fixture.competitors], tallies)


def results_of(
    sheet: Sheet, stage: str, entrants: Sequence[Entrant], tallies: Sequence[Mapping[str, int]]
) -> Iterator[Entry]:
    """Each side's result, measured against the best of the others."""
    score = sheet.score
    for side, entrant in enumerate(entrants):
        result: dict[str, Any] = {
            "outcome": sheet.outcome(side).value,
            "scored": score[side],
            "conceded": max(score[:side] + score[side + 1 :]),
            "tallies": dict(tallies[side]),
        }
        result |= {} if stage == Stage.LEAGUE else {"stage": str(stage)}
        result |= {"forfeit": True} if sheet.forfeit else {}
        result |= {"decider": sheet.decider} if sheet.decider else {}
        result |= {"scoreless": True} if sheet.is_scoreless else {}
        points, data = worth(entrant.season.scoring, result)
        yield effect(entrant, RESULT, points, **data)

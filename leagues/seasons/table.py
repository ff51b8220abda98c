"""A season's tables: their order, what split the teams that are level, their form and their places over time."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.functional import cached_property

from leagues.conflicts.outlook import Change
from leagues.games import Column
from leagues.models import Division, Entrant, Format, League, Season
from leagues.plugins import settlement_of
from leagues.queries import entrants_of
from leagues.rules.standings import Line, Metric, Outcome, Placed, Result, order, table_metrics
from leagues.seasons.results import ADJUSTED, BYE, HONOUR, RESULT, MatchResult
from leagues.seasons.terms import figure_labels
from ledger.models import Entry

FORM = 5  # Matches.


@dataclass
class Credit:
    """An entry about an entrant, cut down to what a table reads."""

    entry: int | None
    entrant: int
    kind: str
    amount: int
    data: dict[str, Any]
    when: datetime
    fixture: int | None
    round: int | None

    @cached_property
    def result(self) -> MatchResult | None:
        return RESULT.read(self) if self.kind == RESULT else None

    @property
    def counts(self) -> bool:
        return self.result.counts if self.result else self.kind != HONOUR


@dataclass(frozen=True)
class Standing:
    place: int
    entrant: Entrant
    figures: list[tuple[Column, int]]
    ahead_on: str = ""  # In words: the tie-break that puts it above the next team.
    form: list[MatchResult] = field(default_factory=list)
    extras: Counter[str] = field(default_factory=Counter)  # Points from byes, bonuses and adjustments.
    points: int = 0
    showdowns: list[tuple[str, int, int]] = field(default_factory=list)  # Of each kind played: name, won, lost.


@dataclass(frozen=True)
class Group:
    division: Division | None
    rows: list[Standing]


def _credit_rows(entrants: list[int]) -> list[Any]:
    entries = Entry.objects.standing().filter(subject_type="entrant", subject_id__in=entrants)
    columns = ("pk", "subject_id", "kind", "amount", "data", "happened_at")
    return list(entries.values_list(*columns, "revision__fixture", "revision__fixture__round__number"))


def tie_breaks_of(league: League, season: Season) -> list[str]:
    chosen = season.scoring.tie_breaks
    return list(settlement_of(league).tie_breaks(league) if chosen is None else chosen)


class Table:
    """A season's table as the ledger has it, or as a change not applied yet would leave it."""

    def __init__(self, league: League, season: Season, change: Change | None = None) -> None:
        self.league, self.season, self.change = league, season, change

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {entrant.pk: entrant for entrant in entrants_of(self.season)}

    @cached_property
    def credits(self) -> list[Credit]:
        """The entries about its entrants, in the order of play."""
        found = [Credit(*row) for row in _credit_rows(list(self.entrants))]
        if change := self.change:
            gone, where = (
                {entry.pk for entry in change.difference.gone},
                (change.fixture.pk, change.fixture.round.number),
            )
            found = [credit for credit in found if credit.entry not in gone] + [
                Credit(None, entry.subject_id, entry.kind, entry.amount, entry.data, entry.happened_at, *where)
                for entry in change.difference.new
                if entry.subject_type == "entrant"
            ]
        return sorted(found, key=lambda credit: credit.when)

    @cached_property
    def by_fixture(self) -> dict[int, list[Credit]]:
        found = defaultdict(list)
        for credit in self.credits:
            if credit.fixture:
                found[credit.fixture].append(credit)
        return dict(found)

    def results_in(self, fixture: int | None) -> dict[int, MatchResult]:
        """Return a fixture's results, by entrant."""
        return {credit.entrant: credit.result for credit in self.by_fixture.get(fixture or 0, ()) if credit.result}

    @cached_property
    def tie_breaks(self) -> list[str]:
        return tie_breaks_of(self.league, self.season)

    @cached_property
    def labels(self) -> dict[str, str]:
        return figure_labels(self.league.game)

    @cached_property
    def divisions(self) -> dict[Division | None, list[Entrant]]:
        found: dict[Division | None, list[Entrant]] = defaultdict(list)
        for entrant in sorted(self.entrants.values(), key=lambda entrant: entrant.division_id or 0):
            found[entrant.division].append(entrant)
        return dict(found)

    def _blank(self) -> tuple[dict[int, Line], list[Metric[Line]]]:
        lines = {pk: Line(pk, entrant.withdrawn) for pk, entrant in self.entrants.items()}
        fewest = [column.key for column in self.league.game.columns if column.fewer_is_better]
        return lines, table_metrics(lines, self.tie_breaks, fewest)

    @cached_property
    def _results(self) -> list[tuple[Credit, Result]]:
        """What counts, in the order of play."""
        results = []
        for credit in (credit for credit in self.credits if credit.counts):
            sides = self.by_fixture.get(credit.fixture or 0, ())
            opponents = [other.entrant for other in sides if other.entrant != credit.entrant]
            figures = credit.result.figures if credit.result else {}
            results.append((credit, Result(credit.amount, figures, opponents)))
        return results

    @cached_property
    def groups(self) -> list[Group]:
        lines, metrics = self._blank()
        own: dict[int, list[Credit]] = defaultdict(list)
        for credit, result in self._results:
            lines[credit.entrant].add(result)
            own[credit.entrant].append(credit)
        return [
            Group(
                division,
                [
                    self._row(placed, own[placed.row.key])
                    for placed in order([lines[entrant.pk] for entrant in entrants], metrics)
                ],
            )
            for division, entrants in self.divisions.items()
        ]

    def _row(self, placed: Placed[Line], credits: list[Credit]) -> Standing:
        line, game = placed.row, self.league.game
        results = [credit.result for credit in credits if credit.result]
        extras = Counter(
            byes=sum(credit.amount for credit in credits if credit.kind == BYE),
            adjusted=sum(credit.amount for credit in credits if credit.kind == ADJUSTED),
            bonuses=sum(bonus.points for result in results for bonus in result.bonuses),
        )
        decided = Counter((result.decider, result.outcome) for result in results if result.decider)
        records = (
            (str(showdown.label), decided[key, Outcome.WIN], decided[key, Outcome.LOSS])
            for key, showdown in game.showdowns.items()
        )
        return Standing(
            placed.place,
            self.entrants[line.key],
            [(column, line.figures[column.key]) for column in game.columns],
            self.labels.get(placed.ahead_on, ""),
            results[-FORM:],
            extras,
            line.points,
            [(name, won, lost) for name, won, lost in records if won or lost],
        )

    @property
    def rows(self) -> list[Standing]:
        return [row for group in self.groups for row in group.rows]

    def _step(self, credit: Credit) -> int | date:
        if self.season.format == Format.OPEN:
            day = timezone.localdate(credit.when, self.league.zone)
            return day - timedelta(days=day.weekday())
        return credit.round or BYE.read(credit).round

    def places_over_time(self) -> Iterator[tuple[int | date, dict[int, int]]]:
        """Each entrant's place after every round that has a result; in open play, after every week from Monday."""
        lines, metrics = self._blank()
        steps: dict[int | date, list[tuple[Credit, Result]]] = defaultdict(list)
        for credit, result in self._results:
            steps[self._step(credit)].append((credit, result))
        for step in sorted(steps):
            for credit, result in steps[step]:
                lines[credit.entrant].add(result)
            tables = (
                order([lines[entrant.pk] for entrant in entrants], metrics) for entrants in self.divisions.values()
            )
            yield step, {standing.row.key: standing.place for placed in tables for standing in placed}


def standings(league: League, season: Season) -> list[Standing]:
    """List a season's standings, one division after the other."""
    return Table(league, season).rows

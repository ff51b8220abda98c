"""Finds assignments that a later change has put past a hard limit: a new date, an absence, a declared conflict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q

from leagues.models import Fixture, League, Round, Season
from leagues.models.reports import EDITABLE
from referees.assignments.reasons import refusal
from referees.assignments.situation import SeasonBoard
from referees.models import Referee
from referees.queries import drafted_in
from referees.rules.board import Bar


@dataclass(frozen=True)
class Clash:
    board: SeasonBoard
    fixture_id: int
    referee: int
    bar: Bar

    @property
    def fixture(self) -> Fixture:
        return self.board.fixture(self.fixture_id)

    @property
    def words(self) -> str:
        return refusal(self.board, self.bar, self.referee, self.fixture_id)

    def words_for(self, fixture: Fixture) -> str:
        """As `words`, for a caller that has loaded the fixture."""
        self.board.show([fixture])
        return self.words


def rounds_to_play(league: int) -> list[Any]:
    """List the open rounds, each with how many fixtures are `assigned` a referee and `unassigned`.

    A match whose referee is fixed counts as neither.
    """
    rounds = Round.objects.filter(season__league=league, fixtures__report__status__in=EDITABLE)
    follows = Q(drafted__isnull=True)
    is_early = Q(fixtures__report__started_at=None)
    assigned = follows & Q(fixtures__assignment__isnull=False) | is_early & Q(drafted__gt="")
    unassigned = follows & Q(fixtures__assignment__isnull=True) | is_early & Q(drafted="")
    counts = {"assigned": Count("fixtures", filter=assigned), "unassigned": Count("fixtures", filter=unassigned)}
    named = rounds.alias(drafted=drafted_in("fixtures__report__values"))
    return list(named.select_related("season").annotate(**counts).order_by("pk"))


def clashes(
    league: League, rounds: Iterable[Round] | None = None, corps: Mapping[int, Referee] | None = None
) -> Iterator[Clash]:
    """Find the clashes in these rounds, or by default in all that have an assignment still to play."""
    if rounds is None:
        rounds = [round_ for round_ in rounds_to_play(league.pk) if round_.assigned]
    seasons: dict[Season, list[Round]] = defaultdict(list)
    for round_ in rounds:
        seasons[round_.season].append(round_)
    for season, season_rounds in seasons.items():
        board = SeasonBoard(league, season, season_rounds, league.corps_rules, corps)
        for pk, bar in board.clashes.items():
            if referee := board.engagements[pk].referee:
                yield Clash(board, pk, referee, bar)

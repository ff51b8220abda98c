"""Assignments that a later change has put past a hard limit: a new date, an absence, a declared conflict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from leagues.models import Fixture, League, Round, Season
from leagues.models.reports import EDITABLE
from referees.reasons import refusal
from referees.situation import Board


@dataclass(frozen=True)
class Clash:
    fixture: Fixture
    referee: int
    words: str


def clashes(league: League, rounds: Iterable[Round] | None = None) -> Iterator[Clash]:
    """In these rounds, or in all that have an assignment still to play."""
    if rounds is None:
        ahead = {"fixtures__report__status__in": EDITABLE, "fixtures__assignment__isnull": False}
        rounds = Round.objects.filter(season__league=league, **ahead).select_related("season").distinct()
    seasons: dict[Season, list[Round]] = defaultdict(list)
    for round_ in rounds:
        seasons[round_.season].append(round_)
    for season, its in seasons.items():
        board = Board(league, season, its)
        for pk, bar in board.clashes.items():
            if referee := board.engagements[pk].referee:
                yield Clash(board.fixture(pk), referee, refusal(board, bar, referee, pk))

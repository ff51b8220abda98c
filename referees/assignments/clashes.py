"""Finds assignments that a later change has put past a hard limit: a new date, an absence, a declared conflict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F

from leagues.models import Fixture, League, Round, Season
from leagues.models.reports import EDITABLE
from referees.assignments.reasons import refusal
from referees.assignments.situation import SeasonBoard


@dataclass(frozen=True)
class Clash:
    fixture: Fixture
    referee: int
    words: str


def rounds_to_play(league: int) -> list[Any]:
    """List the open rounds, each annotated with how many fixtures are `assigned` and `unassigned` a referee."""
    rounds = Round.objects.filter(season__league=league, fixtures__report__status__in=EDITABLE)
    counts = {"assigned": Count("fixtures__assignment"), "unassigned": Count("fixtures") - F("assigned")}
    return list(rounds.select_related("season").annotate(**counts).order_by("pk"))


def clashes(league: League, rounds: Iterable[Round] | None = None) -> Iterator[Clash]:
    """Find the clashes in these rounds, or by default in all that have an assignment still to play."""
    if rounds is None:
        rounds = [round_ for round_ in rounds_to_play(league.pk) if round_.assigned]
    seasons: dict[Season, list[Round]] = defaultdict(list)
    for round_ in rounds:
        seasons[round_.season].append(round_)
    for season, season_rounds in seasons.items():
        board = SeasonBoard(league, season, season_rounds, league.corps_rules)
        for pk, bar in board.clashes.items():
            if referee := board.engagements[pk].referee:
                yield Clash(board.fixture(pk), referee, refusal(board, bar, referee, pk))
